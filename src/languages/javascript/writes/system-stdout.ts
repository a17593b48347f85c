import {
  DESCRIPTOR_WRITERS,
  FILE_WRITERS,
  PATH_WRITERS,
  RUNTIME_PRINTERS,
  RUNTIME_STREAMS,
  STDOUT_PATHS,
  STREAM_MAKERS,
} from "../../../catalog/javascript/streams.js";
import { isExported } from "../syntax/bindings.js";
import { type Call, calleeName, callOf, isCall, keyOf, keyOn, memberOn, type Node, unwrap } from "../syntax/nodes.js";
import { literalOf, placesOf } from "../syntax/values.js";
import { appendArgument, isPrivateTo, renameMember, replace, setOptions, toStderr } from "./edits.js";
import { findLeaks } from "./leaks.js";
import type { LintedFile } from "./linted-file.js";
import { isRelay, payloadOf } from "./payloads.js";
import { type Edit, type Remedy, risky, safe } from "../../../findings/finding.js";
import type { Write } from "./write.js";

const USE_DESCRIPTOR = "Use descriptor 2.";

export function findSystemWrites(file: LintedFile): Write[] {
  return [
    ...file
      .calls((api) => FILE_WRITERS.has(api) || PATH_WRITERS.has(api) || api === "Bun.write")
      .flatMap(({ node, api }) => fileWrite(file, node, api) ?? []),
    ...file.calls((api) => STREAM_MAKERS.has(api)).flatMap(({ node, api }) => madeStream(file, node, api) ?? []),
    ...[...RUNTIME_STREAMS.keys()].flatMap((api) =>
      file.uses(api).flatMap(({ node }) => runtimeWrite(file, node, api) ?? []),
    ),
    ...findLeaks(file, RUNTIME_PRINTERS),
  ];
}

function isStdout(file: LintedFile, target: Node): boolean {
  return file.values.alternatives(target).some((value) => {
    const literal = literalOf(value);
    return (
      literal === 1 ||
      STDOUT_PATHS.has(literal) ||
      /^(?:process\.stdout\.fd|Bun\.stdout)$/.test(file.values.apiOf(value) ?? "")
    );
  });
}

/** Replaces the expression as it is written, unless it may also be something else, such as a log file's path. */
function retarget(file: LintedFile, target: Node): Edit | undefined {
  const node = unwrap(target);
  if (file.values.alternatives(node).length > 1) return undefined;
  return file.values.apiOf(node) === "Bun.stdout" ? renameMember(node, "stderr", "Bun.stderr") : toStderr(file, node);
}

function fileWrite(file: LintedFile, call: Call, api: string): Write | undefined {
  const [target, ...data] = call.arguments;
  if (!target) return undefined;
  if (!isStdout(file, target)) return DESCRIPTOR_WRITERS.has(api) ? writeToParameter(file, call, api) : undefined;
  const edit = PATH_WRITERS.has(api) ? undefined : retarget(file, target);
  const action = api === "Bun.write" ? "Use Bun.stderr." : USE_DESCRIPTOR;
  return withPayload(file, call, data, {
    node: call,
    fact: `${api} writes to stdout`,
    action,
    remedies: edit ? [safe(action, edit)] : [],
  });
}

/** In `(fd, text) => writeSync(fd, text)`, only the callers tell where it writes. */
function writeToParameter(file: LintedFile, call: Call, api: string): Write | undefined {
  const [target, ...data] = call.arguments;
  if (file.values.variableOf(unwrap(target as Node))?.defs[0]?.type !== "Parameter") return undefined;
  return withPayload(file, call, data, {
    node: call,
    basis: "values",
    fact: `${api} writes to stdout`,
    action: "Give it descriptor 2.",
    remedies: [],
  });
}

/** A stream that is handed on may be the transport's, so only one that is written to right here is judged. */
function madeStream(file: LintedFile, call: Call, api: string): Write | undefined {
  const { argument, path } = STREAM_MAKERS.get(api) as { argument: number; path: readonly string[] };
  const [first] = call.arguments;
  const descriptor = file.values.found(call.arguments[argument], path).find((value) => isStdout(file, value));
  const isPath =
    api === "fs.createWriteStream" && first !== undefined && STDOUT_PATHS.has(file.values.constantOf(first));
  const places = placesOf(file.values, call);
  const isWritten = (place: Node): boolean =>
    /^(?:write|end|writer)$/.test(keyOn(place) ?? "") || (isCall(place.parent) && calleeName(place.parent) === "pipe");
  const isHandedOn = (place: Node): boolean => !memberOn(place) && !isWritten(place);
  if (!(descriptor ?? isPath) || !places.some(isWritten) || places.some(isHandedOn)) return undefined;

  const written = places.flatMap((place) => callOf(memberOn(place) ?? place)?.arguments.slice(0, 1) ?? []);
  const data = written.find((value) => payloadOf(file.values, [value]) !== "text");
  const write = {
    node: call,
    fact: `This ${api} stream writes to stdout`,
    action: USE_DESCRIPTOR,
    isSetUp: true,
    remedies: streamRemedies(file, call, api, descriptor),
  };
  return withPayload(file, data ?? call, data ? [data] : [], write);
}

