import { CHANNELS } from "../../../catalog/javascript/console.js";
import { CURSOR_FUNCTIONS, CURSOR_METHODS, LINE_READERS } from "../../../catalog/javascript/streams.js";
import { readsOf } from "../syntax/bindings.js";
import {
  assignmentTo,
  type Call,
  calleeName,
  callOf,
  isCall,
  keyOf,
  keyOn,
  memberOn,
  type Node,
  receiverOf,
  stringOf,
  unwrap,
  withWrappers,
} from "../syntax/nodes.js";
import { placesOf } from "../syntax/values.js";
import { appendArgument, isPrivateTo, renameMember, replace, toStderr } from "./edits.js";
import { identityUsesOf, isMuted, runsInStderrOverride } from "./entanglements.js";
import { streamsHandedOn } from "./handed-on.js";
import type { LintedFile } from "./linted-file.js";
import { patchOfStream, patchOfWrite, redefinition } from "./patches.js";
import { isRelay, payloadOf } from "./payloads.js";
import { type Remedy, risky, safe } from "../../../findings/finding.js";
import type { Write } from "./write.js";

const USE_STDERR = "Use process.stderr.";
const STOPPED_BY = [CHANNELS.stream];

export function findProcessWrites(file: LintedFile): Write[] {
  const found = [
    ...file.uses(/^process\.stdout\.(?:write|end)$/).flatMap(({ node, api }) => methodUse(file, node, api) ?? []),
    ...file.uses("process.stdout").flatMap(({ node }) => streamUse(file, node) ?? chosenStream(file, node) ?? []),
    ...terminalCalls(file),
    ...file.calls((api) => LINE_READERS.has(api)).flatMap(({ node }) => readlineOutput(file, node) ?? []),
    ...file.calls((api) => api === "Object.defineProperty").flatMap(({ node }) => redefinition(file, node) ?? []),
  ];
  return [...found, ...streamsHandedOn(file, found)];
}

function methodUse(file: LintedFile, node: Node, api: string): Write | undefined {
  const patch = assignmentTo(node);
  if (patch) return api === CHANNELS.stream ? patchOfWrite(file, patch) : undefined;
  const call = callOf(node);
  if (!call || node.type === "CallExpression") return undefined;
  // Where stdout is patched, the saved original is the way that the protocol gets out.
  if (node.type === "Identifier" && file.uses(CHANNELS.stream).some((use) => assignmentTo(use.node))) return undefined;

  const isEnd = api !== CHANNELS.stream;
  const payload = payloadOf(file.values, call.arguments);
  if (payload === "message" || (payload === "nothing" && !isEnd) || (payload !== "text" && isRelay(file.values, node)))
    return undefined;
  const writesBytes =
    call.arguments.length > 0 && payload !== "nothing" && !/Function/.test(call.arguments[0]?.type ?? "");
  return {
    node,
    fact: writesBytes ? `${api} writes to stdout` : `${api} closes stdout`,
    action: writesBytes ? "Use process.stderr.write." : "Leave the stream open.",
    stoppedBy: isEnd ? [] : STOPPED_BY,
    payload: payload === "nothing" ? "text" : payload,
    isHarmlessAtShutdown: !writesBytes,
    remedies: writesBytes ? writeRemedies(file, node, call, isEnd, payload === "json") : [],
  };
}

