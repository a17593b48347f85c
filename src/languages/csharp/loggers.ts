/** Finds the other libraries' loggers that are set up to write to stdout. */
import { NLOG, SERILOG, SETTINGS, WRITERS } from "../../catalog/csharp/loggers.js";
import { CONSOLE_OUT } from "../../catalog/csharp/runtime.js";
import { insert } from "../../findings/edits.js";
import { type Edit, type Remedy, safe } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { letsLogsThrough } from "./factories.js";
import { hasStdoutSink } from "./settings.js";
import {
  ancestorOf,
  apiOf,
  argumentsOf,
  CALL,
  functionOf,
  nameOf,
  receiverOf,
  simpleNameOf,
  valueOf,
} from "./syntax.js";

export function findLoggers(file: string, { nodes }: SyntaxTree): Located[] {
  return nodes.flatMap((call) => {
    if (!CALL.test(call.type)) return [];
    const name = nameOf(call);
    if (name === "Console" && isSink(call)) return ofSerilog(call);
    if (apiOf(call) === "ReadFrom.Configuration" && hasStdoutSink(file))
      return findingOf(call, `The console sink in ${SETTINGS.file}`, `Add "${SERILOG.option}": "Verbose" to its Args.`);
    const writer = WRITERS.find((each) => each.call.test(name));
    return writer && !writer.unless?.test(functionOf(call).text) ? findingOf(call, writer.name, writer.action) : [];
  });
}

/** The calls that make NLog read its file. Each is a place to ask the analysis about, and no fault by itself. */
export function findNLogStarts({ nodes }: SyntaxTree): Located[] {
  const calls = nodes.filter((node) => node.type === "invocation_expression" && NLOG.start.test(nameOf(node)));
  return calls.map((call) => findingOf(call, "NLog", ""));
}

/** These loggers take `Console.Out` anew for each line. */
function findingOf(call: Node, name: string, action: string, ...remedies: Remedy[]): Located {
  return {
    range: [(simpleNameOf(call) ?? call).range[0], call.range[1]],
    at: call.range[1] - 1,
    fact: `${name} writes to stdout`,
    stoppedBy: [CONSOLE_OUT],
    writesLater: true,
    action,
    remedies,
  };
}

/** `WriteTo.Console()`, or `WriteTo.Async(sink => sink.Console())` */
function isSink(call: Node): boolean {
  const isOnSinks = (node: Node): boolean => CALL.test(node.type) && SERILOG.sinks.test(nameOf(receiverOf(node)));
  return isOnSinks(call) || (receiverOf(call)?.type === "identifier" && ancestorOf(call, isOnSinks) !== undefined);
}

function ofSerilog(call: Node): Located[] {
  const args = argumentsOf(call);
  const option = args.find((each) => each.get("name")?.text === SERILOG.option);
  const level = valueOf(option);
  // The option may be given by its position, after the first level and the formatting.
  const mayBeGiven = args.filter((each) => !each.get("name")).length > 3;
  if (option ? level?.type !== "null_literal" && !letsLogsThrough(option) : mayBeGiven) return [];
  const setting = `${SERILOG.option}: ${SERILOG.lowest}`;
  const edit: Edit = level
    ? { range: level.range, text: SERILOG.lowest }
    : insert(args.at(-1)?.range[1] ?? call.range[1] - 1, args.length > 0 ? `, ${setting}` : setting);
  const action = `Pass ${SERILOG.option}: LogEventLevel.Verbose.`;
  return [findingOf(call, "Serilog's console sink", action, safe(action, edit))];
}
