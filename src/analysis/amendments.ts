/** The edits that an analysis has outlived, and the questions that it can no longer answer. */
import { type Change, indexBefore, isStraight } from "../ir/changes.js";
import type { Positions } from "../ir/positions.js";
import { memo } from "../util/collections.js";
import { type Reach, reachOf } from "./edits.js";
import { siteAt } from "./places.js";
import type { Program, Routine, SourceFile } from "./program.js";
import type { Solver } from "./solver.js";
import { type Question, setsUp } from "./verdict.js";

interface Amendment {
  change: Change;
  reach: Reach;
}

export class Amendments {
  readonly #program: Program;
  readonly #byRoutine = new Map<Routine, Amendment>();
  readonly #renumbered = new Map<Positions, Positions>();

  constructor(program: Program) {
    this.#program = program;
  }

  get isEmpty(): boolean {
    return this.#byRoutine.size === 0;
  }

  /** Puts these in place of the file's earlier changes, and says whether none of them matters to the solvers. */
  replace(source: SourceFile, changes: readonly Change[], solvers: readonly Solver[]): boolean {
    this.#renumbered.clear();
    for (const routine of this.#byRoutine.keys()) if (routine.file === source) this.#byRoutine.delete(routine);
    for (const change of changes) {
      const routine = source.routine(change.index);
      const reach = reachOf(solvers, routine, change);
      if (!reach) return false;
      this.#byRoutine.set(routine, { change, reach });
    }
    // A trial runs the functions that it calls, and reads the cells that other edits write, as they were.
    return [...this.#byRoutine].every(
      ([routine, { reach }]) => !this.#isReached(routine) && [...reach.cells].every(({ isUnread }) => isUnread),
    );
  }

  /** The present positions of a file, by the instructions that were analysed. */
  renumber(file: string, positions: Positions): Positions {
    if (this.isEmpty) return positions;
    const source = this.#program.file(file);
    const indexOf = (code: number, index: number): number => {
      const change = this.#byRoutine.get(source.routine(code))?.change;
      return change ? indexBefore(change, index) : index;
    };
    return memo(this.#renumbered, positions, () => positions.renumbered(indexOf));
  }

  /** Whether the answer may have changed. */
  bearOn(file: string, question: Question): boolean {
    if (this.isEmpty) return false;
    const { at, basis, captured, explains } = question;
    if (explains || (setsUp(question) && [...this.#byRoutine.values()].some(({ reach }) => reach.logs))) return true;
    // No trial has met a write that only values show.
    const offsets = basis ? [] : captured ? [at, captured.at] : [at];
    return offsets.some((offset) => {
      const routine = siteAt(this.#program, file, offset)?.routine;
      const change = this.#changeAt(file, offset);
      return (
        (!!routine && this.#isReached(routine)) || (!!change && ![change.removed, change.inserted].every(isStraight))
      );
    });
  }

  /** Whether the text at the offset is new. It stands for the old instruction at its place, but has none of its events. */
  isInserted(file: string, offset: number): boolean {
    return !this.isEmpty && this.#changeAt(file, offset) !== undefined;
  }

  #changeAt(file: string, offset: number): Change | undefined {
    const source = this.#program.file(file);
    const point = source.module && this.#program.codebase.positionsOf(file)?.pointAt(offset);
    const change = point && this.#byRoutine.get(source.routine(point.code))?.change;
    return change && change.inserted.start <= point.index && point.index < change.inserted.end ? change : undefined;
  }

  #isReached(routine: Routine): boolean {
    return [...this.#byRoutine.values()].some(({ reach }) => reach.routines.has(routine));
  }
}
