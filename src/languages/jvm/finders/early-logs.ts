import { LOGGER_ANNOTATION, LOGGER_FACTORY, SHOWN_LEVEL } from "../../../catalog/jvm/loggers.js";
import { SYSTEM_OUT } from "../../../catalog/jvm/runtime.js";
import { APPLICATION_HINT, RUN_APPLICATION } from "../../../catalog/jvm/spring.js";
import type { Located } from "../../../findings/located.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { append, closure } from "../../../util/collections.js";
import type { Call, JvmFile } from "../file.js";

/** The calls that start Spring. Each is a place to ask the analysis about, and no fault by itself. */
export function findSpringStarts(file: JvmFile): Located[] {
  return springStartsIn(file).map(({ range }) => ({ range, at: range[1] - 1, fact: "", action: "", remedies: [] }));
}

/** The log calls of this file that run before Spring has set logging up. */
export function findEarlyLogs(file: JvmFile): Located[] {
  const starts = springStartsIn(file);
  if (starts.length === 0) return [];
  const calls = new Map<Node | undefined, Call[]>();
  for (const call of file.calls) if (call.form === "method") append(calls, file.memberOf(call.node), call);
  const { named, initialisers } = file.members;

  const holders = new Map(starts.toReversed().map((start) => [file.memberOf(start), start.range[1]]));
  const callsIn = (member: Node | undefined): Call[] =>
    (calls.get(member) ?? []).filter(({ node }) => node.range[1] < (holders.get(member) ?? Infinity));
  const early = closure([...holders.keys(), ...initialisers].flatMap(callsIn), ({ receiver, name }) =>
    receiver ? [] : (named.get(name) ?? []).flatMap(callsIn),
  );
  return [...early]
    .filter(({ name, receiver }) => SHOWN_LEVEL.test(name) && isLogger(file, receiver))
    .map(({ node, label }) => ({
      range: [node.range[0], label.range[1]],
      fact: "Spring has not set logback up yet, so this goes to stdout",
      action: "Log it after SpringApplication.run, or give logback.xml a ConsoleAppender on System.err.",
      stoppedBy: [SYSTEM_OUT],
      remedies: [],
    }));
}

function springStartsIn(file: JvmFile): Node[] {
  if (!APPLICATION_HINT.test(file.tree.text)) return [];
  return file.calls.flatMap(({ node, form, name, receiver }) => {
    const made = receiver && form === "method" && name === "run" && (file.variableOf(receiver)?.values[0] ?? receiver);
    const isStart = made
      ? /^(?:new\s+)?(?:\w+\.)*SpringApplication(?:Builder)?\b/.test(made.text)
      : name === RUN_APPLICATION;
    return isStart ? node : [];
  });
}

function isLogger(file: JvmFile, receiver: Node | undefined): boolean {
  if (!receiver) return false;
  const variable = file.variableOf(receiver);
  if (!variable && receiver.text === "log") return LOGGER_ANNOTATION.test(file.tree.text);
  return LOGGER_FACTORY.test((variable?.values[0] ?? receiver).text);
}
