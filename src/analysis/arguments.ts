/** The arguments of a call, with its spreads laid out as far as they are known. */
import type { Argument, Parameter } from "../ir/ir.js";
import { allocate } from "./allocation.js";
import { entriesOf, entryOf, itemsOf } from "./containers.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import type { Obj } from "./heap.js";
import { ownField } from "./members.js";
import { isClosure, NONE, UNDEFINED, UNKNOWN, type Values } from "./values.js";
import { isSurelySet, union, unionOf, unionOfAll } from "./sets.js";

export interface Arguments {
  positional: Values[];
  /** Any number of further positional arguments may be these. */
  more: Values;
  named: Map<string, Values> | undefined;
  /** Any other name may be given too, as that member of these. */
  moreNamed: Values;
}

export function argumentsOf(...positional: Values[]): Arguments {
  return { positional, more: NONE, named: undefined, moreNamed: NONE };
}

/** What a library gives to a function: each parameter is a part of these values. */
export function argumentsFrom(values: Values): Arguments {
  return { positional: [], more: values, named: undefined, moreNamed: values };
}

export function allOf({ positional, more, named, moreNamed }: Arguments): Values {
  if (!named && more.length + moreNamed.length === 0) return unionOfAll(positional);
  return unionOfAll([...positional, ...(named?.values() ?? []), more, moreNamed]);
}

export function argumentAt({ positional, more }: Arguments, index: number): Values {
  return positional[index] ?? union(more, UNDEFINED);
}

/** The arguments that follow the positional one at the index. */
export function argumentsAfter(args: Arguments, index: number): Arguments {
  return { ...args, positional: args.positional.slice(index + 1) };
}

/** Gives a lambda that follows the parentheses the name of the parameter that takes it. */
export function withTrailingNamed(args: Arguments, parameters: readonly Parameter[]): Arguments {
  const last = parameters.at(-1);
  const given = last?.isTrailing && !args.named?.has(last.name) ? args.positional.at(-1) : undefined;
  if (!last || !given?.some(isClosure)) return args;
  const named = new Map(args.named).set(last.name, given);
  return { ...args, positional: args.positional.slice(0, -1), named };
}

export function evaluateArguments(frame: Frame, items: readonly Argument[]): Arguments {
  const args = argumentsOf();
  for (const { value, name, spread } of items) {
    const values = evaluate(frame, value);
    if (name !== undefined) (args.named ??= new Map()).set(name, values);
    else if (spread === "named") spreadNamed(frame, args, values);
    else if (spread) spreadPositional(frame, args, values);
    else if (args.more.length > 0) args.more = union(args.more, values);
    else args.positional.push(values);
  }
  return args;
}

export function spreadPositional(frame: Frame, args: Arguments, lists: Values): void {
  const [list] = lists;
  const isExact = lists.length === 1 && list?.kind === "object" && list.shape === "list" && args.more.length === 0;
  if (!isExact || list.length > MAX_POSITIONS) return void (args.more = union(args.more, itemsOf(frame, lists)));
  frame.read(list.growth);
  for (let index = 0; index < list.length; index++) args.positional.push(frame.read(list.field(String(index))));
  args.more = frame.read(list.rest);
}

function spreadNamed(frame: Frame, args: Arguments, sources: Values): void {
  const objects = sources.filter((source) => source.kind === "object");
  for (const name of new Set(objects.flatMap((object) => entriesOf(frame, object).map(([key]) => key)))) {
    const values = unionOf(objects, (object) => {
      const field = ownField(frame, object, name);
      return union(entryOf(frame, object, name), isSurelySet(field) ? NONE : UNDEFINED);
    });
    (args.named ??= new Map()).set(name, values);
  }
  const hidden = unionOf(sources, (source) => {
    if (source.kind !== "object") return source.kind === "literal" ? NONE : source.only;
    return union(frame.read(source.parents), frame.read(source.rest).length > 0 ? UNKNOWN : NONE);
  });
  args.moreNamed = union(args.moreNamed, hidden);
}

/** Positions matter in pairs and in lists of arguments. A longer list is only a collection. */
const MAX_POSITIONS = 12;

export function listOf(frame: Frame, expression: { items: Argument[] }): Obj {
  const list = allocate(frame, expression, "list", expression);
  fill(frame, list, evaluateArguments(frame, expression.items));
  return list;
}

export function fill(frame: Frame, list: Obj, { positional, more }: Pick<Arguments, "positional" | "more">): void {
  const isLong = positional.length > MAX_POSITIONS;
  if (!isLong) {
    for (const [index, values] of positional.entries()) frame.add(list.field(String(index)), values);
    if (positional.length > list.length && list.isWatched) frame.solver.notify(list.growth);
    list.length = Math.max(list.length, positional.length);
  }
  const rest = isLong ? unionOfAll([...positional, more]) : more;
  if (rest.length > 0) frame.add(list.rest, rest);
}
