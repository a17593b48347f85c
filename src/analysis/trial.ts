/**
 * Runs a few instructions apart, on the values of a finished solver, to see whether they leave a mark: an event, a
 * function that is handed on, or a change to anything that was there before.
 */
import type { Passage } from "../ir/changes.js";
import { memo } from "../util/collections.js";
import { Activation } from "./activation.js";
import { Frame } from "./frame.js";
import { FINE, type Grain } from "./grain.js";
import { type Cell, hasMethods } from "./heap.js";
import { run } from "./interpreter.js";
import { Routine } from "./program.js";
import { isCode } from "./sets.js";
import { type Hooks, Solver } from "./solver.js";
import type { Closure, Values } from "./values.js";

/** A trial that takes longer counts as leaving a mark. */
const MAX_WORK = 20_000;

/** Ends a trial at its first mark, which may have spoilt the solver's values. */
class Mark extends Error {}

export class Trial extends Solver implements Hooks {
  override hooks = this;
  readonly #own = new Set<Activation | undefined>();
  readonly #written = new Set<Cell>();
  readonly #contexts = new Map<Closure, Map<number, Activation>>();

  constructor(solved: Solver) {
    super(solved.program, solved, solved);
    this.entry = solved.entry;
    this.isStarting = false;
  }

  /** Runs the passage in place of the code that `last` ran. Gives its frame, unless it leaves a mark or never ends. */
  runPassage({ code, start, end }: Passage, last: Frame, isInput: Parameters<Frame["inherit"]>[1]): Frame | undefined {
    const { routine, scope } = last.activation;
    const activation = new Activation(new Routine(routine.file, routine.index, code), scope, undefined);
    this.#own.add(activation);
    const frame = new Frame(this, activation);
    frame.inherit(last, isInput);
    try {
      activation.state = "running";
      const ends = run(frame, start, end);
      this.drain([]);
      return ends && activation.state === "running" && !this.isExhausted && this.#isQuiet() ? frame : undefined;
    } catch (error) {
      if (error instanceof Mark) return undefined;
      throw error;
    }
  }

  /** Whether it has used a logger, which matters only to what sets loggers up. */
  get logs(): boolean {
    return [...this.#own].some((activation) => activation?.events.some(({ kind }) => kind === "log"));
  }

  override get isExhausted(): boolean {
    return this.work > MAX_WORK;
  }

  override grainIn(): Grain {
    return FINE;
  }

  override contextsOf(closure: Closure): Map<number, Activation> {
    return memo(this.#contexts, closure, () => new Map<number, Activation>());
  }

  override defers(): boolean {
    return false;
  }

  override leavesOut(): boolean {
    return false;
  }

  override create(...parts: Parameters<Solver["create"]>): Activation {
    const activation = super.create(...parts);
    if (activation.routine.isTopLevel) throw new Mark();
    this.#own.add(activation);
    return activation;
  }

  override runLater(): never {
    throw new Mark();
  }

  override set(cell: Cell, values: Values): void {
    const isUnused = cell.values.length === 0 && [cell.readers ?? []].flat().every((reader) => this.#own.has(reader));
    const isOwn = cell.owner ? this.#own.has(cell.owner.creator) : isUnused || this.#written.has(cell);
    if (!isOwn) throw new Mark();
    this.#written.add(cell);
    super.set(cell, values);
  }

  /** Plain data has no method that could be matched by name, and is no command that could be adopted. */
  noteHandedOut(values: Values): void {
    if (values.some((value) => isCode(value) || hasMethods(value))) throw new Mark();
  }

  #isQuiet(): boolean {
    const isQuiet = (each: Activation | undefined): boolean =>
      !!each?.events.every(({ kind }) => kind === "log") && each.edges.every(({ role }) => role !== "load");
    return !this.hasUnknownLoads && this.unread.size === 0 && [...this.#own].every(isQuiet);
  }
}
