/** Calls of what is not the project's own: a library's API, or something unknown. The catalog says what they do. */
import type { Behaviour, Effects } from "../catalog/behaviour.js";
import { BUILT_IN_METHOD, EMIT_METHOD, LOG_METHOD, RELAY_FUNCTION, RETRIEVER, snakeCase } from "../catalog/names.js";
import { CALL, CONSTRUCTOR } from "../ir/ir.js";
import { memo } from "../util/collections.js";
import { noteSpawn, noteStart, noteStdinUse } from "./anchors.js";
import { type Api, type Command, commandIn, createCommand } from "./apis.js";
import { allOf, argumentAt } from "./arguments.js";
import { runCommandClass } from "./builtins/command-lines.js";
import { BUILTINS } from "./builtins/index.js";
import { LAUNCHES } from "./builtins/launches.js";
import type { CallSite } from "./calls.js";
import { handOver, lose } from "./escapes.js";
import { nameOf } from "./guards.js";
import { loadMatching } from "./modules.js";
import { noteRedirect } from "./redirects.js";
import { isPlainText, pathPatternsOf } from "./strings.js";
import { isUsage, passing, valuesAt } from "./usage.js";
import { DATA, isClosure, isFromRequest, literal, NONE, REQUEST_DATA, UNKNOWN, type Values } from "./values.js";
import { union } from "./sets.js";

/** Every field is there, since V8 is slow to read objects of many shapes. */
const NO_EFFECTS: { [Key in keyof Required<Effects>]: undefined } = {
  builtin: undefined,
  serves: undefined,
  servesHttp: undefined,
  listens: undefined,
  exits: undefined,
  role: undefined,
  lifespan: undefined,
  commandClass: undefined,
  bringsRequest: undefined,
  opens: undefined,
  mayAnswer: undefined,
  command: undefined,
  givesCommand: undefined,
  dispatches: undefined,
  keepsErrors: undefined,
  keepsArguments: undefined,
  isTraced: undefined,
  gives: undefined,
  writes: undefined,
  spawns: undefined,
  runsScript: undefined,
  redirects: undefined,
  captures: undefined,
  restores: undefined,
  fillsFields: undefined,
  loads: undefined,
};

/** For each record: its effects, by themselves or before those of other records. */
const combinations = new WeakMap<Effects, Map<Effects, Effects>>();

function combined(first: Effects, later: Effects): Effects {
  let known = combinations.get(first);
  if (!known) combinations.set(first, (known = new Map<Effects, Effects>()));
  return memo(known, later, () => {
    const keys = Object.keys(NO_EFFECTS) as (keyof Effects)[];
    const effects: Record<string, unknown> = { ...NO_EFFECTS };
    for (const key of keys) effects[key] = first[key] ?? later[key];
    return effects;
  });
}

export function effectsOf(site: CallSite, api: Api | undefined): Effects {
  const records = site.frame.program.apis.behavioursOf(api, site.name);
  return records.length === 0 ? NO_EFFECTS : effectsAmong(site, records);
}

/** Kept out of its hot caller, where the closure would cost every call an allocation. */
function effectsAmong({ frame, args, receiver }: CallSite, records: readonly Behaviour[]): Effects {
  const { codebase } = frame.program;
  const matching = records.filter(
    (record) =>
      (!record.on || (receiver && record.on.test(snakeCase(nameOf(frame, receiver))))) &&
      isUsage(frame, args, record) &&
      (!record.requires || codebase.holds(record.requires, frame.file)),
  );
  return matching.reduceRight<Effects>((later, record) => combined(record, later), NO_EFFECTS);
}

