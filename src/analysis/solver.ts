/**
 * Finds values and calls together, by abstract interpretation.
 *
 * It runs a program's instructions on sets of values. A branch is entered only if its test can pass, and a call goes to
 * the functions that its callee may be. A function is run once for each context, at the moment when it is first called,
 * and again whenever a cell that it has read changes. Functions that were handed to libraries run last, in the order of
 * their roles.
 */
import { append, memo } from "../util/collections.js";
import { Activation, type Edge } from "./activation.js";
import type { Allocations } from "./allocation.js";
import type { Api } from "./apis.js";
import type { Arguments } from "./arguments.js";
import { Assumptions } from "./assumptions.js";
import type { CallSite } from "./calls.js";
import { activationOf, type CellReader, Execution } from "./executions.js";
import { Frame } from "./frame.js";
import { type Grain, grainAt, grainIn } from "./grain.js";
import { Cell, Obj } from "./heap.js";
import { run } from "./interpreter.js";
import type { Plan } from "./plan.js";
import type { Program, Routine, Site, SourceFile } from "./program.js";
import type { Closure, Values } from "./values.js";

/** The roles that run while the program starts, then those that run while it serves. */
const STARTING: readonly Edge["role"][] = ["hook", "command", "callback"];
const SERVING: readonly Edge["role"][] = ["lifespan", "event", "request", "route", "shutdown", "answer"];

/** Instructions run and values handled. The largest programs tried take a fifth of this. */
const MAX_WORK = 30_000_000;

const SMALL_WORK = 150_000;
const COSTLY_WORK = 500;

export interface Options {
  /** The mode to solve. With none, every branch and every command is taken. */
  plan?: Plan;
  assumptions?: Assumptions;
  entersHandlers: boolean;
  /** Functions that another solver has followed already. */
  skipped?: ReadonlySet<Routine>;
}

/** Where a solver with another job, a `Trial` or a `Reader`, departs from the usual one. */
export interface Hooks {
  /** Whether the runtime lacks the API, so that code which asks for it takes its other path. */
  isAbsent?(api: Api): boolean;
  runsOnGuess?(routine: Routine): boolean;
  /** What a function gets of the arguments that it is called with. */
  argumentsFor?(frame: Frame, routine: Routine, args: Arguments): Arguments;
  noteAwaited?(site: CallSite, values: Values): void;
  /** A library is given these values, and may keep or change them. */
  noteHandedOut?(values: Values): void;
  noteRead?(cell: Cell): void;
  /** Whether the write is not to be made. */
  withholds?(frame: Frame, cell: Cell, values: Values): boolean;
}

export class Solver {
  hooks: Hooks | undefined;
  readonly program: Program;
  readonly plan: Plan | undefined;
  readonly assumptions: Assumptions;
  readonly entersHandlers: boolean;
  readonly skipped: Options["skipped"];
  readonly activations = new Map<Routine, Activation[]>();
  /** The top levels that have run, and the files that were to be loaded but cannot be read. */
  readonly modules: Map<string, Activation>;
  readonly unread = new Set<string>();
  /** What programs put on the global object. */
  readonly globals: Obj;
  /** The names under which something of the project's was stored on a value out of sight. */
  readonly foreignFields: Set<string>;
  /** The environment variables that start-up surely sets to a yes or a no, by their names in snake case. */
  readonly switches: Map<string, boolean>;
  /** The file that the running program was started with. */
  entry = "";
  isStarting = true;
  isListening = false;
  hasRedirects = false;
  /** A module was loaded by a name that could not be worked out. */
  hasUnknownLoads = false;
  work = 0;
  /** The objects that each place in a function has made, and those of each class. */
  readonly allocations = new Map<Routine, Map<unknown, Allocations>>();
  readonly instances = new Map<Obj, Allocations>();
  readonly #lostByMethod: Map<string, Cell>;
  readonly #environment: Map<string, Cell>;
  readonly #waiting = new Map<Edge["role"], Activation[]>();
  #stale: Activation[] = [];
  /** These wait until the others have settled, and so run less often. */
  #costly: Activation[] = [];
  /** What the calls of the running activation have cost so far. */
  #innerWork = 0;

  /** It starts from the values of the `base`, if there is one. */
  constructor(program: Program, options: Options, base?: Solver) {
    const { plan, assumptions = Assumptions.NONE, entersHandlers, skipped } = options;
    this.program = program;
    this.plan = plan;
    this.assumptions = assumptions;
    this.entersHandlers = entersHandlers;
    this.skipped = skipped;
    this.modules = base?.modules ?? new Map<string, Activation>();
    this.globals = base?.globals ?? new Obj("record", undefined, {});
    this.foreignFields = base?.foreignFields ?? new Set();
    this.switches = base?.switches ?? new Map<string, boolean>();
    this.#lostByMethod = base ? base.#lostByMethod : new Map<string, Cell>();
    this.#environment = base ? base.#environment : new Map<string, Cell>();
  }

  grainIn(routine: Routine): Grain {
    // Many small servers are each followed finely, but many large ones share one budget.
    const { ownWork } = this;
    const work = this.plan && ownWork > SMALL_WORK ? ownWork + this.program.startUps.work : ownWork;
    return grainIn(routine, grainAt(work, !this.plan), this.program.focus);
  }

  /** What it did not reach may run all the same. */
  get isVague(): boolean {
    return this.hasUnknownLoads || !grainAt(this.work, !this.plan).isFine;
  }

