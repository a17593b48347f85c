/** Assigns to a member of any value. */
import { CALLED_PROPERTY, PROPERTY_ROLES } from "../catalog/names.js";
import { type Expression, type Instruction, SETTER_PREFIX } from "../ir/ir.js";
import type { Api } from "./apis.js";
import { argumentsOf } from "./arguments.js";
import { instancesOf } from "./classes.js";
import { isJumble, noteKeys } from "./containers.js";
import { handOver, lose } from "./escapes.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import type { Obj } from "./heap.js";
import { invoke } from "./invoke.js";
import { definitionOf, embeddedIn, GLOBAL_OBJECT, membersOf } from "./members.js";
import { noteAssignment } from "./redirects.js";
import { noteSwitch } from "./switches.js";
import { ABSENT, UNKNOWN, type Value, type Values, wordsOf } from "./values.js";
import { union, where } from "./sets.js";

/** With more possible keys than this, the key counts as unknown. */
const MAX_KEYS = 12;

export function store(frame: Frame, instruction: Extract<Instruction, { kind: "store" }>): undefined {
  const [objects, keys] = [evaluate(frame, instruction.object), evaluate(frame, instruction.key)];
  const values = evaluate(frame, instruction.value);
  if (!instruction.isDefinition) return void storeKey(frame, objects, keys, values, instruction.value);
  const [name = ""] = wordsOf(keys) ?? [];
  for (const type of objects) if (type.kind === "object") setField(frame, type, name, values, true, false);
}

/** `source` is the expression for the values, whose name may say what they are. */
export function storeKey(
  frame: Frame,
  objects: Values,
  keys: Values,
  values: Values,
  source?: Expression,
  isSure = true,
): void {
  const words = wordsOf(keys);
  const targets = objects.filter((object) => object.kind !== "literal");
  if (!words && isJumble(targets)) return lose(frame, values);
  const isOnly = isSure && targets.length === 1 && words?.length === 1;
  for (const target of targets) {
    if (!words && target.kind === "object" && target.shape === "dictionary") noteKeys(frame, target, keys);
    const names = words && (words.length <= MAX_KEYS || target.kind === "api") ? words : [undefined];
    for (const name of names) storeMember(frame, target, name, values, isOnly, source);
  }
}

function storeMember(
  frame: Frame,
  target: Value,
  name: string | undefined,
  values: Values,
  isOnly: boolean,
  source: Expression | undefined,
): void {
  switch (target.kind) {
    case "object":
      return storeOnObject(frame, target, name, values, isOnly);
    case "closure":
      if (name === "prototype")
        return frame.add(
          membersOf(target).parents,
          where(values, ({ kind }) => kind !== "literal"),
        );
      return storeOnObject(frame, membersOf(target), name, values, isOnly);
    case "typed":
      for (const instance of instancesOf(frame, target)) storeMember(frame, instance, name, values, false, source);
      return;
    case "api":
      return storeOnApi(frame, target, name, values, source);
    default:
      return storeOutOfSight(frame, name, values);
  }
}

function storeOnObject(frame: Frame, object: Obj, name: string | undefined, values: Values, isOnly: boolean): void {
  if (object.isLost) lose(frame, values);
  if (name === undefined)
    return frame.add(object.rest, object.shape === "instance" ? reflected(frame, values) : values);
  const exported = object.top?.routine.file.module?.exports.get(name);
  if (object.top && exported && "slot" in exported) return frame.assignFromOutside(object.top, exported.slot, values);

  const hasSetters = object.shape === "instance" || object.shape === "record";
  const setters = hasSetters ? definitionOf(frame, object, SETTER_PREFIX + name) : [];
  for (const setter of setters)
    if (setter.kind === "closure") invoke(frame, setter.boundTo(object), argumentsOf(values), { isOneOfAll: true });
  if (setters.length > 0) return;

  // The field may be that of an embedded object, whose own methods read it there.
  for (const inner of embeddedIn(frame, object))
    if (inner.kind === "object" && inner.shape === "instance") setField(frame, inner, name, values, false, false);

  const isFresh = object.isUnderConstruction || object.creator === frame.activation;
  const isSingle = (object.creator?.callers ?? 0) <= 1;
  const isSure = isOnly && (isFresh ? frame.isOnEveryCall : frame.isCertain && isSingle);
  // A helper may be called on only some of its constructor's paths.
  const isOwnCode = object.creator === frame.activation || frame.activation.isConstructor || frame.isCertain;
  setField(frame, object, name, values, isSure, isSure && isOwnCode && !object.isShared);
  // A library may call what is put on an object of its own class, as a transport calls its `onclose`.
  if (object.shape === "instance" && /^on[a-z]+$/.test(name)) storeOutOfSight(frame, name, values);
}

/**
 * What `setattr(self, key, value)` leaves in every field. Code like that fills objects from settings, so to follow the
 * objects that it stores would mix them all.
 */
function reflected(frame: Frame, values: Values): Values {
  const kept = where(values, ({ kind }) => kind !== "object" && kind !== "typed");
  if (kept === values) return values;
  lose(frame, values);
  return union(kept, UNKNOWN);
}

/** A field that is not `surelySet` may also still be absent. */
export function setField(
  frame: Frame,
  object: Obj,
  name: string,
  values: Values,
  isSurelySet: boolean,
  replaces: boolean,
): void {
  const cell = object.field(name);
  const isNew = cell.values.length === 0;
  frame.assign(cell, isNew && !isSurelySet ? union(values, ABSENT.only) : values, replaces);
}

function storeOnApi(
  frame: Frame,
  api: Api,
  name: string | undefined,
  values: Values,
  source: Expression | undefined,
): void {
  const { solver } = frame;
  if (noteAssignment(frame, api, name, values, source))
    return void handOver(
      frame,
      where(values, ({ kind }) => kind !== "api"),
      { role: "event" },
    );
  if (name === undefined) return storeOutOfSight(frame, name, values);
  if (api.path === GLOBAL_OBJECT) return setField(frame, solver.globals, name, values, true, false);
  if (!api.is("environment")) return storeOutOfSight(frame, name, values);
  noteSwitch(frame, name, values);
  frame.assign(solver.environment(api.member(name)), values, frame.isCertain);
}

/** A function that is put on a library's object is a listener, as in `transport.onclose = ...`. */
function storeOutOfSight(frame: Frame, name: string | undefined, values: Values): void {
  const ours = values.filter(
    (value) => value.kind === "object" || value.kind === "closure" || (value.kind === "api" && value.origin),
  );
  if (ours.length === 0) return;
  if (name !== undefined) frame.solver.foreignFields.add(name);
  const role = PROPERTY_ROLES.find(([pattern]) => pattern.test(name ?? ""))?.[1];
  const hasMethods = (value: Value): boolean => value.kind === "object" && /^(?:instance|record)$/.test(value.shape);
  const isKept = !role && name !== undefined && !CALLED_PROPERTY.test(name) && ours.every(hasMethods);
  if (isKept) lose(frame, ours);
  else handOver(frame, ours, { role, bringsRequest: name === "onmessage" });
}
