import { lineBreakOf } from "../../writes/edits.js";
import type { Edit, Remedy } from "../../writes/write.js";
import { contains, type Node } from "../tree-sitter/nodes.js";
import { argumentsOf, isDocstring } from "./syntax.js";
import type { Values } from "./values.js";

/** How code at some place can name a module or a class, and the import that it needs for that. */
export interface Imported {
  name: string;
  edits: Edit[];
  /** False where the name is taken, and a clumsy spelling stands in. */
  isPlain: boolean;
}

/** Comments that must stay at the top: a hashbang, an encoding, and the end of a script's metadata. */
const HEADER = /^#(?:!|.*coding[:=]| \/\/\/)/;

/** `import module`, or `from module import member`. */
export function importAt(values: Values, place: Node, module: string, member?: string): Imported {
  const { scopes } = values;
  const name = member ?? module;
  const holder = scopes.holderOf(name, place) ?? scopes.top;
  const definitions = holder.names.get(name) ?? [];
  const wanted = member ? `${module}.${member}` : module;
  const isFree = definitions.every(
    (item) => item.kind === "import" && [...item.module.split("/"), ...item.path].join(".") === wanted,
  );
  const hasRun = definitions.some(
    ({ node }) => node.range[1] <= place.range[0] && contains(node.parent ?? node, place),
  );
  if (isFree && hasRun) return { name, edits: [], isPlain: true };
  // An import further down a function makes the name local in all of it.
  if (isFree && holder === scopes.top) {
    const statement = member ? `from ${module} import ${member}` : `import ${module}`;
    return { name, edits: [insertImport(values, statement)], isPlain: true };
  }
  const inline = member ? `__import__("${module}", fromlist=["${member}"]).${member}` : `__import__("${module}")`;
  return { name: inline, edits: [], isPlain: false };
}

/** A remedy whose edit names `sys.stderr`. */
export function withStderr(values: Values, place: Node, description: string, edit: (stderr: string) => Edit[]): Remedy {
  const { name, edits, isPlain } = importAt(values, place, "sys");
  return { description, edits: [...edits, ...edit(`${name}.stderr`)], isSafe: isPlain };
}

export function replace({ range }: Node, text: string): Edit {
  return { range, text };
}

export function insert(at: number, text: string): Edit {
  return { range: [at, at], text };
}

/** Adds a last argument, on a line of its own if the one before it has one. */
export function addArgument({ tree: { text } }: Values, call: Node, argument: string): Edit[] {
  const last = argumentsOf(call).at(-1);
  if (!last) return [insert(call.range[1] - 1, argument)];
  if (last.field === "arguments") return [insert(last.range[0], "("), insert(last.range[1], `, ${argument})`)];
  const indent = indentOf(text, last);
  const rest = /^,[^\r\n]*(\r?\n)/.exec(text.slice(last.range[1], call.range[1]));
  if (indent === undefined || !rest) return [insert(last.range[1], `, ${argument}`)];
  return [insert(last.range[1] + rest[0].length, `${indent}${argument},${rest[1]}`)];
}

/** The blanks before a node that starts its line. */
export function indentOf(text: string, { range: [start] }: Node): string | undefined {
  let from = start;
  while (text[from - 1] === " " || text[from - 1] === "\t") from--;
  return from === 0 || text[from - 1] === "\n" ? text.slice(from, start) : undefined;
}

/** Goes after the docstring and `__future__`, which must come first. */
function insertImport({ tree: { root, text } }: Values, statement: string): Edit {
  const first =
    root.children.find((node, index) => node.type !== "future_import_statement" && (index > 0 || !isDocstring(node))) ??
    root;
  let at = first.range[0];
  if (indentOf(text, first) !== "") return insert(at, `${statement}; `);
  const newline = lineBreakOf(text);
  if (first.type.startsWith("import")) return insert(at, statement + newline);

  // The comments right above a statement belong to it.
  const floor = root.children[root.children.indexOf(first) - 1]?.range[1] ?? 0;
  for (const line of text
    .slice(floor, at)
    .split(/(?<=\n)/)
    .reverse()) {
    if (!line.startsWith("#") || HEADER.test(line)) break;
    at -= line.length;
  }
  return insert(at, statement + newline + newline);
}
