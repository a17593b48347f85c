export type Range = [start: number, end: number];

/** Most nodes have no children or no tokens. */
const EMPTY: readonly never[] = [];

/** A named node of a tree-sitter tree, copied out of the parser's memory. Comments are left out. */
export class Node {
  readonly type: string;
  /** Among the nodes of its tree. */
  readonly index: number;
  readonly range: Range;
  readonly parent: Node | undefined;
  /** The field of its parent that holds it. */
  readonly field: string | null;
  children: readonly Node[] = EMPTY;
  /** Its own keywords and punctuation. */
  tokens: readonly string[] = EMPTY;
  readonly #source: string;

  /** It becomes the last child of its parent. */
  constructor(
    source: string,
    index: number,
    type: string,
    range: Range,
    parent: Node | undefined,
    field: string | null,
  ) {
    this.#source = source;
    this.index = index;
    this.type = type;
    this.range = range;
    this.parent = parent;
    this.field = field;
    if (parent) parent.children = extended(parent.children, this);
  }

  addToken(token: string): void {
    this.tokens = extended(this.tokens, token);
  }

  get text(): string {
    return this.#source.slice(this.range[0], this.range[1]);
  }

  get(field: string): Node | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  getAll(field: string): Node[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(...types: string[]): Node[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}

/** `push` makes room for seventeen, and few nodes have more than three. */
function extended<Item>(items: readonly Item[], item: Item): readonly Item[] {
  if (items.length < 2) return items.length === 0 ? [item] : [items[0] as Item, item];
  if (items.length === 2) return [items[0] as Item, items[1] as Item, item];
  (items as Item[]).push(item);
  return items;
}

export interface SyntaxTree {
  text: string;
  root: Node;
  /** Every node, parents first. */
  nodes: Node[];
  /** The parser had to guess somewhere. The tree is still usable. */
  hasError: boolean;
}

export type Parse = (text: string) => SyntaxTree;

/** A linted file is inspected and then lowered, and need not be parsed for each. */
export function keepingLast(parse: Parse): Parse {
  let last: { text: string; tree: SyntaxTree } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, tree: parse(text) })).tree;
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