  /** The budget ran out, so what was not reached may run all the same. */
  get isExhausted(): boolean {
    return this.ownWork > MAX_WORK;
  }

  /** The work in the project's own code. */
  protected get ownWork(): number {
    return this.work;
  }

  hasRun({ routine, index }: Site): boolean {
    return !!this.activations.get(routine)?.some((each) => each.ran(index));
  }

  /** The file that a specifier names, if it is one to follow. */
  resolve(from: SourceFile, specifier: string): string | undefined {
    const { resolved, path } = from;
    return resolved.get(specifier) ?? memo(resolved, specifier, () => this.program.codebase.resolve(specifier, path));
  }

  /** Runs a program to its end. One solver may run several, which then share their modules. */
  solve(root: Routine, goesOnServing = (): boolean => true): Activation {
    const activation = this.create(root, undefined, this.plan?.root);
    activation.isCertain = this.plan !== undefined;
    this.entry = root.file.path;
    this.isStarting = true;
    this.runNow(activation);
    this.drain(STARTING);
    this.isStarting = false;
    if (goesOnServing()) this.drain([...STARTING, ...SERVING]);
    // To a later program that imports it, this one's entry is not the main module.
    if (!this.plan && this.program.codebase.scanOf(this.entry).isProgram && !this.program.file(this.entry).isBundle)
      this.modules.delete(this.entry);
    return activation;
  }

  /** Whether another server's solution stands in for running the file as it is imported. See `SharedCode`. */
  defers(file: string): boolean {
    const { plan, program } = this;
    return !!plan && !plan.passes(file) && program.startUps.standIn(program.sharedCode.loaderOf(this, file), plan);
  }

  /** The same for a call. */
  leavesOut(routine: Routine, args: readonly Values[]): boolean {
    const { plan, program } = this;
    return !!plan && program.startUps.standIn(program.sharedCode.callerOf(this, routine, args), plan);
  }

  /** The activations of a function, by a hash of their arguments. */
  contextsOf(closure: Closure): Map<number, Activation> {
    return (closure.activations ??= new Map<number, Activation>());
  }

  create(...[routine, scope, way]: ConstructorParameters<typeof Activation>): Activation {
    const activation = new Activation(routine, scope, way);
    append(this.activations, routine, activation);
    return activation;
  }

  /** An activation that is running already is left to finish, as in recursion. */
  runNow(activation: Activation): void {
    if (activation.state !== "stale" || this.isExhausted) return;
    activation.state = "running";
    if (++activation.runs > 1) activation.routine.hasRunAgain = true;
    if (activation.routine.hasRunAgain) activation.executions ??= new Array<Execution>(activation.flow.length);
    activation.runsAtStart ||= this.isStarting;
    const before = this.work;
    const outer = this.#innerWork;
    this.#innerWork = 0;
    const frame = new Frame(this, activation);
    run(frame);
    if (this.program.codebase.isBeingEdited) activation.lastRun = frame;
    activation.isCostly = this.work - before - this.#innerWork > COSTLY_WORK;
    this.#innerWork = outer + this.work - before;
    const isStale = (activation.state as Activation["state"]) === "running-stale";
    activation.state = "done";
    if (isStale) this.invalidate(activation);
  }

  runLater(activation: Activation, role: Edge["role"]): void {
    if (activation.state === "stale") append(this.#waiting, role, activation);
  }

  /** A cell that it has read has changed. */
  tell(reader: CellReader): void {
    if (reader instanceof Execution) reader.isStale = true;
    this.invalidate(activationOf(reader));
  }

  invalidate(activation: Activation): void {
    if (activation.state === "running") activation.state = "running-stale";
    if (activation.state !== "done" || activation.runs > this.grainIn(activation.routine).reruns) return;
    activation.state = "stale";
    (activation.isCostly ? this.#costly : this.#stale).push(activation);
  }

  set(cell: Cell, values: Values): void {
    if (values === cell.values || values.length + cell.values.length === 0) return;
    this.work += values.length;
    const isNew = cell.values.length === 0;
    cell.values = values;
    if (cell.owner?.takeIn(values, isNew) && cell.owner.isWatched) this.notify(cell.owner.growth);
    this.notify(cell);
  }

  notify(cell: Cell): void {
    cell.tellReaders(this);
  }

  /** The lost objects that have a method of this name. */
  lostWith(method: string): Cell {
    return memo(this.#lostByMethod, method, () => new Cell());
  }

  /** What the frame reads in an environment variable. */
  variableIn(frame: Frame, variable: Api): Values {
    return frame.read(this.environment(variable));
  }

  /** What the program itself puts in an environment variable. */
  environment(variable: Api): Cell {
    return memo(this.#environment, variable.path, () => new Cell(variable.only));
  }

  protected drain(roles: readonly Edge["role"][]): void {
    const next = (): Edge["role"] | undefined =>
      roles.find((role) => this.#waiting.has(role) && (role !== "route" || this.isListening));
    for (;;) {
      while (this.#stale.length > 0) {
        const stale = this.#stale;
        this.#stale = [];
        for (const activation of stale) this.runNow(activation);
      }
      const role = next();
      if (!role && this.#costly.length === 0) return;
      const waiting = (role && this.#waiting.get(role)) ?? this.#costly;
      if (role) this.#waiting.delete(role);
      else this.#costly = [];
      for (const activation of waiting) this.runNow(activation);
    }
  }
}
