import type { TSESLint, TSESTree } from "@typescript-eslint/utils";
import { append } from "../../../util/collections.js";
import { keyOf, type Node } from "./nodes.js";

export type Variable = TSESLint.Scope.Variable;

type ScopeManager = Pick<TSESLint.Scope.ScopeManager, "scopes">;

/** The identifiers of a tree, resolved. */
export interface Resolution {
  references: ReadonlyMap<Node, TSESLint.Scope.Reference>;
  /** Those of a scope come before those of the scopes inside it. */
  variables: readonly Variable[];
}

/** What a variable always holds: `value` or the module, followed along `path`. */
export type Binding = { value: Node; path: string[] } | { module: string; path: string[] };

/** Answers what the identifiers of one syntax tree stand for. */
export class Bindings {
  readonly #references: Resolution["references"];
  readonly #bindings = new Map<Variable, Binding | undefined>();
  readonly variables: Resolution["variables"];
  #byName: Map<string, Variable[]> | undefined;
  #byDeclaration: Map<Node, Variable[]> | undefined;

  constructor(scopes: Resolution | ScopeManager) {
    ({ references: this.#references, variables: this.variables } = "scopes" in scopes ? resolutionOf(scopes) : scopes);
  }

  /** Whether the identifier reads a value, as opposed to naming a property, a declaration or a type. */
  isRead(identifier: Node): boolean {
    const reference = this.#references.get(identifier);
    return reference !== undefined && reference.isRead() && !isInType(identifier);
  }

  /** The variable that this file declares for the identifier; none for a global. */
  variableOf(identifier: Node): Variable | undefined {
    const variable = this.#references.get(identifier)?.resolved;
    return variable && isDeclared(variable) ? variable : undefined;
  }

  /** In any scope, types among them. */
  variablesNamed(name: string): readonly Variable[] {
    return (this.#byName ??= this.#indexBy((variable) => [variable.name])).get(name) ?? [];
  }

  /** The variable that this file declares and that a name would stand for at a place. */
  variableAt(place: Node, name: string): Variable | undefined {
    const named = this.variablesNamed(name).filter(isDeclared);
    for (let node: Node | undefined = place; node && named.length > 0; node = node.parent) {
      const found = named.findLast(({ scope }) => scope.block === node);
      if (found) return found;
    }
    return undefined;
  }

  /** The variables that a declaration makes. Those of a function are its name and its parameters. */
  variablesOf(declaration: Node): readonly Variable[] {
    this.#byDeclaration ??= this.#indexBy(({ defs }) => [
      ...new Set(defs.flatMap(({ node, parent }) => (parent ? [node, parent] : node))),
    ]);
    return this.#byDeclaration.get(declaration) ?? [];
  }

  /** The variables that a declaration adds to the scope around it. */
  declaredBy(declaration: Node): Variable[] {
    return this.variablesOf(declaration).filter(({ scope }) => scope.block !== declaration);
  }

  bindingOf(identifier: Node): Binding | undefined {
    const variable = this.variableOf(identifier);
    return variable && this.bindingOfVariable(variable);
  }

  bindingOfVariable(variable: Variable): Binding | undefined {
    if (!this.#bindings.has(variable)) this.#bindings.set(variable, findBinding(variable));
    return this.#bindings.get(variable);
  }

  #indexBy<Key>(keysOf: (variable: Variable) => Key[]): Map<Key, Variable[]> {
    const index = new Map<Key, Variable[]>();
    for (const variable of this.variables) for (const key of keysOf(variable)) append(index, key, variable);
    return index;
  }
}

function resolutionOf({ scopes }: ScopeManager): Resolution {
  const references = new Map<Node, TSESLint.Scope.Reference>();
  for (const scope of scopes) for (const reference of scope.references) references.set(reference.identifier, reference);
  return { references, variables: scopes.flatMap(({ variables }) => variables) };
}

/** The identifiers that read a variable's value. */
export function readsOf(variable: Variable): Node[] {
  return variable.references
    .filter((reference) => reference.isRead() && !isInType(reference.identifier))
    .map((reference) => reference.identifier);
}

export function isExported(variable: Variable): boolean {
  return variable.defs.some((definition) => definition.parent?.parent?.type === "ExportNamedDeclaration");
}

/** `declare const System: any` describes a global and makes no variable. */
export function isDeclared(variable: Variable): boolean {
  return variable.defs.some(({ node, parent }) => !isAmbient(node) && !isAmbient(parent));
}

function isAmbient(node: Node | null | undefined): boolean {
  return node != null && "declare" in node && node.declare === true;
}

function isInType({ parent }: Node): boolean {
  switch (parent?.type) {
    case "TSClassImplements":
    case "TSInterfaceHeritage":
    case "TSQualifiedName":
    case "TSTypeQuery":
    case "TSTypeReference":
      return true;
    default:
      return false;
  }
}

function findBinding(variable: Variable): Binding | undefined {
  const definition = variable.defs.findLast(({ node }) => !/^TS(Interface|TypeAlias|Module)/.test(node.type));
  switch (definition?.type) {
    case "ImportBinding":
      return importBinding(definition.node);
    case "ClassName":
    case "FunctionName":
      return { value: definition.node, path: [] };
    case "Variable":
      return soleAssignment(variable);
    default:
      return undefined;
  }
}

function importBinding(node: Node): Binding | undefined {
  if (node.type === "TSImportEqualsDeclaration") {
    const reference = node.moduleReference;
    return reference.type === "TSExternalModuleReference"
      ? { module: reference.expression.value, path: [] }
      : undefined;
  }
  const module = (node.parent as TSESTree.ImportDeclaration).source.value;
  if (node.type === "ImportSpecifier") return { module, path: [exportName(node.imported)] };
  return { module, path: node.type === "ImportDefaultSpecifier" ? ["default"] : [] };
}

export function exportName(node: TSESTree.Identifier | TSESTree.StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}

function soleAssignment(variable: Variable): Binding | undefined {
  const writes = variable.references.filter((reference) => reference.isWrite());
  if (writes.length !== 1) return undefined;

  const path: string[] = [];
  let target = writes[0]?.identifier as Node;
  while (target.parent?.type === "Property" && target.parent.parent.type === "ObjectPattern") {
    const key = keyOf(target.parent);
    if (key === undefined) return undefined;
    path.unshift(key);
    target = target.parent.parent;
  }
  const { parent } = target;
  if (parent?.type === "VariableDeclarator" && parent.init) return { value: parent.init, path };
  if (parent?.type === "AssignmentExpression" && parent.operator === "=") return { value: parent.right, path };
  return undefined;
}
