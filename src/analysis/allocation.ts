/**
 * Chooses the object that a place in the code makes. The first few contexts of a function each make one of their own. The
 * others share one, or each object would be a context that makes more. Those that are given different functions stay
 * apart, as when a helper defines every command.
 */
import { memo } from "../util/collections.js";
import type { Frame } from "./frame.js";
import { Obj, type Shape } from "./heap.js";
import { isCode } from "./sets.js";
import type { Value, Values } from "./values.js";

/** The objects of one place or class, by a hash of the functions that they were given. */
export type Allocations = Map<number, Obj[]>;

const [MAX_OBJECTS, MAX_INSTANCES] = [3, 6];
/** How far `wrap(wrap(action))` or `{ hooks: { action } }` is looked into, and how many fields options may have. */
const [MAX_DEPTH, MAX_FIELDS] = [3, 16];

export function allocate(frame: Frame, key: unknown, shape: Shape, source: object): Obj {
  const { activation, solver, grain } = frame;
  return activation.made(key, () => {
    if (activation.routine.isTopLevel) return new Obj(shape, activation, source);
    const sites = memo(solver.allocations, activation.routine, () => new Map<unknown, Allocations>());
    const made = memo(sites, key, (): Allocations => new Map());
    const hash = (frame.codeGiven ??= hashOfCode(activation.arguments.flat()));
    return oneOf(frame, made, hash, grain.isFine ? MAX_OBJECTS : 1, shape, source);
  });
}

/** One limit holds for all the places that make objects of the class. */
export function instantiate(frame: Frame, type: Obj, given: Values): Obj {
  const { activation, solver, index } = frame;
  return activation.made(`${index} new ${type.id}`, () => {
    if (activation.routine.isTopLevel) return new Obj("instance", activation, type.source);
    const { isFine } = solver.grainIn(type.creator?.routine ?? activation.routine);
    const made = memo(solver.instances, type, (): Allocations => new Map());
    const hash = hashOfCode(isFine ? given : given.filter(({ kind }) => kind === "closure"));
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
function hashOfCode(values: Values, depth = 0): number {
  let sum = 0;
  for (const value of depth < MAX_DEPTH ? values : []) {
    const mark = isCode(value) ? markOf(value, depth + 1) : 0;
    sum = (sum + Math.imul(mark, Math.imul(mark, 0x9e3779b1) | 1)) | 0;
  }
  return sum;
}

function markOf(value: Value, depth: number): number {
  if (value.kind === "closure") return value.routine.id + hashOfCode(value.scope.arguments.flat(), depth);
  if (value.kind !== "object" || value.type || value.top) return value.id;
  // Nearly every method has an object of a class, and it is the same for many calls.
  if (value.shape === "instance") return 0;
  if (value.fields.size > MAX_FIELDS) return value.id;
  const held = [...value.fields.values(), value.rest].flatMap(({ values }) => values);
  return hashOfCode(held, depth);
}
