/**
 * Chooses the object that a place in the code makes. The first few contexts of a function each make one of their own. The
 * others share one, or each object would be a context that makes more. Those that are given different functions stay
 * apart, as when a helper defines every command.
 */
import { memo } from "../util/collections.js";
import type { Frame } from "./frame.js";
import { Obj, type Shape } from "./heap.js";
import { isCode } from "./sets.js";
import { isClosure, NONE, type Value, type Values } from "./values.js";

/** The objects of one place or class, by a hash of the functions that they were given. */
export type Allocations = Map<number, Obj[]>;

const [MAX_OBJECTS, MAX_INSTANCES] = [3, 6];
/** How much of `wrap(wrap(action))` or `{ hooks: { action } }` is looked at. */
const MAX_PARTS = 12;

export function allocate(frame: Frame, key: unknown, shape: Shape, source: object): Obj {
  const { activation, solver, grain } = frame;
  return activation.made(key, () => {
    // Most functions run in one context, and need no count.
    const isFirst = grain.isFine && solver.activations.get(activation.routine)?.[0] === activation;
    if (isFirst || activation.routine.isTopLevel) return new Obj(shape, activation, source);
    const sites = memo(solver.allocations, activation.routine, () => new Map<unknown, Allocations>());
    const made = memo(sites, key, (): Allocations => new Map());
    const hash = (frame.codeGiven ??= hashOfCode(activation.arguments.flat()));
    return oneOf(frame, made, hash, grain.isFine ? MAX_OBJECTS - 1 : 1, shape, source);
  });
}

/** One limit holds for all the places that make objects of the class, but for those that must be kept apart. */
export function instantiate(frame: Frame, type: Obj, given: Values, isApart: boolean): Obj {
  const { activation, solver, index } = frame;
  return activation.made(`${index} new ${type.id}`, () => {
    if (isApart || activation.routine.isTopLevel) return new Obj("instance", activation, type.source);
    const { isFine } = solver.grainIn(type.creator?.routine ?? activation.routine);
    const made = memo(solver.instances, type, (): Allocations => new Map());
    const hash = hashOfCode(isFine ? given : given.filter(isClosure));
    return oneOf(frame, made, hash, !isFine ? 1 : solver.plan ? MAX_INSTANCES : MAX_OBJECTS, "instance", type.source);
  });
}

function oneOf(frame: Frame, made: Allocations, hash: number, limit: number, shape: Shape, source: object): Obj {
  const alike = made.get(hash) ?? memo(made, made.size < frame.grain.objects ? hash : 0, () => []);
  if (alike.length < limit) alike.push(new Obj(shape, frame.activation, source));
  else (alike.at(-1) as Obj).isShared = true;
  return alike.at(-1) as Obj;
}

/** It is the same for one function in any context, unless that function wraps another. */
function hashOfCode(values: Values): number {
  if (!values.some(isCode)) return 0;
  const parts = values.filter(isCode).slice(0, MAX_PARTS);
  let sum = 0;
  for (const part of parts) {
    const mark = markOf(part);
    sum = (sum + Math.imul(mark, Math.imul(mark, 0x9e3779b1) | 1)) | 0;
    if (parts.length < MAX_PARTS)
      parts.push(
        ...innerOf(part)
          .filter(isCode)
          .slice(0, MAX_PARTS - parts.length),
      );
  }
  return sum;
}

/** Nearly every method has an object of a class, and it is the same for many calls. */
function markOf(value: Value): number {
  if (value.kind === "closure") return value.routine.id;
  return value.kind !== "object" || value.type || value.top ? value.id : 0;
}

function innerOf(value: Value): Values {
  if (value.kind === "closure") return value.scope.arguments.flat();
  if (value.kind !== "object" || value.shape === "instance" || value.type || value.top) return NONE;
  return [...value.fields.values(), value.rest].flatMap(({ values }) => values);
}
