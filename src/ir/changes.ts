/** Compares a module with what an edit has made of it, and finds the instructions that differ. */
import { isDeepStrictEqual } from "node:util";
import type { Code, Export, Instruction, Module, Variable } from "./ir.js";
import { FunctionPairs, Pairs, Variables } from "./pairs.js";
import type { Point } from "./positions.js";

/** The instructions of a function from `start` up to `end`. */
export interface Passage {
  code: Code;
  start: number;
  end: number;
}

/** One function, which is as it was but for one passage. */
export interface Change {
  /** The function's index in both modules. */
  index: number;
  removed: Passage;
  /** Its variables and temporaries are numbered as they were before the edit. */
  inserted: Passage;
  /** The temporaries and variables that the code around the passages uses, as they were before the edit. */
  isShared(place: number | Variable): boolean;
}

/** How a module differs from what it was. */
export interface ModuleEdit {
  changes: Change[];
  /** The functions that are new. The inserted passages number them after those of the old module. */
  added: Code[];
  dropped: Code[];
  newExports: string[];
  /** Where an instruction stood before. A new one stands where its passage starts, as does all of a new function. */
  pointBefore: (point: Point) => Point;
  /** The index that a function had before. None if it is new. */
  codeBefore: (code: number) => number | undefined;
}

/** The fields that hold the index of an instruction, and those that hold a temporary's slot. */
const INDEXES: ReadonlySet<string> = new Set(["target", "targetEnd", "start", "end", "after"]);
const SLOTS: ReadonlySet<string> = new Set(["slot", "result"]);

/** What only the inserted passage uses gets a slot from here on. */
const FIRST_NEW_SLOT = 2 ** 24;

/** None if an export has changed or gone, or if two passages share a new variable. */
export function editBetween(old: Module, edited: Module): ModuleEdit | undefined {
  const variables = new Variables();
  if (!isDeepStrictEqual(old.reexports, edited.reexports) || !pairExports(old, edited, variables)) return undefined;
  const functions = new FunctionPairs(old.functions, edited.functions);
  // An inner function may be the only user of a variable, so all are paired before any is renumbered.
  const alignments = functions.kept.map(([was, now]) => align(was, now, functions, variables));
  const changes = alignments.flatMap(({ removed, inserted, slots }): Change | [] => {
    if (removed.start === removed.end && inserted.start === inserted.end) return [];
    const slotOf = (slot: number): number => slots.oldOf(slot) ?? FIRST_NEW_SLOT + slot;
    const isShared: Change["isShared"] = (place) =>
      typeof place === "number" ? slots.hasOld(place) : variables.hasOld(place);
    const code = renumbered(inserted.code, { functions, variables, slotOf }) as Code;
    return { index: old.functions.indexOf(removed.code), removed, inserted: { ...inserted, code }, isShared };
  });
  const added = renumbered(functions.added, { functions, variables, slotOf: (slot) => slot }) as Code[];
  const all = [...old.functions, ...added];
  if (shareNewVariables(changes.map(({ inserted }) => partsBelow(inserted, all)))) return undefined;

  const changesByCode = new Map(changes.map((change) => [change.index, change]));
  const pointBefore = ({ code, index }: Point): Point => {
    const kept = functions.keptAround(code);
    const change = changesByCode.get(kept);
    if (functions.oldOf(code) === undefined) return { code: kept, index: change?.removed.start ?? 0 };
    return { code: kept, index: change ? indexBefore(change, index) : index };
  };
  const newExports = [...edited.exports.keys()].filter((name) => !old.exports.has(name));
  const { dropped } = functions;
  return { changes, added, dropped, newExports, pointBefore, codeBefore: (code) => functions.oldOf(code) };
}

/** A module with no exports is another kind of module, and an export that is passed on may hide another. */
function pairExports(old: Module, edited: Module, variables: Variables): boolean {
  const isKept = ([name, was]: [string, Export]): boolean => {
    const now = edited.exports.get(name);
    return now && "slot" in was && "slot" in now ? variables.addTop(was.slot, now.slot) : isDeepStrictEqual(was, now);
  };
  return (
    (old.exports.size > 0 || edited.exports.size === 0) &&
    [...old.exports].every(isKept) &&
    [...edited.exports].every(([name, now]) => old.exports.has(name) || "slot" in now)
  );
}

/** Each passage is tried by itself, and would not see what another has assigned. */
function shareNewVariables(passages: readonly object[][]): boolean {
  const used = passages.flatMap((parts) => [
    ...new Set(parts.filter((part) => isVariable(part) && part.slot >= FIRST_NEW_SLOT)),
  ]);
  return new Set(used).size < used.length;
}

