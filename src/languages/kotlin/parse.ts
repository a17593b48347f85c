/**
 * The grammar lacks some of Kotlin, and misreads more of it without a word. So it is given a simpler text with the same
 * offsets, and its tree is put right afterwards.
 */
import { Node, type Range, type SyntaxTree } from "../../tree-sitter/nodes.js";
import { blank, masked } from "./mask.js";

export interface KotlinTree extends SyntaxTree {
  /** The text without comments, words of strings and annotations. */
  code: string;
  /** In the order of the text. They are no part of the tree. */
  annotations: WrittenAnnotation[];
}

export interface WrittenAnnotation {
  name: string;
  /** Its arguments, as they are written. */
  text: string;
  /** Where the code after it starts. */
  before: number;
}

/** An annotation, or the parameters of a context. A label has a name before its `@`. */
const PRELUDE =
  /(?<![\p{L}\d_`])@(?:\w+:\s*)?(?:\w+\.)*(\w+|(?=\[))|^[ \t]*context(?=\(\s*\w+(?::|\)\s*(?:\w+ +)*fun\b))/gmu;

const IN_TYPE = String.raw`[\w.,?*:() ]|->`;
const TYPE_ARGUMENTS = [1, 2, 3].reduce((inner) => `<(?:${IN_TYPE}|${inner})+>`, `<(?:${IN_TYPE})+>`);
const PROPERTY = String.raw`\bva[lr] +[\w.?]+(?: +\.\w+)?(?: *:(?:[\w.?* ]|->|\([^\n()]*\)|${TYPE_ARGUMENTS}){1,120})?`;

const REWRITES: readonly (readonly [RegExp, (found: string) => string])[] = [
  [/\bsuspend\b(?= *[\w(])(?! +(?:\w+ +)*fun\b)/g, blank],
  // A modifier's word may also be a name.
  [
    /\b(?:open|final|abstract|sealed|override|internal|public|private|protected|external|inline|infix|suspend|dynamic|init)\b(?= *[-+=.,:;()[?!&|<>]| *[}\r\n])|\bsuspend(?= *\{)/g,
    (word) => word.toUpperCase(),
  ],
  // It would be read as two comparisons.
  [new RegExp(String.raw`(?<=\w)(?=<[A-Z*(]|<[a-z][\w.]*[. ][A-Z])${TYPE_ARGUMENTS}(?= *[({]|\.|::)`, "g"), blank],
  // The body of `class A : B by c { }` would be read as a lambda, so the delegate becomes an argument.
  [
    new RegExp(String.raw`(?<=[\w>]) by (?<!${PROPERTY} by )[\w.]+(?:\([^{}\n]*\))?\s(?=\s*\{)`, "g"),
    (found) => `(   ${found.slice(4, -1)})`,
  ],
  // The last member of a class has to end its line.
  [/ (?=\})/g, () => "\n"],
  [/,(?=\s*>)/g, blank],
  // After a property, a call of one of these would be read as its accessor.
  [/\bget(?= *[({])(?! *\(\)\s*[:={])|\bset(?=\()(?!\([^(),]*\)\s*[={])/g, (word) => word.toUpperCase()],
  [/(?<=\})\s+(?=catch\s*\(|finally\s*\{)/g, ({ length }) => " ".repeat(length)],
  [/;(?=\s*else\b(?!\s*->))/g, blank],
  // A guard becomes one more condition of its branch.
  [/\bif\b(?<=^[ \t]*(?:!?i[sn] +)?(?!else |return |throw )[\w.<>*?"]+ +if)(?=[^{\n]*->)/gm, () => ", "],
];

const DECLARATION = /_declaration$|^(?:package_header|import|type_alias|shebang)$/;
const POSTFIX = /^(?:call|navigation|index|unary)_expression$/;

export function kotlinParser(parse: (text: string) => SyntaxTree): (text: string) => KotlinTree {
  let last: KotlinTree | undefined;
  return (text) => {
    if (last?.text === text) return last;
    const { code, annotations } = withoutPreludes(text, masked(text));
    const simple = REWRITES.reduce((result, [pattern, rewrite]) => result.replace(pattern, rewrite), code);
    const nodes = corrected(text, parse(simple).root);
    const root = nodes[0] as Node;
    // The parser's own verdict would count the `;` that it misses in `class A {fun b()}`.
    const hasError =
      nodes.some(({ type, range }) => type === "ERROR" || (type === "identifier" && range[0] === range[1])) ||
      root.children.some(({ type }) => !DECLARATION.test(type)) ||
      ["{}", "()", "[]"].some(([open = "", close = ""]) => code.split(open).length !== code.split(close).length);
    return (last = { text, code, annotations, root, nodes, hasError });
  };
}

function withoutPreludes(text: string, mask: string): Pick<KotlinTree, "code" | "annotations"> {
  const found: { name: string; text: string; end: number }[] = [];
  let code = "";
  for (const { 0: start, 1: name, index } of mask.matchAll(PRELUDE)) {
    if (index < code.length) continue;
    const end = endOfBrackets(mask, index + start.length);
    code += mask.slice(code.length, index) + blank(mask.slice(index, end));
    if (name) found.push({ name, text: text.slice(index + start.length, end), end });
  }
  code += mask.slice(code.length);
  const next = /\S|$/g;
  const annotations = found.map(({ end, ...annotation }) => {
    next.lastIndex = end;
    return { ...annotation, before: next.exec(code)?.index ?? end };
  });
  return { code, annotations };
}

/** The offset itself, unless brackets open there and close later. */
function endOfBrackets(mask: string, start: number): number {
  if (mask[start] !== "(" && mask[start] !== "[") return start;
  for (let [at, depth] = [start, 0]; at < mask.length && (mask[at] !== "{" || mask[at - 1] === "$"); at++) {
    if ("([".includes(mask[at] as string)) depth++;
    else if (")]".includes(mask[at] as string) && --depth === 0) return at + 1;
  }
  return start;
}

/** Copies the tree onto the real text. The grammar reads `!a.b()` as `(!a).b()`, and `f(a) { }` as two calls. */
function corrected(text: string, root: Node): Node[] {
  const nodes: Node[] = [];
  const add = ({ type, tokens }: Node, range: Range, parent: Node | undefined, field: string | null): Node => {
    const node = new Node(text, nodes.length, type, range, parent, field);
    node.tokens = tokens;
    nodes.push(node);
    return node;
  };
  /** What lies before `start` is an operator that has been moved out. */
  const copy = (node: Node, parent: Node | undefined, field: string | null, start: number): void => {
    const [first] = node.children;
    if (first && isPrefixed(node) && node.range[0] < start) return copy(first, parent, field, start);
    const range: Range = [Math.max(node.range[0], start), node.range[1]];
    const prefix = "!-+*".includes(text[range[0]] ?? " ") ? prefixIn(node, start) : undefined;
    if (prefix && prefix !== node)
      return copy(node, add(prefix, range, parent, field), null, (prefix.children[0] as Node).range[0]);

    const made = add(node, range, parent, field);
    const isSplit =
      node.type === "call_expression" && first?.type === node.type && node.children[1]?.type === "annotated_lambda";
    const children = isSplit ? [...first.children, ...node.children.slice(1)] : node.children;
    for (const child of children) copy(child, made, child.field, start);
  };
  copy(root, undefined, null, 0);
  return nodes;
}

function isPrefixed({ type, range, children: [operand] }: Node): boolean {
  return /^(?:unary|spread)_expression$/.test(type) && operand !== undefined && range[0] < operand.range[0];
}

/** The operator that a chain of calls and members starts with. */
function prefixIn(node: Node | undefined, start: number): Node | undefined {
  if (node && isPrefixed(node) && node.range[0] >= start) return node;
  return node && (POSTFIX.test(node.type) || isPrefixed(node)) ? prefixIn(node.children[0], start) : undefined;
}
