import { EXITS } from "../../catalog/python/builtins.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { argumentsOf, calleeOf } from "./syntax.js";
import type { Values } from "./values.js";

/** Whether a statement raises an error, or exits with one. */
export function isFailure(values: Values, { type, children: [first] }: Node): boolean {
  const call = first?.type === "call" ? first : undefined;
  const api = values.apiOf(call ? calleeOf(call) : first) ?? "";
  const exits = EXITS.find((record) => record.api?.test(api))?.exits;
  if (exits !== "by-code") return exits === "failing" || type === "raise_statement";
  const [argument] = call ? argumentsOf(call) : [];
  const code = argument?.get("value") ?? argument;
  return !!code && code.text !== "0" && /^(?:integer|string)$/.test(code.type);
}
