export type Range = [start: number, end: number];

/** A named node of a tree-sitter tree, copied out of the parser's memory. Comments are left out. */
export class Node {
  readonly type: string;
  readonly range: Range;
  readonly parent: Node | undefined;
  /** The field of its parent that holds it. */
  readonly field: string | null;
  readonly children: Node[] = [];
  /** Its own keywords and punctuation. */
  readonly tokens: string[] = [];
  readonly #source: string;

  constructor(source: string, type: string, range: Range, parent: Node | undefined, field: string | null) {
    this.#source = source;
    this.type = type;
    this.range = range;
    this.parent = parent;
    this.field = field;
  }

  get text(): string {
    return this.#source.slice(...this.range);
  }

  get(field: string): Node | undefined {
    return this.children.find((child) => child.field === field);
  }

  getAll(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(...types: string[]): Node[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}

export interface SyntaxTree {
  text: string;
  root: Node;
  /** Every node, parents first. */
  nodes: Node[];
  /** The parser had to guess somewhere. The tree is still usable. */
  hasError: boolean;
}

/** How far a chain of members or aliases is followed. The limit also ends cycles. */
export const MAX_DEPTH = 24;

/** How many scopes up a name is looked for. Real code nests far less, and the limit keeps the time linear. */
export const MAX_SCOPES = 100;

export function unwrap(node: Node): Node {
  let inner = node;
  while (inner.type === "parenthesized_expression" && inner.children[0]) inner = inner.children[0];
  return inner;
}

export function contains({ range: [start, end] }: Node, inner: Node): boolean {
  return start <= inner.range[0] && inner.range[1] <= end;
}

/** The entry of a table for a word from the linted text, which may be `constructor`. */
export function entryOf<Value>(table: Readonly<Record<string, Value>>, key: string | undefined): Value | undefined {
  return key !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;
}
