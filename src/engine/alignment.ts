import type { Summary } from "../reach/summary.js";

const OFFSET_KEYS: ReadonlySet<string> = new Set(["at", "start", "end"]);

/** Carries offsets between two versions of a file whose summaries differ in nothing else. */
export class Alignment {
  readonly #before: number[];
  readonly #after: number[];

  private constructor(before: number[], after: number[]) {
    this.#before = before;
    this.#after = after;
  }

  /** None if the edit changed what the file does, as far as the reach engine can tell. */
  static of(before: Summary, after: Summary): Alignment | undefined {
    const moves = new Map<number, number>();
    if (!isAlike(before, after, moves)) return undefined;
    const from = [...moves.keys()].sort((a, b) => a - b);
    const to = from.map((offset) => moves.get(offset) as number);
    const keepsOrder = to.every((offset, index) => index === 0 || (to[index - 1] as number) < offset);
    return keepsOrder ? new Alignment(from, to) : undefined;
  }

  toBefore(offset: number): number {
    return carry(offset, this.#after, this.#before);
  }

  toAfter(offset: number): number {
    return carry(offset, this.#before, this.#after);
  }
}

/** An offset in new text lands between the same two neighbours, if need be on a fraction. */
function carry(offset: number, from: number[], to: number[]): number {
  const index = from.findLastIndex((known) => known <= offset);
  const moved = (to[index] ?? 0) + offset - (from[index] ?? 0);
  return Math.min(moved, (to[index + 1] ?? Infinity) - 0.25);
}

function isDeferred(value: unknown): value is () => unknown {
  return typeof value === "function";
}

function isAlike(a: unknown, b: unknown, moves: Map<number, number>): boolean {
  if (isDeferred(a) && isDeferred(b)) return isAlike(a(), b(), moves);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  if (a instanceof Map && b instanceof Map) return isAlike([...a], [...b], moves);
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isAlike(item, b[index], moves));

  const [first, second] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  const keys = Object.keys(first);
  return (
    keys.length === Object.keys(second).length &&
    keys.every((key) => {
      const [before, after] = [first[key], second[key]];
      if (!OFFSET_KEYS.has(key) || typeof before !== "number" || typeof after !== "number")
        return isAlike(before, after, moves);
      return (moves.get(before) ?? after) === after && moves.set(before, after).size > 0;
    })
  );
}
