/** Follows an object through the variables, fields and functions of one file. */
import type { TSESTree } from "@typescript-eslint/utils";
import { memo } from "../../util/collections.js";
import { isExported, readsOf, type Variable } from "../../languages/javascript/syntax/bindings.js";
import {
  assignmentTo,
  callOf,
  enclosingFunction,
  type FunctionNode,
  isCall,
  isFunction,
  keyOf,
  keyOn,
  memberOn,
  type Node,
  unwrap,
  withWrappers,
} from "../../languages/javascript/syntax/nodes.js";
import type { LintedFile } from "../../languages/javascript/writes/linted-file.js";

/** Where a value is seen. */
export interface Trail {
  /** The expressions that may evaluate to it. */
  uses: Node[];
  /** Those of them that hand it to code that is not followed. */
  exits: Node[];
}

export class Objects {
  static readonly #known = new WeakMap<LintedFile, Objects>();
  readonly file: LintedFile;
  /** Every node of the file. */
  readonly nodes: Node[];
  /** The member expressions on each class's `this` and on each variable, by name. */
  readonly #fields = new Map<unknown, Map<string, Node[]>>();
  readonly #variables = new Map<Node, Variable>();

  private constructor(file: LintedFile) {
    this.file = file;
    this.nodes = this.within(file.sourceCode.ast);
    for (const variable of file.values.variables)
      for (const name of variable.identifiers) this.#variables.set(name, variable);
    for (const node of this.nodes) if (node.type === "MemberExpression") this.#fieldOf(node)?.push(node);
  }

  static of(file: LintedFile): Objects {
    let objects = Objects.#known.get(file);
    if (!objects) Objects.#known.set(file, (objects = new Objects(file)));
    return objects;
  }

  /** The node and all that it holds, but for the insides of those that `isOpaque`. */
  within(root: Node, isOpaque?: (node: Node) => boolean): Node[] {
    const nodes = [root];
    for (const node of nodes) {
      for (const key of isOpaque?.(node) ? [] : (this.file.sourceCode.visitorKeys[node.type] ?? [])) {
        const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
        for (const element of Array.isArray(child) ? child : [child]) if (element) nodes.push(element);
      }
    }
    return nodes;
  }

  /** The trail of each instance of a class that is made here, and of each name that is declared to hold one. */
  instances(api: RegExp): Trail[] {
    return this.nodes.flatMap((node) => {
      if (node.type === "NewExpression") return this.#isClass(node.callee, api) ? [this.trail([node])] : [];
      if (node.type !== "TSTypeReference" || !api.test(this.file.values.apiOf(node.typeName) ?? "")) return [];
      const annotation = node.parent.type === "TSUnionType" ? node.parent.parent : node.parent;
      return annotation.type === "TSTypeAnnotation" ? [this.trail(this.#readsOf(annotation.parent) ?? [])] : [];
    });
  }

  localClassOf(callee: Node): TSESTree.ClassDeclaration | TSESTree.ClassExpression | undefined {
    const [local] = this.file.values.alternatives(callee);
    return local?.type === "ClassDeclaration" || local?.type === "ClassExpression" ? local : undefined;
  }

  #isClass(callee: Node, api: RegExp): boolean {
    return api.test(this.file.values.apiOf(this.localClassOf(callee)?.superClass ?? callee) ?? "");
  }

  trail(starts: readonly Node[]): Trail {
    const uses = new Set(starts);
    const exits: Node[] = [];
    for (const use of uses) {
      const { next = [], leaves } = this.#flowOf(withWrappers(use));
      for (const node of next) uses.add(node);
      if (leaves) exits.push(use);
    }
    return { uses: [...uses], exits };
  }

  /** The trail of a property of a value, whether read or destructured. */
  property({ uses }: Trail, key: string): Trail {
    return this.trail(
      uses.flatMap((use) => {
        if (keyOn(use) === key) return memberOn(use) as Node;
        const { parent } = withWrappers(use);
        const pattern = parent?.type === "VariableDeclarator" ? parent.id : undefined;
        return (pattern?.type === "ObjectPattern" ? pattern.properties : []).flatMap((part) =>
          part.type === "Property" && keyOf(part) === key ? (this.#readsOf(part.value) ?? []) : [],
        );
      }),
    );
  }

  /** The function that an expression stands for: written in place, named, a method, or any of those bound. */
  functionOf(expression: Node | undefined): FunctionNode | undefined {
    if (!expression) return undefined;
    const [node, other] = this.file.values.alternatives(expression);
    if (!node || other) return undefined;
    if (isFunction(node)) return node;
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression" && keyOf(node.callee) === "bind")
      return node.callee.object.type === "Identifier" ? undefined : this.#methodOf(node.callee.object);
    return this.#methodOf(node);
  }

  #methodOf(node: Node): FunctionNode | undefined {
    if (node.type !== "MemberExpression" || unwrap(node.object).type !== "ThisExpression") return undefined;
    const member = classOf(node)?.body.find((candidate) => "key" in candidate && keyOf(candidate) === keyOf(node));
    return member && "value" in member && member.value && isFunction(member.value) ? member.value : undefined;
  }

  #flowOf(use: Node): { next?: Node[]; leaves?: boolean } {
    const { parent } = use;
    const into = (target: Node): { next?: Node[]; leaves?: boolean } => {
      const next = this.#readsOf(target);
      return { next, leaves: (!next && target.type !== "ObjectPattern") || this.#isSeenElsewhere(target) };
    };
    switch (parent?.type) {
      case "AwaitExpression":
      case "LogicalExpression":
        return { next: [parent] };
      case "ConditionalExpression":
        return { next: parent.test === use ? [] : [parent] };
      case "VariableDeclarator":
        return into(parent.id);
      case "PropertyDefinition":
        return into(parent);
      case "AssignmentExpression":
        return parent.right === use ? into(unwrap(parent.left)) : {};
      case "ReturnStatement":
      case "ArrowFunctionExpression":
        return this.#callsOf(enclosingFunction(use));
      case "CallExpression":
      case "NewExpression": {
        const position = parent.arguments.indexOf(use as TSESTree.Expression);
        const parameter = this.functionOf(parent.callee)?.params[position];
        return parameter?.type === "Identifier" ? into(parameter) : { leaves: position >= 0 };
      }
      default:
        return { leaves: /^(?:Property|ArrayExpression|YieldExpression|Export\w+|JSX\w+)$/.test(parent?.type ?? "") };
    }
  }

  /** Whether a variable is exported, or a field belongs to an object that other code holds too. */
  #isSeenElsewhere(target: Node): boolean {
    const isField = target.type === "MemberExpression";
    const variable = this.#variableOf(isField ? unwrap(target.object) : target);
    if (!variable || !isField) return variable !== undefined && isExported(variable);
    const isOwn = variable.defs.every(({ type }) => type === "Variable");
    return !isOwn || isExported(variable) || readsOf(variable).some((read) => !memberOn(read));
  }

