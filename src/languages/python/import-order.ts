/** Where a new import goes. Imports that isort's default settings would leave alone stay so. */
import { STANDARD_MODULES } from "../../catalog/python/library.js";
import { insert, lineBreakOf } from "../../findings/edits.js";
import type { Edit } from "../../findings/finding.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { indentOf } from "./edits.js";
import { isDocstring } from "./syntax.js";

/** Comments that must stay at the top: a hashbang, an encoding, and the end of a script's metadata. */
const HEADER = /^#(?:!|.*coding[:=]| \/\/\/)/;
const ABOUT_NEXT_LINE = /disable-next/;
const IMPORT = /^import(?:_from)?_statement$/;
const REST_OF_LINE = /[ \t;]*(?:#.*)?\r?\n/y;

/** The imports that a file starts with, each on lines of its own, and the statements on either side of them. */
interface Opening {
  /** The docstring or the last `__future__` import, which must come first. */
  preamble?: Node;
  imports: Node[];
  next: Node;
}

export function openingOf({ root, text }: SyntaxTree): Opening {
  const statements = root.children;
  const start = statements.findIndex(
    (node, index) => node.type !== "future_import_statement" && (index > 0 || !isDocstring(node)),
  );
  const isAlone = (node: Node): boolean => indentOf(text, node) === "" && lineEndOf(text, node) !== undefined;
  const end = statements.findIndex((node, index) => index >= start && !(IMPORT.test(node.type) && isAlone(node)));
  return { preamble: statements[start - 1], imports: statements.slice(start, end), next: statements[end] ?? root };
}

export function insertImport(tree: SyntaxTree, statement: string): Edit {
  const { text } = tree;
  const newline = lineBreakOf(text);
  const { preamble, imports, next } = openingOf(tree);
  const section = imports.filter((other) => isStandard(other.text) === isStandard(statement));
  const following = section.find((other) => sortKeyOf(other.text) >= sortKeyOf(statement));
  const previous = following ? section[section.indexOf(following) - 1] : section.at(-1);
  if (previous) return insert(lineEndOf(text, previous) as number, statement + newline);

  const first = following ?? imports[0] ?? next;
  if (indentOf(text, first) !== "") return insert(first.range[0], `${statement}; `);
  // The comments above a file's first import are its header. Those above any other statement belong to that.
  const isAttached = (comment: string): boolean =>
    first === imports[0] ? ABOUT_NEXT_LINE.test(comment) : !HEADER.test(comment);
  let at = first.range[0];
  const above = text.slice(imports[imports.indexOf(first) - 1]?.range[1] ?? preamble?.range[1] ?? 0, at);
  for (const line of above.split(/(?<=\n)/).reverse()) {
    if (!line.startsWith("#") || !isAttached(line)) break;
    at -= line.length;
  }
  const afterFuture = preamble?.type === "future_import_statement" ? lineEndOf(text, preamble) : undefined;
  // The blank lines that are there already part the imports from the code.
  if (afterFuture && afterFuture < at && imports.length === 0)
    return insert(afterFuture, newline + statement + newline);
  const blankLines = following ? 0 : first.type.endsWith("_definition") ? 2 : 1;
  return insert(at, (afterFuture === at ? newline : "") + statement + newline.repeat(1 + blankLines));
}

function moduleOf(statement: string): string {
  return /^\w+\s*([\w.]*)/.exec(statement)?.[1] ?? "";
}

function isStandard(statement: string): boolean {
  return STANDARD_MODULES.has(moduleOf(statement).split(".")[0] as string);
}

/** In a section, each `import` comes before each `from`. */
function sortKeyOf(statement: string): string {
  return `${statement.startsWith("from") ? 1 : 0} ${moduleOf(statement).toLowerCase()}`;
}

/** Where the next line starts, if no other statement follows on the node's. */
function lineEndOf(text: string, { range: [, end] }: Node): number | undefined {
  REST_OF_LINE.lastIndex = end;
  return REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : undefined;
}
