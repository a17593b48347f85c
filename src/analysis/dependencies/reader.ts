/** A solver that follows a server's imports into the installed packages, where the others take the catalog's word. */
import { memo } from "../../util/collections.js";
import type { Activation } from "../activation.js";
import type { Api } from "../apis.js";
import { type Arguments, argumentsFrom } from "../arguments.js";
import { callBack, type CallSite } from "../calls.js";
import type { Installation } from "../codebase.js";
import type { Frame } from "../frame.js";
import { type Grain, grainInPackage } from "../grain.js";
import { objectMember } from "../members.js";
import type { Plan } from "../plan.js";
import type { Program, Routine, SourceFile } from "../program.js";
import { unionOf, where } from "../sets.js";
import { type Hooks, Solver } from "../solver.js";
import { NONE, NULL, UNDEFINED, UNKNOWN, type Values } from "../values.js";
import { Ledger } from "./ledger.js";
import { optionsIn, without } from "./options.js";
import type { Shelf } from "./shelf.js";

export class Reader extends Solver implements Hooks {
  override hooks = this;
  readonly ledger = new Ledger();
  /** The names of the options that the project gives to each package. */
  readonly options = new Map<string, Set<string>>();
  readonly #installation: Installation;
  readonly #shelf: Shelf;
  readonly #omitted: string | undefined;
  #running: Routine | undefined;
  /** The work up to the last change of the running function. */
  #charged = 0;

  /** No package is given the `omitted` option. */
  constructor(program: Program, plan: Plan, shelf: Shelf, omitted?: string) {
    super(program, { plan, assumptions: plan.assumptions, entersHandlers: true });
    this.#installation = shelf.installation;
    this.#shelf = shelf;
    this.#omitted = omitted;
  }

  override resolve(from: SourceFile, specifier: string): string | undefined {
    const own = this.#homeOf(from) === undefined ? super.resolve(from, specifier) : undefined;
    const file = own ?? this.#shelf.resolve(from, specifier);
    const home = own === undefined && file !== undefined ? this.#installation.homeOf(file) : undefined;
    return home !== undefined && this.ledger.abandoned.has(home) && !this.modules.has(file as string)
      ? undefined
      : file;
  }

  override grainIn(routine: Routine): Grain {
    const home = this.#homeOf(routine.file);
    if (home === undefined) return super.grainIn(routine);
    return grainInPackage(
      this.ledger.workIn(routine),
      this.ledger.workIn(home),
      this.#shelf.mayPrint(routine.file.path),
    );
  }

  protected override get ownWork(): number {
    return this.work - this.ledger.total;
  }

  override defers(): boolean {
    return false;
  }

  override leavesOut({ file }: Routine): boolean {
    return this.ledger.abandoned.has(this.#homeOf(file) ?? "");
  }

  /** What a package's function is only guessed to do would be taken for sure by those that read its values. */
  runsOnGuess({ file }: Routine): boolean {
    return this.#homeOf(file) === undefined;
  }

  /** To a package, only the variables are set that the project sets. So its own debug variable is off. */
  override variableIn(frame: Frame, variable: Api): Values {
    const values = super.variableIn(frame, variable);
    if (this.#homeOf(frame.activation.routine.file) === undefined) return values;
    const set = where(values, (value) => value !== variable);
    return set.length > 0 ? set : this.program.semantics.hasUndefined ? UNDEFINED : NULL;
  }

  isAbsent({ path }: Api): boolean {
    return this.#installation.absentApi?.test(path) ?? false;
  }

  /** A package's query often runs only when it is awaited, through its `then`. */
  noteAwaited(site: CallSite, values: Values): void {
    const methods = unionOf(values, (value) =>
      value.kind === "object" && value.shape === "instance" ? objectMember(site.frame, value, "then") : NONE,
    );
    const own = methods.filter((each) => each.kind === "closure" && this.#homeOf(each.routine.file) !== undefined);
    callBack(site, own, argumentsFrom(UNKNOWN));
  }

  argumentsFor(frame: Frame, { file }: Routine, args: Arguments): Arguments {
    const home = this.#homeOf(file);
    if (home === undefined || this.#homeOf(frame.activation.routine.file) !== undefined) return args;
    const names = memo(this.options, home, () => new Set<string>());
    for (const name of optionsIn(frame, args)) names.add(name);
    return this.#omitted === undefined ? args : without(frame, args, this.#omitted);
  }

  override create(...parts: Parameters<Solver["create"]>): Activation {
    const [{ isTopLevel, file }] = parts;
    const home = isTopLevel ? this.#homeOf(file) : undefined;
    if (home !== undefined) this.ledger.addText(home, this.#installation.textOf(file.path).length);
    return super.create(...parts);
  }

  override runNow(activation: Activation): void {
    if (activation.state !== "stale" || this.leavesOut(activation.routine)) return;
    const outer = this.#running;
    this.#turnTo(activation.routine);
    super.runNow(activation);
    this.#turnTo(outer);
  }

  /** Charges the work since the last turn to the function that was running. */
  #turnTo(next: Routine | undefined): void {
    const [routine, work] = [this.#running, this.work - this.#charged];
    const home = routine && this.#homeOf(routine.file);
    if (routine && home !== undefined) this.ledger.addWork(home, routine, work);
    [this.#running, this.#charged] = [next, this.work];
  }

  #homeOf(file: SourceFile): string | undefined {
    return this.#shelf.homeOf(file);
  }
}
