import { CHANNELS, QUIET_CONTEXT } from "../../catalog/python.js";
import { CONSOLE_NAME, STRUCTLOG_CONFIGURE } from "../../catalog/python-writers.js";
import type { Mark } from "../../reach/summary.js";
import { snakeCase } from "../../syntax/conditions.js";
import type { Node } from "../tree-sitter/nodes.js";
import { printerMadeBy } from "./streams.js";
import { calleeOf, lastName, positionalsOf } from "./syntax.js";
import type { Values } from "./values.js";

const SAVED_NAME = /orig|saved|prev|old|real|backup|stdout/;

/** What an assignment does to a way of writing. */
export function redirectOf(values: Values, assignment: Node): Mark | undefined {
  const [target, value] = [assignment.get("left"), assignment.get("right")];
  if (!target || !value) return undefined;
  const at = assignment.range[1];
  if (target.type === "identifier") {
    const isQuiet = CONSOLE_NAME.test(target.text) && !printerMadeBy(values, value);
    return isQuiet ? { kind: "redirect", at, channels: [CHANNELS.console(target.text)] } : undefined;
  }

  const api = values.apiOf(target);
  if (api !== "sys.stdout" && api !== "builtins.print") return undefined;
  const channels = [api === "sys.stdout" ? CHANNELS.stream : CHANNELS.print];
  const settled = values.settled(value);
  const isSaved = settled.type !== "call" && SAVED_NAME.test(snakeCase(lastName(settled)) + snakeCase(lastName(value)));
  if (isSaved) return { kind: "restore", at, channels };
  // `TextIOWrapper(sys.stdout.buffer)` only changes the encoding.
  return /\bstdout(?:__)?\b/.test(settled.text) ? undefined : { kind: "redirect", at, channels };
}

/** What a call does to a way of writing. */
export function redirectByCall(values: Values, call: Node): Mark | undefined {
  const api = values.apiOf(calleeOf(call)) ?? "";
  const at = call.range[1];
  if (STRUCTLOG_CONFIGURE.test(api)) return { kind: "redirect", at, channels: [CHANNELS.structlog] };
  const [from, to] = api === "os.dup2" ? positionalsOf(call) : [];
  if (!from || !to || !/^1$|stdout/.test(values.settled(to).text)) return undefined;
  const isSaved = values.apiOf(from) === "os.dup()";
  return { kind: isSaved ? "restore" : "redirect", at, channels: [CHANNELS.descriptor] };
}

/** `with redirect_stdout(...)` and its like cover their block. */
export function redirectsOfWith(values: Values, statement: Node): Mark[] {
  const isRedirect = statement.children[0]?.children.some(({ children: [value] }) => {
    const manager = value?.type === "as_pattern" ? value.children[0] : value;
    if (manager?.type !== "call") return false;
    const callee = calleeOf(manager);
    return values.apiOf(callee) === "contextlib.redirect_stdout" || QUIET_CONTEXT.test(snakeCase(lastName(callee)));
  });
  const body = statement.get("body");
  if (!isRedirect || !body) return [];
  return [
    { kind: "redirect", at: body.range[0], channels: [CHANNELS.stream] },
    { kind: "restore", at: body.range[1], channels: [CHANNELS.stream] },
  ];
}
