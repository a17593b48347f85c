/** What becomes of the project's functions and objects in code that the analysis does not see. */
import { type Effects, needsServing } from "../catalog/behaviour.js";
import { HOOK_METHOD, LOG_METHOD } from "../catalog/names.js";
import { CALL } from "../ir/ir.js";
import type { Guess } from "./activation.js";
import { noteHandedApi } from "./anchors.js";
import type { Command } from "./apis.js";
import { argumentsFrom } from "./arguments.js";
import { instancesOf, makeOutOfSight, methodsOf } from "./classes.js";
import { entriesOf } from "./containers.js";
import type { Frame } from "./frame.js";
import type { Obj } from "./heap.js";
import { invoke } from "./invoke.js";
import { definitionOf, lineageOf, objectMember } from "./members.js";
import { isClosure, NONE, REQUEST, UNKNOWN, type Value, type Values } from "./values.js";
import { union, unionOf } from "./sets.js";

export interface Handover extends Pick<Effects, "role" | "opens" | "bringsRequest"> {
  command?: Command;
  guess?: Guess;
}

/** How deep in an option object a library is taken to look for functions. */
const MAX_DEPTH = 3;

/** In a large program, an object that is handed out again and again is searched only the first few times. */
const MAX_ESCAPES = 6;

const PUBLIC_NAME = /^[a-z]/;

/** A library is given the values. Gives what the functions among them return, where that can be used. */
export function handOver(frame: Frame, values: Values, how: Handover): Values {
  if (values.every(isInert)) return NONE;
  if (how.role === "never" || (needsServing(how.role) && !frame.solver.entersHandlers)) return NONE;
  // What escapes once in a function need not be searched again at each of its calls.
  const seen = how.role === undefined && how.opens === undefined ? (frame.escaped ??= new Set()) : new Set<Obj>();
  const { hasFunctionalInterfaces } = frame.program.semantics;

  function visit(value: Value, depth: number): Values {
    if (value.kind === "closure") return runAs(frame, value, depth > 0 && how.role === "now" ? {} : how);
    if (value.kind === "api") {
      noteHandedApi(frame, value);
      const actions = how.role === "now" ? value.identity?.command?.actions : undefined;
      return unionOf(actions ?? NONE, (action) => visit(action, depth));
    }
    if (value.kind === "typed" && hasFunctionalInterfaces)
      return unionOf(instancesOf(frame, value), (instance) => visit(instance, depth));
    if (value.kind !== "object" || depth > (frame.grain.isFine || how.role ? MAX_DEPTH : 1) || seen.has(value))
      return NONE;
    seen.add(value);
    // A command's definition does not come back, so `statement.run()` is never its `run`.
    if (how.role !== "command" || value.shape !== "record") lose(frame, value.only);
    if (!frame.grain.isFine && how.role === undefined && ++value.escapes > MAX_ESCAPES) return NONE;
    // A `Runnable` is a function like any other.
    const isFunction = hasFunctionalInterfaces && value.shape === "instance";
    const isOpen = isFunction || (how.opens ?? (how.role === undefined || value.creator === frame.activation));
    for (const part of isOpen ? partsOf(frame, value, how) : NONE) visit(part, depth + 1);
    return NONE;
  }
  return unionOf(values, (value) => visit(value, 0));
}

function isInert(value: Value): boolean {
  return value.kind === "literal" || value.kind === "unknown" || value.kind === "pattern" || value.kind === "flag";
}

/** What a library may call or look into. */
function partsOf(frame: Frame, object: Obj, { role, opens, guess }: Handover): Values {
  switch (object.shape) {
    case "class":
      return (opens ?? role === undefined)
        ? makeOutOfSight(frame, object, { guess: role ? guess : "escape", isOneOfAll: true })
        : NONE;
    case "instance": {
      // Where methods are called through declared types, a library knows only its own: those are in `Catalog.driven`.
      if (frame.program.semantics.hasFunctionalInterfaces)
        return definitionOf(frame, object, CALL).length > 0 ? objectMember(frame, object, CALL) : NONE;
      // What a command-line library calls on a command is in the catalog.
      if (isCommand(object)) return NONE;
      const sought = [
        HOOK_METHOD,
        ...(role === undefined ? [LOG_METHOD] : []),
        ...(role === "command" && frame.program.semantics.passesSelf ? [PUBLIC_NAME] : []),
      ];
      const names = methodsOf(frame, lineageOf(frame, object), sought).flatMap(([name]) =>
        sought.some((pattern) => pattern.test(name)) ? name : [],
      );
      const all = definitionOf(frame, object, CALL).length > 0 ? [...names, CALL] : names;
      return unionOf(all, (name) => objectMember(frame, object, name));
    }
    case "module":
      return opens ? unionOf(entriesOf(frame, object), ([, values]) => values) : NONE;
    default: {
      frame.read(object.growth);
      if (object.holds === "data") return NONE;
      const fields = unionOf(entriesOf(frame, object), ([name, values]) =>
        object.shape === "record" && values.some(isClosure) ? objectMember(frame, object, name) : values,
      );
      return union(fields, frame.read(object.rest));
    }
  }
}

function isCommand({ asCommand, parents }: Obj): boolean {
  const [type] = parents.values;
  return !!asCommand || (type?.kind === "object" && !!type.type?.driven?.some(([, , { role }]) => role === "command"));
}

function runAs(
  frame: Frame,
  closure: Value & { kind: "closure" },
  { role, bringsRequest, command, guess }: Handover,
): Values {
  if (role === "never") return NONE;
  const isCommandLine = role === "command" || role === "hook";
  const given =
    role === "request" || role === "route" || bringsRequest
      ? REQUEST
      : isCommandLine
        ? frame.program.apis.parsedArguments.only
        : UNKNOWN;
  if (command) command.actions = union(command.actions, closure.only);
  const how = { role: role ?? "event", guess: role ? guess : "escape", isOneOfAll: true, command } as const;
  return invoke(frame, closure, argumentsFrom(given), how) ?? NONE;
}

/** A library gets what its callback returns. It may run a function, and keeps an object. */
export function giveAway(frame: Frame, values: Values): void {
  for (const value of values) if (value.kind === "closure") runAs(frame, value, {});
  lose(frame, values);
}

function isInSight(value: Value): boolean {
  return value.kind === "object" && !value.isLost;
}

/** From now on an unknown value may be one of these objects, or one that they hold. */
export function lose(frame: Frame, values: Values): void {
  const { solver } = frame;
  solver.hooks?.noteHandedOut?.(values);
  if (!values.some(isInSight)) return;
  const pending = values.filter(isInSight);
  for (const object of pending) {
    if (object.kind !== "object" || object.isLost || object.top) continue;
    object.isLost = true;
    solver.work += object.fields.size;
    const holders = new Set([object]);
    for (const holder of holders) {
      for (const parent of holder.parents.values) if (parent.kind === "object") holders.add(parent);
      const hasMethods = holder.shape !== "list" && holder.shape !== "dictionary";
      for (const [name, { values: held }] of holder.fields) {
        if (hasMethods && held.some(isClosure)) frame.add(solver.lostWith(name), object.only);
        if (holder === object) for (const value of held) if (isInSight(value)) pending.push(value);
      }
    }
    for (const value of object.rest.values) if (value.kind === "object") pending.push(value);
  }
}
