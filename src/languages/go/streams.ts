/** Finds the places where `os.Stdout` is written to, handed on, or may arrive. */
import { DESCRIPTOR, STDERR, STDOUT } from "../../catalog/go/writers.js";
import { risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { renamedToStderr } from "./edits.js";
import type { GoFile } from "./file.js";
import { namesStdin } from "./scan.js";
import { isAmongStreams, type Sink, sinkOf } from "./sinks.js";
import { ancestorOf, FUNCTION, lastName } from "./syntax.js";

const STREAM = /^(?:identifier|(?:selector|call|index)_expression)$/;
const ACTION = `Use ${STDERR}.`;

export function findStreams(file: GoFile): Record<Sink["kind"], Located[]> {
  const found: Record<Sink["kind"], Located[]> = { writes: [], loggers: [], children: [] };
  for (const node of file.tree.nodes.filter(({ type }) => STREAM.test(type))) {
    const [api, sink] = [file.apiOf(node), sinkOf(file, node)];
    if (sink && api !== STDERR) found[sink.kind].push(api === STDOUT ? ofStdout(node, sink) : ofWriter(node, sink));
    else if (api === STDOUT && isHandedOn(file, node)) found.writes.push(ofMention(node));
  }
  return found;
}

/** The analysis traces such a mention to the writes that go through it. */
export function isHandedOn(file: GoFile, stdout: Node): boolean {
  const isUsedHere = /^(?:operand|left|right)$/.test(stdout.field ?? "") || stdout.parent?.field === "left";
  return !isUsedHere && !isAmongStreams(file, stdout);
}

function subjectOf({ kind, node }: Sink): string {
  if (kind !== "writes") return kind === "loggers" ? "A logger" : "A child process";
  const callee = node.get("function");
  return /^[\w.]+$/.test(callee?.text ?? "") ? (callee?.text ?? "") : lastName(callee);
}

function ofSink(stream: Node, sink: Sink): Omit<Located, "action" | "remedies"> {
  const { kind, payload } = sink;
  // A child that gets stdin as well may be the real server, or a person's editor.
  const scope = kind === "children" ? ancestorOf(stream, FUNCTION)?.text : undefined;
  return {
    range: [kind === "writes" ? sink.node.range[0] : stream.range[0], stream.range[1]],
    at: stream.range[1] - 1,
    fact: `${subjectOf(sink)} writes to stdout`,
    payload,
    isSetUp: kind === "loggers",
    isChild: kind === "children",
    mayStartServer: /\bStdin(?:\b|Pipe)/.test(scope ?? ""),
  };
}

function ofStdout(stdout: Node, sink: Sink): Located {
  const finding = ofSink(stdout, sink);
  // A tee that has stderr too would write each line twice.
  const isSafe = !finding.mayStartServer && !/Stderr\b/.test(stdout.parent?.text ?? "");
  const remedy = { description: ACTION, edits: [renamedToStderr(stdout)], isSafe };
  return { ...finding, stoppedBy: [STDOUT, DESCRIPTOR], action: ACTION, remedies: [remedy] };
}

function ofWriter(stream: Node, sink: Sink): Located {
  return { ...ofSink(stream, sink), basis: "values", action: "Give it the stream for errors.", remedies: [] };
}

/** A copy of `os.Stdout` is moved only by an assignment that comes before it. */
function ofMention(stdout: Node): Located {
  return {
    range: stdout.range,
    basis: "mention",
    // A library that gets stdin too is a transport.
    suspectsLibraries: !namesStdin(ancestorOf(stdout, FUNCTION)?.text ?? ""),
    stoppedBy: [DESCRIPTOR],
    captured: { at: stdout.range[0], stoppedBy: [STDOUT] },
    fact: `${STDOUT} is written to`,
    action: ACTION,
    remedies: [risky(ACTION, renamedToStderr(stdout))],
  };
}
