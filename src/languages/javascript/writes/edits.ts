/** Edits are made from ranges and text alone, since not every parser gives tokens. */
import type { TSESTree } from "@typescript-eslint/utils";
import { isExported, readsOf } from "../syntax/bindings.js";
import {
  assignmentTo,
  type Call,
  contains,
  isFunction,
  keyOf,
  memberOn,
  type Node,
  stringOf,
  unwrap,
} from "../syntax/nodes.js";
import type { LintedFile } from "./linted-file.js";
import { insert, lineBreakOf } from "../../../findings/edits.js";
import type { Edit } from "../../../findings/finding.js";

/** Replaces an expression, spelling out a shorthand property. */
export function replace(node: Node, text: string): Edit {
  const { parent } = node;
  const isShorthand = parent?.type === "Property" && parent.shorthand && node.type === "Identifier";
  return { range: node.range, text: isShorthand ? `${node.name}: ${text}` : text, overwrites: node };
}

/** Turns `a.log` into `a.error` with the least change. Any other expression becomes `whole`. */
export function renameMember(node: Node, name: string, whole: string): Edit {
  if (node.type === "SequenceExpression") return renameMember(unwrap(node.expressions.at(-1) as Node), name, whole);
  if (node.type !== "MemberExpression") return replace(node, whole);
  const { property, computed } = node;
  if (!computed) return replace(property, name);
  return stringOf(property) !== undefined && unwrap(property) === property
    ? { range: [property.range[0] + 1, property.range[1] - 1], text: name }
    : replace(property, `"${name}"`);
}

/** Replaces an expression for stdout's stream or descriptor with its stderr twin. */
export function toStderr(file: LintedFile, node: Node): Edit {
  const stderr = `${file.global("process", node)}.stderr`;
  const api = file.values.apiOf(node);
  if (api === "process.stdout") return renameMember(node, "stderr", stderr);
  return api === "process.stdout.fd" && node.type === "MemberExpression"
    ? toStderr(file, unwrap(node.object))
    : replace(node, "2");
}

export function appendArgument(file: LintedFile, call: Call, text: string): Edit {
  const last = call.arguments.at(-1);
  const end = call.range[1];
  if (!last)
    return end > call.callee.range[1] && file.text[end - 1] === ")" ? insert(end - 1, text) : insert(end, `(${text})`);
  const rest = file.text.slice(last.range[1], end - 1).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
  // The last argument is in parentheses of its own.
  if (rest.includes(")")) return insert(end - 1, rest.trimEnd().endsWith(",") ? ` ${text}` : `, ${text}`);
  return insert(last.range[1], `, ${text}`);
}

/** Sets `object.a.b` for `path` `["a", "b"]`, where the object lacks `a`. */
export function addProperty(
  file: LintedFile,
  object: TSESTree.ObjectExpression,
  path: readonly string[],
  value: string,
): Edit {
  const text = propertyText(path, value);
  const last = object.properties.at(-1);
  if (!last) return insert(object.range[0] + 1, ` ${text} `);
  const lineBreak = /\r?\n[ \t]*$/.exec(
    file.text.slice(Math.max(object.range[0], last.range[0] - 200), last.range[0]),
  )?.[0];
  const isCommented = /^,?[ \t]*\/\//.test(file.text.slice(last.range[1], object.range[1]));
  return insert(last.range[1], `,${isCommented ? " " : (lineBreak ?? " ")}${text}`);
}

/** Sets options in an argument of the call, at the call: options held elsewhere may serve other calls too. */
export function setOptions(
  file: LintedFile,
  call: Call,
  index: number,
  options: Readonly<Record<string, string>>,
): Edit[] {
  const entries = Object.entries(options);
  if (entries.length === 0) return [];
  const properties = entries.map(([key, value]) => `${key}: ${value}`).join(", ");
  const argument = call.arguments[index];
  if (!argument)
    return [appendArgument(file, call, `${"undefined, ".repeat(index - call.arguments.length)}{ ${properties} }`)];

  const object = unwrap(argument);
  // Options come before a callback.
  if (isFunction(object)) return [insert(argument.range[0], `{ ${properties} }, `)];
  if (object.type !== "ObjectExpression") {
    if (file.textOf(argument) === "undefined") return [replace(argument, `{ ${properties} }`)];
    const [open, close] = object.type === "SequenceExpression" ? ["(", ")"] : ["", ""];
    return [insert(argument.range[0], `{ ...${open}`), insert(argument.range[1], `${close}, ${properties} }`)];
  }
  return entries.map(([key, value], position) => {
    const property = object.properties.findLast((other) => other.type === "Property" && keyOf(other) === key);
    if (property?.type === "Property") return replace(property.value, value);
    const isFollowed = object.properties.length === 0 && position < entries.length - 1;
    return addProperty(file, object, [key], isFollowed ? `${value},` : value);
  });
}

/** Whether only this call sees the node: it is written in the call, or in a constant that nothing else reads. */
export function isPrivateTo(file: LintedFile, call: Node, node: Node): boolean {
  if (contains(call, node)) return true;
  let keeper = node.parent;
  while (keeper && !keptIn(keeper)) keeper = keeper.parent;
  const variable = keeper && file.values.variableOf(keptIn(keeper) as Node);
  const reads = variable && !isExported(variable) ? readsOf(variable) : [];
  const [read, other] = reads.filter((use) => !assignmentTo(memberOn(use) ?? use));
  return (
    read !== undefined &&
    !other &&
    !contains(keeper as Node, read) &&
    read.range[0] > node.range[0] &&
    isPrivateTo(file, call, read)
  );
}

/** The variable that a declaration, or `options.key = value`, puts a value in. */
function keptIn(node: Node): Node | undefined {
  if (node.type === "VariableDeclarator") return node.id;
  return node.type === "AssignmentExpression" && node.left.type === "MemberExpression" ? node.left.object : undefined;
}

/** A name for a new variable, which nothing in the file has. */
export function freeName({ text, values }: LintedFile, wanted: string): string {
  const isTaken = values.variablesNamed(wanted).length > 0;
  let count = 2;
  while (text.includes(wanted + count)) count++;
  return isTaken ? wanted + count : wanted;
}

/** Puts a line before the file's first statement, after any hashbang and directives. */
export function insertFirstLine({ sourceCode, text }: Pick<LintedFile, "sourceCode" | "text">, line: string): Edit {
  const directives = sourceCode.ast.body.filter(
    (statement) => "directive" in statement && typeof statement.directive === "string",
  );
  const header = /^(?:#!.*\r?\n)?(?:\/\/(?:\/ <reference|\s*@ts-(?:no)?check).*\r?\n)*/.exec(text)?.[0] ?? "";
  const last = directives.at(-1);
  return last ? insert(last.range[1], lineBreakOf(text) + line) : insert(header.length, line + lineBreakOf(text));
}

export function propertyText([key, ...rest]: readonly string[], value: string): string {
  return `${key}: ${rest.length === 0 ? value : `{ ${propertyText(rest, value)} }`}`;
}