  #callsOf(node: FunctionNode | undefined): { next?: Node[]; leaves?: boolean } {
    const holder = node?.type === "FunctionDeclaration" ? node.id : node?.parent;
    const name = holder?.type === "VariableDeclarator" ? holder.id : holder;
    const reads = (name && this.#readsOf(name)) ?? [];
    const next = reads.map(callOf).filter(isCall);
    const isOpen = next.length === 0 || next.length < reads.length || /^Export/.test(node?.parent.type ?? "");
    const variable = name && this.#variableOf(name);
    return { next, leaves: isOpen || (variable ? isExported(variable) : false) };
  }

  /** The expressions that read a variable, a field or a class member. */
  #readsOf(target: Node): Node[] | undefined {
    const isProperty = target.parent?.type === "TSParameterProperty" && target.type === "Identifier";
    const variable = this.#variableOf(target);
    const fields =
      target.type === "MemberExpression"
        ? this.#fieldOf(target)
        : target.type === "PropertyDefinition" || target.type === "MethodDefinition" || isProperty
          ? this.#field(classOf(target), target.type === "Identifier" ? target.name : keyOf(target))
          : undefined;
    if (!variable && !fields) return undefined;
    return [...(variable ? readsOf(variable) : []), ...(fields ?? []).filter((field) => !assignmentTo(field))];
  }

  #variableOf(node: Node): Variable | undefined {
    return this.#variables.get(node) ?? this.file.values.variableOf(node);
  }

  #fieldOf(member: TSESTree.MemberExpression): Node[] | undefined {
    const object = unwrap(member.object);
    return this.#field(object.type === "ThisExpression" ? classOf(member) : this.#variableOf(object), keyOf(member));
  }

  #field(owner: unknown, key: string | undefined): Node[] | undefined {
    if (!owner || key === undefined) return undefined;
    return memo(
      memo(this.#fields, owner, () => new Map<string, Node[]>()),
      key,
      () => [],
    );
  }
}

function classOf(node: Node): TSESTree.ClassBody | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (outer.type === "ClassBody") return outer;
  return undefined;
}

/** The calls of a method on any of these trails. */
export function callsOn(trails: readonly Trail[], method: string | RegExp): TSESTree.CallExpression[] {
  const calls = trails.flatMap(({ uses }) =>
    uses.flatMap((use) => {
      const key = keyOn(use) ?? "";
      const call = (typeof method === "string" ? key === method : method.test(key)) && callOf(memberOn(use) as Node);
      return call && call.type === "CallExpression" ? [call] : [];
    }),
  );
  return [...new Set(calls)];
}
