/**
 * Runs a few instructions apart, on the values of a finished solver, to see whether they leave a mark: an event, or a
 * command that is registered. A write to what was there before is not made, but put in a `Footprint`.
 */
import type { Passage } from "../ir/changes.js";
import { memo } from "../util/collections.js";
import { Activation, type Edge } from "./activation.js";
import { activationOf } from "./executions.js";
import { Footprint } from "./footprint.js";
import { Frame } from "./frame.js";
import { FINE, type Grain } from "./grain.js";
import { type Cell, hasMethods } from "./heap.js";
import { run } from "./interpreter.js";
import { newMethodIn } from "./new-methods.js";
import { Routine } from "./program.js";
import { isCode } from "./sets.js";
import { type Hooks, Solver } from "./solver.js";
import type { Closure, Values } from "./values.js";

/** A trial that takes longer counts as leaving a mark. */
const MAX_WORK = 20_000;

/** While serving, a function in one of these roles only runs, as a handler does. The others shape a mode or a phase. */
const PLAIN_ROLES: readonly Edge["role"][] = ["callback", "event"];

/** Ends a trial at its first mark, which may have spoilt the solver's values. */
class Mark extends Error {}

export class Trial extends Solver implements Hooks {
  override hooks = this;
  readonly #own = new Set<Activation | undefined>();
  readonly footprint = new Footprint(this.#own);
  readonly #written = new Set<Cell>();
  readonly #contexts = new Map<Closure, Map<number, Activation>>();

  constructor(solved: Solver, isStarting: boolean) {
    super(solved.program, solved, solved);
    this.entry = solved.entry;
    this.isStarting = isStarting;
  }

  /** Runs the passage in place of the code that `last` ran. Gives its frame, unless it leaves a mark or never ends. */
  runPassage({ code, start, end }: Passage, last: Frame, isInput: Parameters<Frame["inherit"]>[1]): Frame | undefined {
    const { routine, scope, top } = last.activation;
    const activation = new Activation(new Routine(routine.file, routine.index, code), scope ?? top, undefined);
    activation.runsAtStart = this.isStarting;
    this.#own.add(activation);
    const frame = new Frame(this, activation);
    frame.inherit(last, isInput);
    try {
      activation.state = "running";
      const ends = run(frame, start, end);
      this.drain(PLAIN_ROLES);
      this.isStarting = false;
      this.drain([...PLAIN_ROLES, "request"]);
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

  /** Whether it has run a function that the passage defines. */
  get runsInnerFunction(): boolean {
    return [...this.#own].some((activation) => this.#own.has(activation?.scope));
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

  override runLater(activation: Activation, role: Edge["role"]): void {
    if (role !== "request" && (this.isStarting || !PLAIN_ROLES.includes(role))) throw new Mark();
    super.runLater(activation, role);
  }

  withholds(frame: Frame, cell: Cell, values: Values): boolean {
    const isUnused = cell.values.length === 0 && cell.readers.every((reader) => this.#own.has(activationOf(reader)));
    if (cell.owner ? this.#own.has(cell.owner.creator) : isUnused || this.#written.has(cell)) {
      this.#written.add(cell);
      return false;
    }
    const method = newMethodIn(frame, cell, values);
    if (method) {
      this.footprint.unread.add(method);
      return true;
    }
    // Where one value replaces another, the order of all writes counts.
    if (this.isStarting || cell.replaced.length > 0) throw new Mark();
    if (values.length > 0) this.footprint.add({ cell, values, isSure: frame.isOnEveryCall });
    return true;
  }

  /** Plain data and functions have no method that could be matched by name, and are no command that could be adopted. */
  noteHandedOut(values: Values): void {
    if (values.some((value) => value.kind !== "closure" && (isCode(value) || hasMethods(value)))) throw new Mark();
  }

  /** Start-up may have read it before its last assignment. */
  noteRead({ replaced }: Cell): void {
    if (this.isStarting && replaced.length > 0) throw new Mark();
  }

  #isQuiet(): boolean {
    const isQuiet = (each: Activation | undefined): boolean =>
      !!each?.events.every(({ kind }) => kind === "log" || (kind === "subscription" && !each.runsAtStart)) &&
      each.edges.every(({ role }) => role !== "load") &&
      // What start-up asks of the environment says what serving may assume.
      !(each.runsAtStart && each.guards);
    return !this.hasUnknownLoads && this.unread.size === 0 && [...this.#own].every(isQuiet);
  }
}