/** The parts of a passage, and of the functions that it defines at any depth. */
export function partsBelow(passage: Passage, functions: readonly Code[]): Record<string, unknown>[] {
  const parts = partsOf(instructionsOf(passage));
  for (const { kind, code } of parts)
    if (kind === "function") for (const part of partsOf(functions[code as number]?.instructions)) parts.push(part);
  return parts;
}

export function instructionsOf({ code, start, end }: Passage): Instruction[] {
  return code.instructions.slice(start, end);
}

/** All of such a passage runs if its first instruction does. */
export function isStraight(passage: Passage): boolean {
  return instructionsOf(passage).every(({ kind }) => kind === "assign" || kind === "call" || kind === "store");
}

/** The index that an instruction had before the edit. An inserted one stands where its passage starts. */
function indexBefore({ removed, inserted }: Pick<Change, "removed" | "inserted">, index: number): number {
  return index < inserted.end ? Math.min(index, inserted.start) : index - inserted.end + removed.end;
}

interface Alignment extends Pick<Change, "removed" | "inserted"> {
  slots: Pairs<number>;
}

/** What looks the same at both ends is kept, if it also uses the same variables and jumps to the same places. */
function align(old: Code, edited: Code, functions: FunctionPairs, variables: Variables): Alignment {
  const [before, after] = [old.instructions, edited.instructions];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isAlike(before[head], after[head], { functions })) head++;
  while (head + tail < shorter && isAlike(before.at(-1 - tail), after.at(-1 - tail), { functions })) tail++;

  const slots = new Pairs<number>();
  const around = (start: number, kept: number): Alignment => ({
    removed: { code: old, start, end: before.length - kept },
    inserted: { code: edited, start, end: after.length - kept },
    slots,
  });
  const alignment = around(head, tail);
  const { removed, inserted } = alignment;
  // A jump may lead to the passage, or past it if it could lead past the old one.
  const isOutside = (index: number): boolean =>
    index <= head || index > inserted.end || (index === inserted.end && removed.end > head);
  const numbering: Numbering = {
    functions,
    variables,
    slots,
    agrees: (was, index) => isOutside(index) && was === (index === head ? head : indexBefore(alignment, index)),
  };
  const isKept = (instruction: Instruction, index: number): boolean =>
    (head <= index && index < inserted.end) || isAlike(before[indexBefore(alignment, index)], instruction, numbering);
  return after.every(isKept) ? alignment : around(0, 0);
}

/** What it leaves out is passed over. */
interface Numbering {
  functions: FunctionPairs;
  variables?: Variables;
  slots?: Pairs<number>;
  agrees?(oldIndex: number, index: number): boolean;
}

function isAlike(old: unknown, edited: unknown, numbering: Numbering, key = ""): boolean {
  if (typeof old === "number" && typeof edited === "number") {
    if (SLOTS.has(key)) return numbering.slots?.add(old, edited) ?? true;
    if (INDEXES.has(key)) return numbering.agrees?.(old, edited) ?? true;
    if (key === "code") return numbering.functions.oldOf(edited) === old;
    // A temporary's call follows from its slot, and an amount counts only inside a package.
    return key === "call" || key === "amount" || old === edited;
  }
  if (!isObject(old) || !isObject(edited)) return old === edited;
  if (Array.isArray(old) && Array.isArray(edited))
    return old.length === edited.length && old.every((item, index) => isAlike(item, edited[index], numbering));
  if (isVariable(old) && isVariable(edited))
    return old.name === edited.name && old.level === edited.level && (numbering.variables?.add(old, edited) ?? true);
  if (Object.keys(old).length !== Object.keys(edited).length) return false;
  for (const each in old) if (!isAlike(old[each], edited[each], numbering, each)) return false;
  return true;
}

interface Renumbering {
  functions: FunctionPairs;
  variables: Variables;
  slotOf(slot: number): number;
}

function renumbered(part: unknown, how: Renumbering, key = ""): unknown {
  if (typeof part === "number")
    return SLOTS.has(key) ? how.slotOf(part) : key === "code" ? how.functions.numberOf(part) : part;
  if (Array.isArray(part)) return part.map((item) => renumbered(item, how));
  if (!isObject(part)) return part;
  if (isVariable(part)) return how.variables.standInFor(part, FIRST_NEW_SLOT + part.slot);
  return Object.fromEntries(Object.entries(part).map(([name, each]) => [name, renumbered(each, how, name)]));
}

/** The objects in a part of the IR, at any depth. */
export function partsOf(part: unknown): Record<string, unknown>[] {
  return isObject(part) ? [part, ...Object.values(part).flatMap(partsOf)] : [];
}

function isObject(part: unknown): part is Record<string, unknown> {
  return typeof part === "object" && part !== null;
}

export function isVariable(part: object): part is Variable {
  return (part as Partial<Variable>).kind === "variable";
}
