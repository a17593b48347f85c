import { CHANNELS } from "../../catalog/python.js";
import * as writers from "../../catalog/python-writers.js";
import { risky, safe } from "../../writes/write.js";
import { type Located, payloadOf, withoutAutofix } from "../tree-sitter/findings.js";
import { entryOf, type Node } from "../tree-sitter/nodes.js";
import { isGivenStreams, startMarksOf } from "./anchors.js";
import { replace } from "./edits.js";
import { redirectOf } from "./redirects.js";
import { type Aim, aimOfCall, aimOfStream, CURRENT_STDOUT, printerMadeBy } from "./streams.js";
import { argumentOf, calleeOf, lastName, literalsOf, positionalsOf } from "./syntax.js";
import type { Values } from "./values.js";

const RICH_CONSOLE = writers.PRINTER_CLASSES["rich.console.Console"];

/** The calls that print, and the assignments that take stdout away from the transport. */
export function findWrites(values: Values, calls: readonly Node[]): Located[] {
  const starts = calls.filter((call) =>
    startMarksOf(values, call).some((mark) => "form" in mark && mark.form === "transport"),
  );
  return [
    ...calls.flatMap((call) => writeOf(values, call, starts.length > 0) ?? []),
    ...findDiversions(values, starts),
  ];
}

function writeOf(values: Values, call: Node, isServerFile: boolean): Located | undefined {
  const callee = calleeOf(call);
  const api = values.apiOf(callee) ?? "";
  const receiver = callee.get("object");
  const method = lastName(callee) ?? "";
  const [first, second] = positionalsOf(call);
  const write = (aim: Aim | undefined, written = first): Located | undefined =>
    aim && {
      ...aim,
      range: callee.range,
      fact: `${/^[\w.]{1,60}$/.test(callee.text) ? callee.text : method} writes to stdout`,
      payload: payloadOf(literalsOf(written)),
    };

  const printer = entryOf(writers.PRINTERS, api);
  if (printer) {
    const found = write(aimOfCall(values, call, printer));
    const isPatchable = found && api === "builtins.print" && !argumentOf(call, printer);
    return isPatchable ? { ...found, stoppedBy: [...CURRENT_STDOUT, CHANNELS.print] } : found;
  }
  if (first && writers.FIXED_PRINTER.test(api) && !argumentOf(call, { keyword: "console" }))
    return write({ stoppedBy: CURRENT_STDOUT, action: "Write to sys.stderr instead.", remedies: [] });
  if (api === "os.write" && first?.text === "1") {
    const remedy = safe("Write to descriptor 2.", replace(first, "2"));
    return write({ stoppedBy: [CHANNELS.descriptor], action: remedy.description, remedies: [remedy] }, second);
  }
  const dumper = entryOf(writers.DUMPERS, api);
  const stream = dumper ? argumentOf(call, dumper) : streamWrittenBy(receiver, method);
  if (stream) return write(aimOfStream(values, stream));
  if (!receiver) return undefined;

  const made = printerMadeBy(values, receiver);
  if (made?.methods.test(method)) {
    const found = { ...(write({ ...made.aim, at: undefined }) as Located), sharedEdit: made.call.range[0] };
    // Other modules may import a console, and print what is meant for stdout with it.
    return isServerFile || values.scopes.of(made.call) !== values.scopes.top ? found : withoutAutofix(found);
  }
  return RICH_CONSOLE?.methods.test(method) ? write(aimOfImportedConsole(values, receiver)) : undefined;
}

function streamWrittenBy(receiver: Node | undefined, method: string): Node | undefined {
  if (method !== "write" && method !== "writelines") return undefined;
  return receiver?.type === "attribute" && lastName(receiver) === "buffer" ? receiver.get("object") : receiver;
}

/** The module that makes the console tells the engine if it is not on stdout. */
function aimOfImportedConsole(values: Values, receiver: Node): Aim | undefined {
  const definition = values.definitionOf(receiver);
  const name = definition?.kind === "import" ? (definition.path[0] ?? "") : "";
  if (!writers.CONSOLE_NAME.test(name)) return undefined;
  const stoppedBy = [...CURRENT_STDOUT, CHANNELS.console(name)];
  return { stoppedBy, action: "Use a Console(stderr=True).", remedies: [] };
}

/** The transport takes `sys.stdout` as it finds it, unless it is given a stream or the old one is put back first. */
function findDiversions(values: Values, starts: readonly Node[]): Located[] {
  const assignments = values.tree.nodes.filter(({ type }) => type === "assignment");
  const changes = assignments.filter(
    (node) => node.get("left")?.type === "attribute" && values.apiOf(node.get("left")) === "sys.stdout",
  );
  if (changes.length === 0) return [];
  const isAfterStart = (node: Node): boolean =>
    starts.some((start) => start.range[1] < node.range[0] && values.scopes.of(start) === values.scopes.of(node));
  const isPutBack = changes.some((node) => redirectOf(values, node)?.kind === "restore" && !isAfterStart(node));
  const isKept = assignments.some((node) => values.apiOf(node.get("right"))?.startsWith("sys.stdout"));
  if (isPutBack || (starts.length === 0 ? isKept : starts.some((start) => isGivenStreams(values, start)))) return [];

  return changes
    .filter((node) => values.apiOf(node.get("right")) === "sys.stderr")
    .map((node) => ({
      range: node.range,
      fact: "Replacing sys.stdout diverts the replies from stdout",
      action: "Remove the assignment, and aim each write at sys.stderr.",
      remedies: [
        risky("Remove the assignment.", replace(node, node.parent?.parent?.children.length === 1 ? "pass" : "")),
      ],
      stoppedBy: [CHANNELS.claimed],
      payload: "opaque",
      needsServer: true,
    }));
}