/** A stream closes its descriptor when it ends, and a closed stderr fails every later log. */
function streamRemedies(file: LintedFile, call: Call, api: string, descriptor: Node | undefined): Remedy[] {
  const { values } = file;
  const uses = placesOf(values, call).flatMap(methodsCalledOn);
  const isFile = api === "fs.createWriteStream";
  const staysOpen = isFile && values.constantOf(values.found(call.arguments[1], ["autoClose"])[0]) === false;
  const isEnded = !staysOpen && uses.some((method) => method === "end" || method === "pipe");
  if (uses.some((method) => /^(?:close|destroy)/.test(method)) || (isEnded && !isFile)) return [];

  const options: Record<string, string> = isEnded ? { autoClose: "false" } : {};
  const edits = descriptor
    ? [toStderr(file, descriptor), ...setOptions(file, call, 1, options)]
    : [replace(call.arguments[0] as Node, '""'), ...setOptions(file, call, 1, { fd: "2", ...options })];
  const keeper = call.parent.type === "VariableDeclarator" ? values.variableOf(call.parent.id) : undefined;
  const isOwn = descriptor && isPrivateTo(file, call, descriptor) && !(keeper && isExported(keeper));
  return [(isOwn && !isEnded ? safe : risky)(USE_DESCRIPTOR, ...edits)];
}

/** The methods of a chain that starts at the stream, or the one that it is given to. */
function methodsCalledOn(stream: Node): string[] {
  const member = memberOn(stream);
  if (!member) return isCall(stream.parent) ? [calleeName(stream.parent) ?? ""] : [];
  const call = callOf(member);
  return [keyOf(member) ?? "", ...(call && memberOn(call) ? methodsCalledOn(call) : [])];
}

function runtimeWrite(file: LintedFile, stream: Node, api: string): Write | undefined {
  const { writers, twin } = RUNTIME_STREAMS.get(api) as { writers: RegExp; twin: string };
  const member = memberOn(stream);
  const method = (member && keyOf(member)) ?? "";
  if (!member || !writers.test(method)) return undefined;
  const call = callOf(member);
  const isStream = method === "writable" || method === "writer";
  if (
    isStream &&
    placesOf(file.values, call ?? member).some((place) =>
      /Transport/.test((isCall(place.parent) && calleeName(place.parent)) || ""),
    )
  )
    return undefined;

  const stderr = api.replace(/\w+$/, twin);
  const binding = file.values.bindingOf(stream);
  const owner = binding && "value" in binding && api === "System.out" ? "java.lang." : "";
  const remedy = (isStream ? risky : safe)(`Use ${stderr}.`, renameMember(stream, twin, owner + stderr));
  const remedies = call && isBareSystem(file, stream) ? strayJavaRemedies(file, member, call, method) : [remedy];
  const write = {
    node: member,
    fact: `${api}.${method} writes to stdout`,
    action: remedies[0]?.description ?? "Use console.error.",
    remedies,
  };
  return isStream ? { ...write, payload: "opaque" } : withPayload(file, member, call?.arguments ?? [], write);
}

/** An undeclared `System` is Java pasted into JavaScript, where `System.err` would throw just as well. */
function isBareSystem(file: LintedFile, stream: Node): boolean {
  const system = stream.type === "MemberExpression" ? unwrap(stream.object) : undefined;
  return system?.type === "Identifier" && system.name === "System" && !file.values.variableOf(system);
}

function strayJavaRemedies(file: LintedFile, callee: Node, call: Call, method: string): Remedy[] {
  const toError = replace(callee, `${file.global("console", callee)}.error`);
  if (method === "println")
    return [
      safe("Use console.error.", toError, ...(call.arguments.length === 0 ? [appendArgument(file, call, '""')] : [])),
    ];
  return [risky("Use console.error.", toError)];
}

function withPayload(file: LintedFile, at: Node, data: readonly Node[], write: Write): Write | undefined {
  const payload = payloadOf(file.values, data);
  if (payload === "message" || payload === "nothing" || (payload !== "text" && isRelay(file.values, at)))
    return undefined;
  // Going below process.stdout is how a server that has patched it sends its messages.
  return {
    ...write,
    payload,
    remedies: write.remedies.map((remedy) => ({ ...remedy, isSafe: remedy.isSafe && payload !== "json" })),
  };
}
