/** Reads a member of any value. */
import { SAME_MEMBER } from "../catalog/collections.js";
import { EMBEDDED, MISSING_MEMBER } from "../ir/ir.js";
import { closure } from "../util/collections.js";
import type { Api } from "./apis.js";
import { argumentsOf } from "./arguments.js";
import { instancesOf } from "./classes.js";
import type { Frame } from "./frame.js";
import { Obj } from "./heap.js";
import { invoke } from "./invoke.js";
import { exportOf, globalNamed, submoduleOf } from "./modules.js";
import {
  type Closure,
  DATA,
  flag,
  isClosure,
  literal,
  NONE,
  UNDEFINED,
  UNKNOWN,
  type Value,
  type Values,
  wordsOf,
} from "./values.js";
import { ifSet, isSurelySet, union, unionOf, unionOfAll } from "./sets.js";

export const GLOBAL_OBJECT = "globalThis";

export function memberOf(frame: Frame, value: Value, name: string): Values {
  switch (value.kind) {
    case "object":
      return value.shape === "list" || value.shape === "dictionary"
        ? containerMember(frame, value, name)
        : objectMember(frame, value, name);
    case "api":
      return apiMember(frame, value, name);
    case "closure": {
      if (name === "prototype") return membersOf(value).only;
      const own = value.base.members ? ifSet(ownField(frame, value.base.members, name)) : NONE;
      return own.length > 0 ? own : UNKNOWN;
    }
    case "typed":
      return membersIn(frame, instancesOf(frame, value), name);
    case "literal":
      // `options?.quiet`. Without the `?` it would throw, and that path gives nothing.
      if (value.value == null) return frame.program.semantics.hasUndefined ? UNDEFINED : NONE;
      if (value.value === "" && name === "length") return literal(0);
      return SAME_MEMBER.test(name) ? value.only : DATA;
    case "pattern":
      return SAME_MEMBER.test(name) ? value.only : DATA;
    case "unknown":
      return value.truth === undefined ? value.only : value.truth ? DATA : UNDEFINED;
    case "flag":
      return UNKNOWN;
  }
}

export function membersIn(frame: Frame, objects: Values, name: string): Values {
  if (objects.length === 1) return memberOf(frame, objects[0] as Value, name);
  const members: Values[] = [];
  for (const object of objects) members.push(memberOf(frame, object, name));
  return unionOfAll(members);
}

/** What is put on a function, or on its prototype, is kept as a class keeps it. */
export function membersOf({ base }: Closure): Obj {
  return (base.members ??= new Obj("class", base.scope, base.routine));
}

/** What the object itself holds under the name. `ABSENT` is among that if the field may not be set. */
export function ownField(frame: Frame, object: Obj, name: string): Values {
  return object.top ? exportOf(frame, object, name) : frame.read(object.field(name));
}

/** `holder` is where the search starts, which for `super.name` is a base. */
export function objectMember(frame: Frame, object: Obj, name: string, holder: Obj = object): Values {
  const found = lookUp(frame, object, holder, name);
  const set = ifSet(found);
  const isMethod = object.shape === "instance" && found.length === 1 && found[0]?.kind === "closure";
  const stored = isMethod || object.shape === "class" || object.shape === "module" ? NONE : frame.read(object.rest);
  if (set === found && found.length > 0) return union(found, stored);

  const promoted = embeds(object) ? promotedMember(frame, object, name) : NONE;
  if (promoted.length > 0) return union(union(set, stored), union(promoted, found.length > 0 ? UNDEFINED : NONE));

  const { hasUndefined, hasSubmodules } = frame.program.semantics;
  const missing = set.length === 0 ? missingMember(frame, object, name, hasSubmodules) : NONE;
  if (missing.length > 0) return missing;
  const absent = hasUndefined && (object.shape !== "module" || !object.top?.routine.file.module?.exports.size);
  return union(union(set, stored), absent ? UNDEFINED : set.length > 0 ? NONE : UNKNOWN);
}

