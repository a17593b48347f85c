import { CLIKT, WRAPPING_METHOD } from "../../catalog/kotlin/runtime.js";
import { MAX_SCOPES, type Node } from "../../tree-sitter/nodes.js";
import { append, countBelow, memo } from "../../util/collections.js";
import { type Call, JvmFile, type Variable } from "../jvm/file.js";
import { importsIn } from "./head.js";
import type { KotlinTree, WrittenAnnotation } from "./parse.js";
import * as syntax from "./syntax.js";
import { CLASS, kindOf, nameOf, propertyOf } from "./syntax.js";

const FUNCTION = /^(?:function_declaration|anonymous_function|secondary_constructor|lambda_literal|[gs]etter)$/;
const BLOCK = /^(?:block|for_statement|when_expression|catch_block)$/;
const DECLARATION = /^(?:(?:class|object|function|variable)_declaration|type_alias|enum_entry|class_parameter)$/;

/** A parsed file, and what its names mean as far as it declares them. */
export class KotlinFile extends JvmFile {
  declare readonly tree: KotlinTree;
  readonly usesClikt: boolean;
  readonly nameOf = nameOf;
  readonly dottedName = syntax.dottedName;
  readonly literalsOf = syntax.literalsOf;
  /** For each node, the nearest one above it that has names of its own. */
  readonly #scopes = new Map<Node, Node>();
  readonly #names = new Map<Node, Map<string, Node[]>>();
  readonly #variables = new Map<Node, Variable>();
  readonly #annotated: number[];

  constructor(tree: KotlinTree) {
    super(tree, importsIn(tree.code));
    this.usesClikt = CLIKT.test(tree.code);
    this.#annotated = tree.annotations.map(({ before }) => before);
    for (const node of tree.nodes) this.#enter(node);
    for (const node of tree.nodes) {
      const [target, value] = node.type === "assignment" ? node.children : [];
      if (target && value) this.variableOf(target)?.values.push(value);
    }
  }

