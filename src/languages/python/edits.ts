import { insert, lineBreakOf } from "../../findings/edits.js";
import type { Edit } from "../../findings/finding.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { argumentsOf } from "./syntax.js";
import type { Values } from "./values.js";

export function replace({ range }: Node, text: string): Edit {
  return { range, text };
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

/** Puts a simple statement before the one that holds the node. */
export function insertBefore({ tree: { text } }: Values, node: Node, code: string): Edit {
  let statement = node;
  while (statement.parent && !/^(?:block|module)$/.test(statement.parent.type)) statement = statement.parent;
  const indent = indentOf(text, statement);
  return insert(statement.range[0], indent === undefined ? `${code}; ` : code + lineBreakOf(text) + indent);
}