function embeds(value: Value): value is Obj {
  return value.kind === "object" && value.shape === "instance" && value.parents.values.some(hasEmbedded);
}

function hasEmbedded(type: Value): boolean {
  return type.kind === "object" && type.fields.has(EMBEDDED);
}

function promotedMember(frame: Frame, object: Obj, name: string): Values {
  return unionOf(embeddedIn(frame, object), (inner) => {
    if (inner.kind === "object") return ifSet(lookUp(frame, inner, inner, name));
    return inner.kind === "literal" ? NONE : memberOf(frame, inner, name);
  });
}

/** What the object's embedded fields hold, and theirs in turn. */
export function embeddedIn(frame: Frame, object: Obj): Values {
  if (!embeds(object)) return NONE;
  const heldBy = (outer: Value): Values =>
    unionOf((embeds(outer) && wordsOf(definitionOf(frame, outer, EMBEDDED))) || [], (field) =>
      unionOf(ifSet(lookUp(frame, outer as Obj, outer as Obj, field)), (value) =>
        value.kind === "typed" ? instancesOf(frame, value) : value.only,
      ),
    );
  return [...closure(heldBy(object), heldBy)];
}

/** The member as the project's own classes define it, with nothing called or bound. */
export function definitionOf(frame: Frame, holder: Obj, name: string, seen?: Set<Obj>): Values {
  const own = ifSet(ownField(frame, holder, name));
  if (own.length > 0) return own;
  const parents = parentsOf(frame, holder);
  seen = visiting(holder, seen);
  for (const parent of parents) {
    const inherited = parent.kind === "object" && !seen?.has(parent) ? definitionOf(frame, parent, name, seen) : NONE;
    if (inherited.length > 0) return inherited;
  }
  return NONE;
}

/** The class and its bases, nearest first. Those of libraries and unknown ones are among them. */
export function lineageOf(frame: Frame, start: Obj): Value[] {
  const lineage = new Set<Value>([start]);
  for (const each of lineage)
    if (each.kind === "object") for (const parent of frame.read(each.parents)) lineage.add(parent);
  return [...lineage];
}

function lookUp(frame: Frame, receiver: Obj, holder: Obj, name: string, seen?: Set<Obj>): Values {
  const own = accessedAll(frame, ownField(frame, holder, name), receiver, holder);
  if (isSurelySet(own)) return own;

  const parents = parentsOf(frame, holder);
  if (parents.length === 0) return own;
  let passed: Values[] | undefined;
  seen = visiting(holder, seen);
  for (const [index, parent] of parents.entries()) {
    if (parent.kind !== "object" || seen?.has(parent)) continue;
    const inherited = lookUp(frame, receiver, parent, name, seen);
    if (inherited.some(isInProject)) return union(ifSet(own), inherited);
    if (inherited.length > 0) (passed ??= [])[index] = inherited;
  }
  // A field that the project sets on a library's subclass is not also the library's.
  if (own.length > 0 && receiver.shape === "instance") return own;
  const isMade = holder.shape === "class" && receiver.shape === "instance";
  let foreign = NONE;
  for (const [index, parent] of parents.entries()) {
    const base = isMade && parent.kind === "api" ? (receiver.asCommand ?? parent.result(true)) : parent;
    foreign = union(foreign, base.kind === "object" ? (passed?.[index] ?? NONE) : memberOf(frame, base, name));
  }
  return foreign.length > 0 ? union(ifSet(own), foreign) : own;
}

function isInProject(value: Value): boolean {
  return value.kind !== "api" && value.kind !== "unknown";
}

/** An instance has its class from the start, so nobody need hear of a change. */
function parentsOf(frame: Frame, { shape, parents }: Obj): Values {
  return shape === "instance" && parents.values.length > 0 ? parents.values : frame.read(parents);
}