/** If the call is `resolved` to a function of the project's too, nothing is guessed about its arguments. */
export function callLibrary(site: CallSite, callee: Api | undefined, isResolved = false): Values | undefined {
  const { frame, args } = site;
  const api =
    callee?.name === CONSTRUCTOR ? (callee.owner?.owner ?? callee) : callee?.name === CALL ? callee.owner : callee;
  const given = allOf(args);
  const hasFunction = given.some(isClosure);
  const isDecorator = site.form === "decorator" || (hasFunction && isAppliedByHand(site, api));
  const pending = api?.isResult && (hasFunction || isDecorator) ? api.identity?.registers : undefined;
  const effects = pending ?? effectsOf(site, api);
  if (!pending && !noteEffects(site, api, effects)) return undefined;
  const launch = api?.path.startsWith("<") && LAUNCHES[api.path];
  if (launch) return launch(site);
  if (effects.builtin) return BUILTINS[effects.builtin](site, api);
  if (isResolved && !effects.role) return api ? api.result().only : UNKNOWN;

  // `@cache` wraps a function, but `@app.on_event("start")`, which is made from an object, keeps it for later.
  const isWrapper = isDecorator && !effects.role && api && !/…|\(\)\./.test(api.path);
  const commandApi = pending ? api : commandOf(site, api, effects);
  const command = commandApi?.identity?.command;
  const returned = isWrapper ? NONE : giveArguments(site, api, effects, given, command);
  if (!pending && effects.commandClass) runCommandClass(site, effects.commandClass, command);
  const isDecoration = isDecorator || (pending && hasFunction);
  if (isDecoration) return effects.givesCommand && commandApi ? plainCommand(site, commandApi) : argumentAt(args, 0);

  let result = (commandApi ?? resultOf(site, api, effects))?.only ?? UNKNOWN;
  if (effects.role && !hasFunction && !frame.program.semantics.hasUndefined) {
    const made = commandApi ?? (api ?? frame.program.apis.named("?")).result(true);
    const key = `${frame.index} registers ${made.id}`;
    const registrar = frame.activation.made(key, () => made.withIdentity({ command, registers: effects })).only;
    result = api ? registrar : union(result, registrar);
  }
  if (effects.dispatches) result = union(result, frame.program.apis.parsedArguments.only);
  if (api?.isComputed && RETRIEVER.test(api.name)) result = union(result, UNKNOWN);
  return union(isFromRequest(given) || effects.bringsRequest ? union(result, REQUEST_DATA) : result, returned);
}

/** `click.option("--path")(command)`, which is how Python spells a decorator without `@`. */
function isAppliedByHand({ frame, args }: CallSite, api: Api | undefined): boolean {
  return !!api?.isResult && frame.program.semantics.passesSelf && args.positional.length === 1 && !args.named;
}

/** Says whether the call returns. */
function noteEffects(site: CallSite, api: Api | undefined, effects: Effects): boolean {
  const { frame, args, name } = site;
  const { serves, servesHttp, listens, dispatches, writes, spawns, runsScript, redirects, loads, exits } = effects;
  if (api) noteStdinUse(site, api);
  if (loads) loadMatching(frame, loads, frame.file);
  if (effects.lifespan) handOver(frame, valuesAt(frame, args, effects.lifespan), { role: "lifespan" });
  if (serves) noteStart(site, api, serves);
  if (servesHttp) frame.note({ kind: "http" });
  if (listens) frame.solver.isListening = true;
  if (listens) frame.note({ kind: "listen" });
  if (dispatches)
    frame.note({ kind: "dispatch", command: api?.identity?.command, keepsErrors: effects.keepsErrors }, api?.id);
  if (dispatches && api?.identity?.command) api.identity.command.isDispatched = true;
  if (spawns) noteSpawn(site, effects);
  if (runsScript) frame.note({ kind: "script", scripts: pathPatternsOf(frame, argumentAt(args, 0)) });
  if (redirects) noteRedirect(frame, redirects.channels, redirects.to && valuesAt(frame, args, redirects.to));
  if (effects.captures) frame.note({ kind: "capture", channels: effects.captures });
  if (effects.restores) frame.note({ kind: "restore", channels: effects.restores }, effects.restores.join());
  if (EMIT_METHOD.test(name)) frame.note({ kind: "emit" });
  if (LOG_METHOD.test(name) && !api?.is("stdout") && !api?.is("stderr")) frame.note({ kind: "log" });

  const written = writes && argumentAt(args, writes.dataAt ?? 0);
  if (written && !(writes.isRaw && isHarmless(written))) {
    const isText = written.some(isPlainText);
    const isRelayed =
      !isText && (writes.isRaw ?? writes.to) && RELAY_FUNCTION.test(frame.activation.routine.code.name ?? "");
    for (const stream of isRelayed ? [] : writes.to ? passing(frame, args, writes.to) : [api]) {
      const origin = stream?.kind === "api" ? stream.origin : undefined;
      frame.note({ kind: "write", origin, stoppedBy: writes.stoppedBy, isText }, `${stream?.id} ${isText}`);
    }
  }
  if (!exits) return true;
  const code = args.named?.get("code") ?? argumentAt(args, 0);
  const isClean =
    exits === "by-code" && code.some((value) => (value.kind === "literal" ? !value.value : !isPlainText(value)));
  frame.note({ kind: "exit", isClean }, String(isClean));
  frame.activation.mayExit = true;
  return false;
}