  /** The classes, functions and blocks around the node, from the inside out, and then the file. */
  scopesAround(node: Node): Node[] {
    const scopes: Node[] = [];
    for (let scope = this.#scopes.get(node); scope && scopes.length < MAX_SCOPES; scope = this.#scopes.get(scope))
      scopes.push(scope);
    return scopes;
  }

  /** What the name may mean at a node, the nearest first. */
  declarationsOf(name: string, from: Node): Node[] {
    return this.scopesAround(from).flatMap((scope) => this.declaredIn(scope, name));
  }

  declaredIn(scope: Node, name: string): Node[] {
    return this.#names.get(scope)?.get(name) ?? [];
  }

  annotationsOf({ range: [start], children }: Node): WrittenAnnotation[] {
    // Some may stand among its modifiers.
    const end = children[0]?.type === "modifiers" ? (children[1]?.range[0] ?? start) : start + 1;
    return this.tree.annotations.slice(countBelow(this.#annotated, start), countBelow(this.#annotated, end));
  }

  isAnnotated(declaration: Node, pattern: RegExp): boolean {
    return this.annotationsOf(declaration).some(({ name }) => pattern.test(name));
  }

  callOf(node: Node): Call | undefined {
    if (node.type === "navigation_expression" && node.tokens[0] === "::")
      return {
        node,
        form: "reference",
        name: nameOf(node),
        label: node.children[1] ?? node,
        receiver: node.children[0],
        args: [],
      };
    if (node.type !== "call_expression") return undefined;
    const { callee, name, receiver, args } = syntax.invocationOf(node);
    const isNew = /^\p{Lu}/u.test(name);
    const label = (receiver && callee.children[1]) ?? callee;
    return {
      node,
      form: isNew ? "new" : "method",
      name,
      label,
      receiver: isNew ? undefined : receiver,
      args: args.map(({ value }) => value),
    };
  }

  override wrappedBy(node: Node): Node | undefined {
    const call = this.callOf(node);
    return call?.receiver && WRAPPING_METHOD.test(call.name) ? call.receiver : super.wrappedBy(node);
  }

  declares(name: string, from: Node): boolean {
    return this.declarationsOf(name, from).some(({ type }) => type !== "function_declaration");
  }

  variableOf(node: Node): Variable | undefined {
    const isOwn = node.type === "navigation_expression" && node.children[0]?.text === "this";
    if (node.type !== "identifier" && !isOwn) return undefined;
    const isInSight = (each: Node): boolean => {
      const holder = this.blockOf(each);
      const isMember = CLASS.test(holder.type);
      return isOwn ? isMember : isMember || !holder.parent || (propertyOf(each) ?? each).range[1] <= node.range[0];
    };
    const declaration = this.declarationsOf(nameOf(node), node).find(
      (each) => kindOf(each) === "property" && isInSight(each),
    );
    return (
      declaration &&
      memo(this.#variables, declaration, () => {
        const value = syntax.initialiserOf(propertyOf(declaration));
        return { declaration, type: syntax.typeOf(declaration), values: value ? [value] : [] };
      })
    );
  }

  choicesOf(node: Node): Node[] | undefined {
    return node.type === "if_expression" ? node.children.slice(1) : undefined;
  }

  blockOf(node: Node): Node {
    return this.#scopes.get(node) ?? node;
  }

  ownersOf(node: Node): Node[] {
    return this.scopesAround(node).filter(({ type, parent }) => !parent || CLASS.test(type));
  }

  memberOf(node: Node): Node | undefined {
    return this.scopesAround(node).find(({ type }) => FUNCTION.test(type) || CLASS.test(type));
  }

  get members(): JvmFile["members"] {
    const named = new Map<string, Node[]>();
    for (const node of this.tree.nodes) if (node.type === "function_declaration") append(named, nameOf(node), node);
    return { named, initialisers: [undefined] };
  }

  isHandedOn(node: Node): boolean {
    const { field, parent } = node;
    const call = this.callOn(node);
    if (call)
      return this.wrappedBy(call.node) ? this.isHandedOn(call.node) : call.args.at(-1)?.type === "lambda_literal";
    const isName = parent?.type === "value_argument" && parent.children[1] !== undefined && parent.children[0] === node;
    const isCompared = parent?.type === "binary_expression" && parent.tokens[0] !== "?:";
    const isSet = parent?.type === "assignment" && field === "left";
    return (
      !isName && !isCompared && !isSet && !/^(?:navigation_expression|qualified_identifier)$/.test(parent?.type ?? "")
    );
  }

  isDiscarded({ parent }: Node): boolean {
    return /^(?:block|lambda_literal|when_entry)$/.test(parent?.type ?? "");
  }

  isPlainAlias({ declaration, type }: Variable): boolean {
    const property = propertyOf(declaration);
    if (!property?.tokens.includes("val") || property.ofType("getter").length > 0) return false;
    return (
      !syntax.hasModifier(property, "open") &&
      !syntax.hasModifier(property, "override") &&
      (!type || nameOf(type) === "PrintStream")
    );
  }

  isClosed(variable: Variable): boolean {
    const closing = ["close", "use"].flatMap((name) => this.callsNamed(name));
    return closing.some(({ receiver }) => receiver && this.variableOf(receiver) === variable);
  }

  mayBeCharacters(argument: Node | undefined): boolean {
    const type = argument && this.variableOf(argument)?.type;
    return argument?.text === "null" || nameOf(argument) === "toCharArray" || nameOf(type) === "CharArray";
  }

  #enter(node: Node): void {
    const { type, parent } = node;
    if (!parent) return;
    const opens = !parent.parent || [CLASS, FUNCTION, BLOCK].some((pattern) => pattern.test(parent.type));
    const scope = opens ? parent : this.blockOf(parent);
    this.#scopes.set(node, scope);
    const isBound =
      type === "identifier"
        ? /^(?:catch_block|setter)$/.test(parent.type)
        : type === "parameter" && parent.type === "function_value_parameters";
    if (!isBound && !DECLARATION.test(type)) return;
    // A class sees the members of its companion.
    for (const each of scope.type === "companion_object" ? [scope, this.blockOf(scope)] : [scope])
      append(
        memo(this.#names, each, () => new Map<string, Node[]>()),
        nameOf(node),
        node,
      );
  }
}