/** Bases may form a cycle. Most lookups end at the first class, and need no record of where they have been. */
function visiting(holder: Obj, seen: Set<Obj> | undefined): Set<Obj> | undefined {
  return holder.shape === "class" && holder.parents.values.length > 0 ? (seen ?? new Set<Obj>()).add(holder) : seen;
}

function accessedAll(frame: Frame, values: Values, receiver: Obj, holder: Obj): Values {
  const first = values[0];
  if (values.length < 2) return first?.kind === "closure" ? accessed(frame, first, receiver, holder) : values;
  if (!values.some(isClosure)) return values;
  const sets: Values[] = [];
  for (const value of values) sets.push(isClosure(value) ? accessed(frame, value, receiver, holder) : value.only);
  return unionOfAll(sets);
}

/** Reading a function from an object binds it, or calls it if it is a getter. */
function accessed(frame: Frame, value: Closure, receiver: Obj, holder: Obj): Values {
  if (value.access === "static") return value.only;
  const { passesSelf } = frame.program.semantics;
  // A compiler passes exports on as getters.
  if (holder.shape === "module" && (passesSelf || value.access !== "getter")) return value.only;
  if (passesSelf && holder.shape !== "class") return value.only;
  if (value.access === "class")
    return boundToEach(value, receiver.shape === "class" ? receiver.only : frame.read(receiver.parents));
  if (passesSelf && receiver.shape === "class") return value.only;
  if (value.access === "getter")
    return invoke(frame, value.boundTo(receiver), argumentsOf(), { isOneOfAll: true }) ?? UNKNOWN;
  return passesSelf || value.routine.code.parameters[0]?.kind === "this" ? value.boundTo(receiver).only : value.only;
}

/** Kept out of its hot caller, where the closure would cost every call an allocation. */
function boundToEach(method: Closure, types: Values): Values {
  return unionOf(types, (type) => method.boundTo(type).only);
}

function missingMember(frame: Frame, object: Obj, name: string, hasSubmodules: boolean): Values {
  const submodule = object.top && hasSubmodules ? submoduleOf(frame, object.top, name) : NONE;
  if (submodule.length > 0 || name.startsWith("<") || name.startsWith("__")) return submodule;
  if (object.shape === "instance" && name === "constructor") return frame.read(object.parents);
  if (object.shape === "class" && name === "prototype") return object.only;
  if (object.shape === "class" && name === "name") return DATA;
  const handlers = object.shape === "class" ? NONE : definitionOf(frame, object, MISSING_MEMBER);
  return unionOf(handlers.filter(isClosure), (handler) => {
    const bound = object.shape === "instance" ? handler.boundTo(object) : handler;
    return invoke(frame, bound, argumentsOf(literal(name)), { isOneOfAll: true, isLookUp: true }) ?? NONE;
  });
}

/** A list or a dictionary has only the members that were put on it. */
function containerMember(frame: Frame, container: Obj, name: string): Values {
  const own = container.shape === "list" && name !== "length" ? ifSet(frame.read(container.field(name))) : NONE;
  return own.length > 0 ? own : DATA;
}

export function apiMember(frame: Frame, api: Api, name: string): Values {
  const { solver, program } = frame;
  if (api.path === GLOBAL_OBJECT) return globalNamed(frame, name);
  if (api.input && SAME_MEMBER.test(name)) return api.only;
  const member = api.member(name);
  if (program.semantics.hasSubmodules && !api.input && !api.isComputed) {
    // A package with no file of its own is known only by the modules in it.
    const submodule = submoduleOf(frame, member.path, name);
    if (submodule.length > 0) return submodule;
  }
  if (api.input === "environment" && api.is("environment")) return solver.variableIn(frame, member);
  if (solver.hooks?.isAbsent?.(member)) return UNDEFINED;
  if (member.is("terminal")) return flag("terminal");
  return solver.foreignFields.has(name) ? union(member.only, UNKNOWN) : member.only;
}
