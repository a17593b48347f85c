/** The edits that an analysis has outlived, and the questions that it can no longer answer. */
import { type ModuleEdit, isStraight } from "../ir/changes.js";
import type { Positions } from "../ir/positions.js";
import { memo } from "../util/collections.js";
import { type Reach, reachOf } from "./edits.js";
import { siteAt } from "./places.js";
import type { Program, Routine, SourceFile } from "./program.js";
import type { Solver } from "./solver.js";
import { type Question, setsUp } from "./verdict.js";

/** What an edit has put at a place: a `passage` that always runs to its end, one that `branches`, or a `function`. */
type Insertion = "passage" | "branches" | "function";

export class Amendments {
  readonly #program: Program;
  readonly #edits = new Map<SourceFile, ModuleEdit>();
  readonly #reaches = new Map<Routine, Reach>();
  readonly #renumbered = new Map<Positions, Positions>();

  constructor(program: Program) {
    this.#program = program;
  }

  get isEmpty(): boolean {
    return this.#edits.size === 0;
  }

  /** Puts it in place of the file's earlier edit, and says whether none of the changes matters to the solvers. */
  replace(source: SourceFile, edit: ModuleEdit, findSolvers: () => readonly Solver[]): boolean {
    this.#renumbered.clear();
    this.#edits.delete(source);
    for (const routine of this.#reaches.keys()) if (routine.file === source) this.#reaches.delete(routine);
    const { changes, added, dropped, newExports } = edit;
    if ([changes, added, dropped, newExports].every(({ length }) => length === 0)) return true;

    const solvers = findSolvers();
    this.#edits.set(source, edit);
    source.addFunctions(added);
    for (const change of changes) {
      const routine = source.routine(change.index);
      const reach = reachOf(solvers, routine, change);
      if (!reach) return false;
      this.#reaches.set(routine, reach);
    }
    // A trial runs the functions that it calls, and reads the exports and the cells that other edits write, as they were.
    const isMissed = (file: SourceFile, name: string): boolean =>
      file.areExportsListed || this.#program.missedExports.has(name);
    return (
      [...this.#edits].every(([file, each]) => !each.newExports.some((name) => isMissed(file, name))) &&
      [...this.#reaches].every(
        ([routine, { cells }]) => !this.#isReached(routine) && [...cells].every(({ isUnread }) => isUnread),
      )
    );
  }

  /** The present positions of a file, by the instructions that were analysed. */
  renumber(file: string, positions: Positions): Positions {
    const edit = this.#editOf(file);
    return edit
      ? memo(this.#renumbered, positions, () => positions.renumbered(edit.pointBefore, edit.codeBefore))
      : positions;
  }

  /** Whether the answer may have changed. */
  bearOn(file: string, question: Question): boolean {
    if (this.isEmpty) return false;
    const { at, basis, captured, explains } = question;
    if (explains || (setsUp(question) && [...this.#reaches.values()].some(({ logs }) => logs))) return true;
    // No trial has met a write that only values show.
    const offsets = basis ? [] : captured ? [at, captured.at] : [at];
    return offsets.some((offset) => {
      const routine = siteAt(this.#program, file, offset)?.routine;
      return (!!routine && this.#isReached(routine)) || (this.#insertionAt(file, offset) ?? "passage") !== "passage";
    });
  }

  /** Whether the text at the offset is new. It stands for the old instruction at its place, but has none of its events. */
  isInserted(file: string, offset: number): boolean {
    return this.#insertionAt(file, offset) !== undefined;
  }

  #editOf(file: string): ModuleEdit | undefined {
    return this.isEmpty ? undefined : this.#edits.get(this.#program.file(file));
  }

  #insertionAt(file: string, offset: number): Insertion | undefined {
    const edit = this.#editOf(file);
    const point = edit && this.#program.codebase.positionsOf(file)?.pointAt(offset);
    if (!point) return undefined;
    const code = edit.codeBefore(point.code);
    if (code === undefined) return "function";
    const change = edit.changes.find(({ index }) => index === code);
    if (!change || point.index < change.inserted.start || point.index >= change.inserted.end) return undefined;
    return [change.removed, change.inserted].every(isStraight) ? "passage" : "branches";
  }

  #isReached(routine: Routine): boolean {
    return [...this.#reaches.values()].some(({ routines }) => routines.has(routine));
  }
}
