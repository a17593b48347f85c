import type { Node } from "./syntax/nodes.js";

type Name = Node & { name: string };

export interface Definition {
  type: string;
  node: Node;
  parent?: Node;
}

export interface Variable {
  name: string;
  scope: Scope;
  defs: Definition[];
  identifiers: Node[];
  references: Reference[];
}

export const [READ, WRITE] = [1, 2];

export class Reference {
  resolved: Variable | undefined;
  readonly identifier: Name;
  readonly #access: number;

  constructor(identifier: Name, access: number) {
    this.identifier = identifier;
    this.#access = access;
  }

  isRead(): boolean {
    return (this.#access & READ) !== 0;
  }

  isWrite(): boolean {
    return (this.#access & WRITE) !== 0;
  }
}

export class Scope {
  readonly block: Node;
  readonly outer: Scope | undefined;
  /** The scope that a `var` here belongs to. */
  readonly varScope: Scope;
  readonly references: Reference[] = [];
  readonly #inner: Scope[] = [];
  #variables: Map<string, Variable> | undefined;

  constructor(block: Node, outer: Scope | undefined, holdsVars: boolean) {
    this.block = block;
    this.outer = outer;
    this.varScope = holdsVars || !outer ? this : outer.varScope;
    if (outer) outer.#inner.push(this);
  }

  declare(id: Name, definition: Definition): Variable {
    const { name } = id;
    let variable = (this.#variables ??= new Map<string, Variable>()).get(name);
    if (!variable)
      this.#variables.set(name, (variable = { name, scope: this, defs: [], identifiers: [], references: [] }));
    variable.defs.push(definition);
    variable.identifiers.push(id);
    return variable;
  }

  /** Adds the variables here, then those below. */
  collectVariables(found: Variable[]): Variable[] {
    for (const variable of this.#variables?.values() ?? []) found.push(variable);
    for (const scope of this.#inner) scope.collectVariables(found);
    return found;
  }

  /** Resolves the references here and below. One map of the names in sight keeps deep nesting linear. */
  resolve(visible: Map<string, Variable | undefined>): void {
    const shadowed: [string, Variable | undefined][] = [];
    for (const [name, variable] of this.#variables ?? []) {
      shadowed.push([name, visible.get(name)]);
      visible.set(name, variable);
    }
    for (const reference of this.references) reference.resolved = visible.get(reference.identifier.name);
    for (const scope of this.#inner) scope.resolve(visible);
    for (const [name, variable] of shadowed) visible.set(name, variable);
  }
}