/** `stderr.end` would drop every later log, so `end` becomes `write`. */
function writeRemedies(file: LintedFile, callee: Node, call: Call, isEnd: boolean, mayBeMessage: boolean): Remedy[] {
  // `end` returns the stream, and `write` a boolean.
  if ((isEnd && memberOn(call)) || runsInStderrOverride(file, callee)) return [];
  const whole = `${file.global("process", callee)}.stderr.write`;
  const edits =
    callee.type === "MemberExpression"
      ? [toStderr(file, unwrap(callee.object)), ...(isEnd ? [renameMember(callee, "write", whole)] : [])]
      : [replace(callee, whole)];
  const isUsed = withWrappers(call).parent?.type !== "ExpressionStatement";
  // A caller that waits for stdout to drain or to finish would wait for ever.
  const isAwaited = isEnd ? isUsed || waitsForEnd(file) : isUsed && /["']drain["']/.test(file.text);
  return [
    (mayBeMessage || isAwaited || isMuted(file, "process.stderr.write") ? risky : safe)(
      "Use process.stderr.write.",
      ...edits,
    ),
    ...wholeLineRemedy(file, callee, call),
  ];
}

/** Whether the file names stdout in a call that waits for a stream's end, as `stdout.on("finish", ...)` does. */
function waitsForEnd(file: LintedFile): boolean {
  return file.uses("process.stdout").some(({ node }) => {
    const { parent: call } = withWrappers(memberOn(node) ?? node);
    const isEndEvent = (argument: Node): boolean => /^(?:finish|close)$/.test(stringOf(argument) ?? "");
    return isCall(call) && (calleeName(call) === "finished" || call.arguments.some(isEndEvent));
  });
}

function wholeLineRemedy(file: LintedFile, callee: Node, call: Call): Remedy[] {
  const [line, other] = call.arguments;
  if (
    !line ||
    other ||
    (line.type !== "TemplateLiteral" && stringOf(line) === undefined) ||
    !/[^\\]\\n.$/.test(file.textOf(line))
  )
    return [];
  const end = line.range[1] - 1;
  return [
    risky("Use console.error.", replace(callee, `${file.global("console", callee)}.error`), {
      range: [end - 2, end],
      text: "",
    }),
  ];
}

/** `process.stdout` given to `pipe`, `pipeline` or readline's cursor functions, or assigned. */
function streamUse(file: LintedFile, node: Node): Write | undefined {
  const outer = withWrappers(node);
  const patch = assignmentTo(node);
  if (patch && node.type === "MemberExpression") return patchOfStream(file, patch);
  const call = outer.parent;
  if (!isCall(call) || call.callee === outer) return undefined;

  const api = file.values.apiOf(call.callee) ?? "";
  const base = { node, action: USE_STDERR, stoppedBy: STOPPED_BY };
  if (CURSOR_FUNCTIONS.has(api))
    return {
      ...base,
      fact: `${api} writes escape codes to stdout`,
      remedies: [safe(USE_STDERR, toStderr(file, node))],
    };
  const isPipeline = /^stream(?:\/promises)?\.pipeline$/.test(api);
  if (!isPipeline && calleeName(call) !== "pipe") return undefined;
  // A launcher that also passes stdin on is relaying the protocol.
  if (/stdin\s*\.pipe\(|pipeline\(\s*(?:process\.)?stdin\b/.test(file.text)) return undefined;
  const remedy = isPipeline ? pipelineRemedy(file, call, node, api) : pipeRemedy(file, call, node);
  return {
    ...base,
    fact: `${isPipeline ? "pipeline" : "pipe"} writes to stdout`,
    payload: "opaque",
    remedies: [remedy],
  };
}

/** `process.stdout` as one of the streams that may be written to: `(isError ? process.stderr : process.stdout).write`. */
function chosenStream(file: LintedFile, node: Node): Write | undefined {
  const { values } = file;
  let choice = withWrappers(node);
  while (isArmOf(choice.parent, choice)) choice = withWrappers(choice.parent as Node);
  const target = targetOf(choice);
  const variable = target && values.variableOf(target);
  const places = variable ? readsOf(variable) : [choice];
  // A plain alias is reported where it is written to, and a stream that is handed on may be the transport's.
  if (places.some((place) => !memberOn(place) || values.apiOf(place) !== undefined)) return undefined;

  const writes = places.flatMap((place) => (keyOn(place) === "write" && callOf(memberOn(place) as Node)) || []);
  const payloads = writes.map((call) => payloadOf(values, call.arguments));
  const isLog = values.alternatives(choice).some((value) => values.apiOf(value) === "process.stderr");
  if (writes.length === 0 || payloads.includes("message") || !(isLog || payloads.every((kind) => kind === "text")))
    return undefined;
  return {
    node,
    fact: "This choice of stream writes to stdout",
    action: USE_STDERR,
    stoppedBy: STOPPED_BY,
    writesLater: true,
    isSetUp: true,
    remedies: [
      (isLog && identityUsesOf(file, "process.stdout").length === 0 ? safe : risky)(USE_STDERR, toStderr(file, node)),
    ],
  };
}

function isArmOf(choice: Node | undefined, arm: Node): boolean {
  return choice?.type === "LogicalExpression" || (choice?.type === "ConditionalExpression" && choice.test !== arm);
}

/** What the value is given to, by a declaration, an assignment or a default. */
function targetOf({ parent }: Node): Node | undefined {
  if (parent?.type === "VariableDeclarator") return parent.id;
  return parent?.type === "AssignmentExpression" || parent?.type === "AssignmentPattern" ? parent.left : undefined;
}

/** The source's `unpipe` has to name the same stream, and may also undo another `pipe`. */
function pipeRemedy(file: LintedFile, call: Call, stream: Node): Remedy {
  const sourceOf = (use: Node | undefined): string | undefined => {
    const source = isCall(use) && receiverOf(use);
    return source ? file.textOf(source) : undefined;
  };
  const lookups = identityUsesOf(file, "process.stdout");
  const unpiped = lookups.filter((use) => sourceOf(withWrappers(use).parent) === sourceOf(call));
  return (lookups.length === 0 ? safe : risky)(USE_STDERR, ...[stream, ...unpiped].map((use) => toStderr(file, use)));
}

/** A pipeline ends its destination, and an ended stderr drops every later log. */
function pipelineRemedy(file: LintedFile, call: Call, stream: Node, api: string): Remedy {
  const isPromised = api === "stream/promises.pipeline";
  if (isPromised && call.arguments.at(-1) === withWrappers(stream))
    return safe(USE_STDERR, toStderr(file, stream), appendArgument(file, call, "{ end: false }"));
  const sink = `async (chunks) => { for await (const chunk of chunks) ${file.global("process", stream)}.stderr.write(chunk); }`;
  // With a callback, it returns its last stream.
  const isUsed = !isPromised && withWrappers(call).parent?.type !== "ExpressionStatement";
  return (isUsed ? risky : safe)("Write each chunk to process.stderr.", replace(withWrappers(stream), sink));
}

/** A file that looks at one of these methods without calling it, or calls it with `?.`, knows that it may be absent. */
function terminalCalls(file: LintedFile): Write[] {
  const uses = CURSOR_METHODS.flatMap((method) => file.uses(`process.stdout.${method}`));
  const isPlainCall = (call: Call | undefined): boolean => call?.type === "CallExpression" && !call.optional;
  if (!uses.every(({ node }) => isPlainCall(callOf(node)))) return [];
  return uses.map(({ node, api }) => ({
    node,
    fact: `${api} exists only on a terminal, and throws on stdout`,
    action: "Call it only if process.stdout.isTTY.",
    remedies: [],
  }));
}

/** An interface that only reads lines writes nothing. */
function readlineOutput(file: LintedFile, call: Call): Write | undefined {
  const [options, positional] = call.arguments;
  const stream = [positional, ...file.values.found(options, ["output"])].find(
    (value) => file.values.apiOf(value) === "process.stdout",
  );
  const isPrompt = (place: Node): boolean => /^(?:question|prompt)$/.test(keyOn(place) ?? "");
  const places = placesOf(file.values, call);
  const prompts =
    places.some(isPrompt) || (places.some((place) => !memberOn(place)) && /\.(?:question|prompt)\(/.test(file.text));
  if (!stream || !(prompts || file.values.constantOf(file.values.found(options, ["terminal"])[0]) === true))
    return undefined;

  const written = writtenOutput(file, call) ?? stream;
  return {
    node: call,
    fact: "This readline interface writes to stdout",
    action: "Give it process.stderr as its output.",
    stoppedBy: STOPPED_BY,
    isSetUp: true,
    remedies: [(isPrivateTo(file, call, written) ? safe : risky)(USE_STDERR, toStderr(file, unwrap(written)))],
  };
}

/** The `output` as the call spells it, which may be an alias. */
function writtenOutput(file: LintedFile, { arguments: [options, positional] }: Call): Node | undefined {
  const [object] = options ? file.values.alternatives(options) : [];
  const property =
    object?.type === "ObjectExpression"
      ? object.properties.find((item) => item.type === "Property" && keyOf(item) === "output")
      : undefined;
  return positional ?? (property?.type === "Property" ? property.value : undefined);
}