/** It may be a message, or is the empty string with which a stream is flushed. */
function isHarmless(written: Values): boolean {
  return written === literal("") || written.some((value) => value.kind === "api" && value.is("json"));
}

function giveArguments(
  site: CallSite,
  api: Api | undefined,
  effects: Effects,
  given: Values,
  command?: Command,
): Values {
  const { frame, name } = site;
  const { role, opens, bringsRequest } = effects;
  if (given.length === 0 || (!role && (effects.writes || LOG_METHOD.test(name)))) return NONE;
  const isKept = !role && site.receiver !== undefined && (BUILT_IN_METHOD.test(name) || EMIT_METHOD.test(name));
  if (!api && !role && !isKept) {
    // Unknown code may change the options that it is given.
    for (const value of given) if (value.kind === "object" && value.shape === "record") frame.add(value.rest, DATA);
  }
  if (role !== "command") lose(frame, given);
  const returned = handOver(frame, given, { role, opens: isKept ? false : opens, bringsRequest, command });
  if (effects.mayAnswer && !frame.solver.plan) handOver(frame, given, { role: "answer", opens: true });
  return role === "now" ? returned : NONE;
}

/** The command that the call makes or is about. */
export function commandOf(
  { frame, args }: CallSite,
  api: Api | undefined,
  { command: relation, gives }: Effects,
): Api | undefined {
  if (!api || !relation) return undefined;
  const receiver = api.identity?.command;
  if (relation === "new" || relation === "child") {
    const made = gives === undefined ? api.result(true) : frame.program.apis.named(gives);
    const make = (): Api => made.withIdentity({ command: createCommand(relation === "child" ? receiver : undefined) });
    return frame.activation.made(`${frame.index} command ${api.id}`, make);
  }
  if (relation === "adopt" && receiver) for (const child of allOf(args)) commandIn(child)?.parents.add(receiver);
  return api.owner?.isResult ? api.owner : frame.program.apis.named(gives ?? api.result().path);
}

/** The command, now that it has its function. */
function plainCommand({ frame }: CallSite, api: Api): Values {
  return frame.activation.made(`${frame.index} plain ${api.id}`, () =>
    api.withIdentity({ command: api.identity?.command }),
  ).only;
}

function resultOf(
  { frame, args }: CallSite,
  api: Api | undefined,
  { gives, keepsArguments, isTraced }: Effects,
): Api | undefined {
  const result = gives === undefined ? api?.result() : frame.program.apis.named(gives);
  if (isTraced) return result?.mentionedAt(frame.site);
  if (!result || !keepsArguments) return result;
  const made = frame.activation.made(`${frame.index} keeps ${result.id}`, () =>
    result.withIdentity({ arguments: args }),
  );
  Object.assign(made.identity?.arguments ?? {}, args);
  return made;
}
