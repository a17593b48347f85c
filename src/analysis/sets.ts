/** Joins sets of values, and keeps them small. */

import type { Obj } from "./heap.js";
import { ABSENT, DATA, NONE, UNKNOWN, type Value, type Values } from "./values.js";

/** Past these sizes a set takes no more plain data. Words get more room, since they may be a table of modules or keys. */
export interface Limits {
  words: number;
  others: number;
}

export const USUAL: Limits = { words: 64, others: 8 };

/** Up to this many values are each searched for. More are told by a stamp, for which every member must be fetched. */
const MAX_SEARCHED = 8;

let lastStamp = 0;

/** Gives `a` itself if `b` adds nothing. What the limits keep out becomes unknown. */
export function union(a: Values, b: Values, limits = USUAL): Values {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  if (b.length > MAX_SEARCHED) return extended(a, b, stamped(a), limits, undefined) ?? a;
  let result = a;
  for (const each of b) {
    if (result.includes(each)) continue;
    const value = blurred(each, result, limits);
    if (value === each || !result.includes(value)) result = result.toSpliced(result.length, 0, value);
  }
  return result;
}

const COARSE: Limits = { words: 3, others: 3 };

/**
 * A union in which any new string, number or flag is unknown, so that a cell settles after few changes. An option that
 * one caller leaves out and another turns off stays off.
 */
export function coarseUnion(a: Values, b: Values): Values {
  if (a.length === 0 || union(a, b) === a) return a.length === 0 ? b : a;
  const [stamp, staysOff] = [stamped(a), a.every(isOff)];
  const kept: Value[] = [];
  for (const value of b) if (value.stamp === stamp || isTelling(value) || (staysOff && isOff(value))) kept.push(value);
  if (kept.length < b.length && !a.includes(UNKNOWN[0] as Value)) kept.push(DATA[0] as Value);
  return union(a, kept, COARSE);
}

/** As opposed to plain data. */
function isTelling(value: Value): boolean {
  if (value.kind === "unknown") return value.mayBeOurs || value.isFromRequest || value === ABSENT;
  if (value.kind === "object" || value.kind === "typed" || isCode(value)) return true;
  return value.kind === "api" && !value.input && (!value.isComputed || !!value.identity?.arguments || value.isObject);
}

function isOff(value: Value): boolean {
  return value === ABSENT || (value.kind === "literal" && (value.value == null || value.value === false));
}

/** The union of what `each` gives for every item, in time that is linear in the result. */
export function unionOf<Item>(items: readonly Item[], each: (item: Item) => Values): Values {
  if (items.length < 3) {
    const first = items.length > 0 ? each(items[0] as Item) : NONE;
    return items.length < 2 ? first : union(first, each(items[1] as Item));
  }
  return unionOfAll(items.map(each));
}

export function unionOfAll(sets: readonly Values[]): Values {
  if (sets.length < 3) return sets.length < 2 ? (sets[0] ?? NONE) : union(sets[0] as Values, sets[1] as Values);
  const first = sets.find(({ length }) => length > 0) ?? NONE;
  let stamp: number | undefined;
  let result: Value[] | undefined;
  for (const set of sets)
    if (set !== first && set.length > 0) result = extended(first, set, (stamp ??= stamped(first)), USUAL, result);
  return result ?? first;
}

function stamped(values: Values): number {
  const stamp = ++lastStamp;
  for (const value of values) value.stamp = stamp;
  return stamp;
}

/** Adds to `result`, which is a copy of `base` from the first value that is new. */
function extended(
  base: Values,
  more: Values,
  stamp: number,
  limits: Limits,
  result: Value[] | undefined,
): Value[] | undefined {
  for (const each of more) {
    if (each.stamp === stamp) continue;
    const value = blurred(each, result ?? base, limits);
    if (value.stamp === stamp) continue;
    value.stamp = stamp;
    (result ??= base.slice()).push(value);
  }
  return result;
}

/** Whether it can run or be written to, or holds something that can. */
export function isCode(value: Value): boolean {
  if (value.kind === "object") return value.holds === "code";
  if (value.kind === "api") return value.origin !== undefined || value.identity?.command !== undefined;
  return value.kind === "closure" || (value.kind === "literal" && value.origin !== undefined);
}

/** What the set takes for the value. Nothing that can run or write is ever left out. */
function blurred(value: Value, set: Values, limits: Limits): Value {
  if (set.length < limits.others) return value;
  const data = DATA[0] as Value;
  switch (value.kind) {
    case "object": {
      // What a top level makes may be a row of a table.
      if (value.holds === "code" || (value.creator?.routine.isTopLevel && set.length < limits.words)) return value;
      const hasMethods = value.shape === "instance" || (value.holds === "instances" && set.length < 3 * limits.others);
      return hasMethods && !hasKinOf(set, value) ? value : data;
    }
    case "literal": {
      if (value.origin || typeof value.value === "boolean" || value.value == null) return value;
      const hasRoom = typeof value.value === "string" && set.length < limits.words;
      return hasRoom && !set.includes(data) && !set.includes(UNKNOWN[0] as Value) ? value : data;
    }
    case "api":
      return isCode(value) || (!value.input && !value.isComputed && set.length < limits.words) ? value : data;
    case "flag":
    case "pattern":
      return data;
    default:
      return value;
  }
}

function hasKinOf(set: Values, { source }: Obj): boolean {
  for (const other of set) if (other.kind === "object" && other.source === source) return true;
  return false;
}

/** What a field holds if it is set. */
export function ifSet(values: Values): Values {
  return values.includes(ABSENT) ? values.filter((value) => value !== ABSENT) : values;
}

/** Whether a field that holds these is set in every run. */
export function isSurelySet(values: Values): boolean {
  return values.length > 0 && !values.includes(ABSENT);
}

/** Whether they have the same members, in the same order. */
export function areSame(a: Values, b: Values): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (const [index, value] of a.entries()) if (value !== b[index]) return false;
  return true;
}

/** Gives `values` itself if all of them pass. */
export function where(values: Values, test: (value: Value) => boolean): Values {
  return values.every(test) ? values : values.filter(test);
}

export function without(values: Values, others: Values): Values {
  return where(values, (value) => !others.includes(value));
}
