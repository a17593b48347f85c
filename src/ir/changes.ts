/** Compares a module with what an edit has made of it, and finds the instructions that differ. */
import { isDeepStrictEqual } from "node:util";
import type { Code, Instruction, Module, Variable } from "./ir.js";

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

/** The fields that hold the index of an instruction, and those that hold a temporary's slot. */
const INDEXES: ReadonlySet<string> = new Set(["target", "targetEnd", "start", "end", "after"]);
const SLOTS: ReadonlySet<string> = new Set(["slot", "result"]);

/** What only the inserted passage uses gets a slot from here on. */
const FIRST_NEW_SLOT = 2 ** 24;

/** None if more has changed than the bodies of functions. */
export function changesBetween(old: Module, edited: Module): Change[] | undefined {
  const outlineOf = ({ functions, ...rest }: Module): unknown => [
    rest,
    functions.map((code) => ({ ...code, instructions: undefined })),
  ];
  if (!isDeepStrictEqual(outlineOf(old), outlineOf(edited))) return undefined;

  const isExported = ({ level, slot }: Variable): boolean =>
    level === 0 && [...old.exports.values()].some((each) => "slot" in each && each.slot === slot);
  // An inner function may be the only user of a variable, so all are paired before any is renumbered.
  const variables = new Pairs<Variable>();
  const alignments = old.functions.map((code, index) => align(code, edited.functions[index] as Code, variables));
  return alignments.flatMap(({ removed, inserted, slots }, index) => {
    if (removed.start === removed.end && inserted.start === inserted.end) return [];
    const instructions = renumbered(inserted.code.instructions, variables, slots) as Instruction[];
    const isShared: Change["isShared"] = (place) =>
      typeof place === "number" ? slots.hasOld(place) : variables.hasOld(place) || isExported(place);
    return { index, removed, inserted: { ...inserted, code: { ...inserted.code, instructions } }, isShared };
  });
}

export function instructionsOf({ code, start, end }: Passage): Instruction[] {
  return code.instructions.slice(start, end);
}

/** All of such a passage runs if its first instruction does. */
export function isStraight(passage: Passage): boolean {
  return instructionsOf(passage).every(({ kind }) => kind === "assign" || kind === "call" || kind === "store");
}

/** The index that an instruction had before the edit. An inserted one stands where its passage starts. */
export function indexBefore({ removed, inserted }: Pick<Change, "removed" | "inserted">, index: number): number {
  return index < inserted.end ? Math.min(index, inserted.start) : index - inserted.end + removed.end;
}

/** Which old thing each edited one stands for, one to one. */
class Pairs<Item> {
  readonly #olds = new Map<Item, Item>();
  readonly #taken = new Set<Item>();

  /** Says whether that agrees with the pairs so far. */
  add(old: Item, edited: Item): boolean {
    if (this.#olds.has(edited) || this.#taken.has(old)) return this.#olds.get(edited) === old;
    this.#olds.set(edited, old);
    this.#taken.add(old);
    return true;
  }

  oldOf(edited: Item): Item | undefined {
    return this.#olds.get(edited);
  }

  hasOld(old: Item): boolean {
    return this.#taken.has(old);
  }
}

interface Alignment extends Pick<Change, "removed" | "inserted"> {
  slots: Pairs<number>;
}

/** What looks the same at both ends is kept, if it also uses the same variables and jumps to the same places. */
function align(old: Code, edited: Code, variables: Pairs<Variable>): Alignment {
  const [before, after] = [old.instructions, edited.instructions];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && isAlike(before[head], after[head])) head++;
  while (head + tail < shorter && isAlike(before.at(-1 - tail), after.at(-1 - tail))) tail++;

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
    variables,
    slots,
    agrees: (was, index) => isOutside(index) && was === (index === head ? head : indexBefore(alignment, index)),
  };
  const isKept = (instruction: Instruction, index: number): boolean =>
    (head <= index && index < inserted.end) || isAlike(before[indexBefore(alignment, index)], instruction, numbering);
  return after.every(isKept) ? alignment : around(0, 0);
}

interface Numbering {
  variables: Pairs<Variable>;
  slots: Pairs<number>;
  agrees(oldIndex: number, index: number): boolean;
}

/** With no `numbering`, slots and indexes are passed over. */
function isAlike(old: unknown, edited: unknown, numbering?: Numbering, key = ""): boolean {
  if (typeof old === "number" && typeof edited === "number") {
    if (SLOTS.has(key)) return numbering?.slots.add(old, edited) ?? true;
    if (INDEXES.has(key)) return numbering?.agrees(old, edited) ?? true;
    // A temporary's call follows from its slot, and an amount counts only inside a package.
    return key === "call" || key === "amount" || old === edited;
  }
  if (!isObject(old) || !isObject(edited)) return old === edited;
  if (isVariable(old) && isVariable(edited))
    return old.name === edited.name && old.level === edited.level && (numbering?.variables.add(old, edited) ?? true);
  const keys = Object.keys(old);
  return (
    keys.length === Object.keys(edited).length &&
    keys.every((each) => isAlike(old[each], edited[each], numbering, each))
  );
}

function renumbered(part: unknown, variables: Pairs<Variable>, slots: Pairs<number>, key = ""): unknown {
  if (typeof part === "number") return SLOTS.has(key) ? (slots.oldOf(part) ?? FIRST_NEW_SLOT + part) : part;
  if (Array.isArray(part)) return part.map((item) => renumbered(item, variables, slots));
  if (!isObject(part)) return part;
  if (isVariable(part)) return variables.oldOf(part) ?? { ...part, slot: FIRST_NEW_SLOT + part.slot };
  return Object.fromEntries(
    Object.entries(part).map(([name, each]) => [name, renumbered(each, variables, slots, name)]),
  );
}

/** The objects in a part of the IR, at any depth. */
export function partsOf(part: unknown): Record<string, unknown>[] {
  return isObject(part) ? [part, ...Object.values(part).flatMap(partsOf)] : [];
}

function isObject(part: unknown): part is Record<string, unknown> {
  return typeof part === "object" && part !== null;
}

export function isVariable(part: object): part is Variable {
  return "kind" in part && part.kind === "variable";
}
