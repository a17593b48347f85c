/** Finds the prints, and the places that hand stdout on. */
import { SPECTRE_METHOD, SWITCHES } from "../../catalog/csharp/loggers.js";
import { CONSOLE_OUT, PROTOCOL_TAKER } from "../../catalog/csharp/runtime.js";
import { insert } from "../../findings/edits.js";
import { type Edit, risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { isConsole, payloadOfPrint, type Print, printOf, streamOf } from "./console.js";
import { ancestorOf, argumentsOf, CALL, nameOf, receiverOf, simpleNameOf, TYPE_DECLARATION } from "./syntax.js";

export function findWrites({ nodes, text }: SyntaxTree): Located[] {
  const hasStaticUsing = nodes.some((node) => node.type === "using_directive" && isConsole(node.children.at(-1)));
  // What it puts in the place of stderr may keep the bytes, or hand them back to the print that is moved.
  const isSafe = !/\bSetError\s*\(/.test(text);
  return nodes.flatMap((node) => {
    const print = printOf(node);
    if (print) return print.stream?.text === "Error" ? [] : ofPrint(node, print, isSafe, hasStaticUsing);
    if (node.type === "invocation_expression" && nameOf(receiverOf(node)) === "AnsiConsole") return ofSpectre(node);
    const stream = streamOf(node);
    return stream === "out" || stream === "rawOut" ? ofStream(node, stream === "rawOut") : [];
  });
}

/** Only the analysis can tell whether `Console` is .NET's, and not a class or a property of the project's. */
function ofPrint(method: Node, { console, stream }: Print, isSafe: boolean, hasStaticUsing: boolean): Located[] {
  const name = nameOf(method);
  const payload = payloadOfPrint(method);
  if (payload !== "text" && isInTransport(method)) return [];
  const edit: Edit = stream
    ? { range: stream.range, text: "Error" }
    : console
      ? insert(console.range[1], ".Error")
      : insert(method.range[0], "System.Console.Error.");
  const action = `Use Console.Error.${name}.`;
  return [
    {
      range: method.range,
      at: method.range[1] - 1,
      basis: "values",
      needsServer: !console && !hasStaticUsing,
      fact: `${console ? "Console." : ""}${stream ? "Out." : ""}${name} writes to stdout`,
      payload,
      stoppedBy: [CONSOLE_OUT],
      action,
      // JSON is printed for a program to read, such as the caller of another command.
      remedies: [{ description: action, edits: [edit], isSafe: isSafe && payload !== "json" }],
    },
  ];
}

function ofSpectre(call: Node): Located[] {
  if (!SPECTRE_METHOD.test(nameOf(call))) return [];
  const { range } = call.get("function") ?? call;
  return [
    {
      range,
      fact: `AnsiConsole.${nameOf(call)} writes to stdout`,
      payload: "text",
      stoppedBy: [CONSOLE_OUT],
      stoppedAnywhereBy: [SWITCHES.spectre],
      action: "Use a console from AnsiConsole.Create whose Out is new AnsiConsoleOutput(Console.Error).",
      remedies: [],
    },
  ];
}

/** Only the analysis can tell whether other code writes through it. */
function ofStream(node: Node, isRaw: boolean): Located[] {
  if ((!isRaw && node.field === "expression") || isInTransport(node)) return [];
  const taker = node.parent?.type === "argument" ? ancestorOf(node, ({ type }) => CALL.test(type)) : undefined;
  const isForProtocol =
    PROTOCOL_TAKER.test(nameOf(taker)) ||
    argumentsOf(taker).some(({ text }) => /\bConsole\.(?:In|OpenStandardInput)\b/.test(text));
  if (isForProtocol) return [];
  const replacement = isRaw ? "OpenStandardError" : "Error";
  const action = `Use Console.${replacement}${isRaw ? "()" : ""}.`;
  const { range } = simpleNameOf(node) ?? node;
  return [
    {
      range: node.range,
      at: node.range[1] - 1,
      basis: "mention",
      suspectsLibraries: taker !== undefined && !/^(?:StreamWriter|BufferedStream|Synchronized)$/.test(nameOf(taker)),
      fact: `Console.${nameOf(node)} is handed on here, and written to`,
      payload: "opaque",
      stoppedBy: [],
      captured: { at: node.range[1] - 1, stoppedBy: isRaw ? [] : [CONSOLE_OUT] },
      action,
      remedies: [risky(action, { range, text: replacement })],
    },
  ];
}

function isInTransport(node: Node): boolean {
  return nameOf(ancestorOf(node, ({ type }) => TYPE_DECLARATION.test(type))).endsWith("Transport");
}
