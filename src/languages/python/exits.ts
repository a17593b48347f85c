import { EXIT, FAILURE } from "../../catalog/python.js";
import type { Mark } from "../../reach/summary.js";
import type { Node } from "../tree-sitter/nodes.js";
import { argumentsOf, calleeOf } from "./syntax.js";
import type { Values } from "./values.js";

/** The mark of a call that ends the process. */
export function exitOf(values: Values, call: Node): Extract<Mark, { kind: "exit" }> | undefined {
  const api = values.apiOf(calleeOf(call)) ?? "";
  const at = call.range[1];
  if (api === FAILURE) return { kind: "exit", at, isClean: false };
  if (!EXIT.test(api)) return undefined;
  const [argument] = argumentsOf(call);
  const code = argument?.get("value") ?? argument;
  return { kind: "exit", at, isClean: !code || code.text === "0" || !/^(?:integer|string)$/.test(code.type) };
}

/** Whether a statement raises an error, or exits with one. */
export function isFailure(values: Values, { type, children: [first] }: Node): boolean {
  const exit = first?.type === "call" ? exitOf(values, first) : undefined;
  return exit ? !exit.isClean : type === "raise_statement";
}
