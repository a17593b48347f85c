import { HTTP_VALUE } from "../../catalog/names.js";
import { RUN, RUNNER, STDIO_SERVER } from "../../catalog/python/servers.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { argumentOf, calleeOf, lastName, positionalsOf, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

const STDIO_METHOD = "run_stdio_async";

/** Whether the call looks as if it starts to serve stdio. The analysis says whether it does. */
export function isStart(values: Values, call: Node): boolean {
  const callee = calleeOf(call);
  const positionals = positionalsOf(call);
  if ([callee, ...positionals].some((node) => lastName(node) === STDIO_METHOD)) return true;
  if (!RUN.test(lastName(callee) ?? "")) return STDIO_SERVER.test(values.apiOf(callee) ?? "");

  const receiver = callee.get("object");
  if (!receiver || positionals.length > 1) return false;
  const transport = argumentOf(call, { keyword: "transport", position: 0 });
  if (HTTP_VALUE.test(stringOf(transport && values.settled(transport)) ?? "")) return false;
  const isNamed = argumentOf(call, { keyword: "transport" }) !== undefined;
  return isNamed || RUNNER.test(lastName(receiver) ?? "") || RUNNER.test(values.apiOf(receiver) ?? "");
}
