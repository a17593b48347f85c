/** Finds the places where `os.Stdout` is written to, handed on, or may arrive. */
import { STDIN_MENTION } from "../../catalog/go/runtime.js";
import { DESCRIPTOR, FEEDS_CHILD, STDERR, STDOUT } from "../../catalog/go/writers.js";
import { risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { renamedToStderr } from "./edits.js";
import type { GoFile } from "./file.js";
import { isAmongStreams, type Sink, sinkOf, STREAM } from "./sinks.js";
import { lastName } from "./syntax.js";

const ACTION = `Use ${STDERR}.`;

export function findStreams(file: GoFile): Record<Sink["kind"], Located[]> {
  const found: Record<Sink["kind"], Located[]> = { writes: [], loggers: [], children: [] };
  for (const node of file.tree.nodes.filter(({ type }) => STREAM.test(type))) {
    const [api, sink] = [file.apiOf(node), sinkOf(file, node)];
    if (sink && api !== STDERR)
      found[sink.kind].push(api === STDOUT ? ofStdout(file, node, sink) : ofWriter(node, sink));
    else if (api === STDOUT && isHandedOn(file, node)) found.writes.push(ofMention(file, node));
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
  return {
    range: [kind === "writes" ? sink.node.range[0] : stream.range[0], stream.range[1]],
    at: stream.range[1] - 1,
    fact: `${subjectOf(sink)} writes to stdout`,
    payload,
    isSetUp: kind === "loggers",
    isChild: kind === "children",
  };
}

function ofStdout(file: GoFile, stdout: Node, sink: Sink): Located {
  // A child that gets stdin as well may be the real server, or a person's editor.
  const mayStartServer = sink.kind === "children" && file.isInFunctionWith(FEEDS_CHILD, stdout);
  // A tee that has stderr too would write each line twice.
  const isSafe = !mayStartServer && !/Stderr\b/.test(stdout.parent?.text ?? "");
  const remedies = [{ description: ACTION, edits: [renamedToStderr(stdout)], isSafe }];
  return { ...ofSink(stdout, sink), mayStartServer, stoppedBy: [STDOUT, DESCRIPTOR], action: ACTION, remedies };
}

function ofWriter(stream: Node, sink: Sink): Located {
  return { ...ofSink(stream, sink), basis: "values", action: "Give it the stream for errors.", remedies: [] };
}

/** A copy of `os.Stdout` is moved only by an assignment that comes before it. */
function ofMention(file: GoFile, stdout: Node): Located {
  return {
    range: stdout.range,
    basis: "mention",
    // A library that gets stdin too is a transport.
    suspectsLibraries: !file.isInFunctionWith(STDIN_MENTION, stdout),
    stoppedBy: [DESCRIPTOR],
    captured: { at: stdout.range[0], stoppedBy: [STDOUT] },
    fact: `${STDOUT} is written to`,
    action: ACTION,
    remedies: [risky(ACTION, renamedToStderr(stdout))],
  };
}
