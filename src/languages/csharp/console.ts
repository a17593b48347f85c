/** Tells what a node does with `Console`. Lowering and the finders have to agree on that. */
import { LOGGING_CLASS, SERIALIZER, STREAMS, WRITE_METHOD } from "../../catalog/csharp/runtime.js";
import type { Payload } from "../../findings/finding.js";
import { payloadOf } from "../../findings/located.js";
import { entryOf, type Node } from "../../tree-sitter/nodes.js";
import * as syntax from "./syntax.js";

export interface Print {
  /** None for a bare `WriteLine`, which `using static` may have brought. */
  console: Node | undefined;
  /** `Out` or `Error`, if one is named. */
  stream: Node | undefined;
}

export function isConsole(node: Node | undefined): boolean {
  return syntax.nameOf(node) === "Console" && /^(?:System\.)?Console$/.test(syntax.segmentsOf(node)?.join(".") ?? "");
}

/** For a method that is called or handed on. */
export function printOf(method: Node): Print | undefined {
  if (!WRITE_METHOD.test(syntax.nameOf(method))) return undefined;
  if (method.type === "identifier")
    return method.field === "function" ? { console: undefined, stream: undefined } : undefined;
  const receiver = method.type === "member_access_expression" ? syntax.receiverOf(method) : undefined;
  if (isConsole(receiver)) return { console: receiver, stream: undefined };
  const console = /^(?:Out|Error)$/.test(syntax.nameOf(receiver)) ? syntax.receiverOf(receiver) : undefined;
  return isConsole(console) ? { console, stream: receiver?.get("name") } : undefined;
}

/** The stream that `Console.Out`, `Console.OpenStandardOutput()` or one of their kin gives. */
export function streamOf(node: Node): string | undefined {
  if (node.type !== "invocation_expression" && node.type !== "member_access_expression") return undefined;
  const stream = node.field === "function" ? undefined : entryOf(STREAMS, syntax.nameOf(node));
  return stream && isConsole(syntax.receiverOf(node)) ? stream : undefined;
}

export function payloadOfPrint(method: Node): Payload {
  const printed = method.field === "function" ? syntax.valueOf(syntax.argumentsOf(method.parent)[0]) : undefined;
  if (printed?.type === "invocation_expression" && SERIALIZER.test(syntax.nameOf(printed))) return "json";
  const payload = payloadOf(syntax.literalsOf(printed));
  if (payload === "text" || /json|serializ|response/i.test(printed?.text ?? "")) return payload;
  const type = syntax.ancestorOf(method, (outer) => syntax.TYPE_DECLARATION.test(outer.type));
  // A logger may also send its lines to the client, as notifications.
  const isLog = LOGGING_CLASS.test(syntax.nameOf(type)) && !/jsonrpc|notification|serialize/i.test(type?.text ?? "");
  return isLog ? "text" : payload;
}
