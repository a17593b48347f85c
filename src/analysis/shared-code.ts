/**
 * Hundreds of servers may share thousands of modules. Once much of that has been followed more than once, a further
 * server loads another package's module only when it uses an export, and leaves out the calls that an earlier server has
 * made alike and that give back only plain data.
 */
import { memo } from "../util/collections.js";
import type { Activation } from "./activation.js";
import type { Plan } from "./plan.js";
import type { Routine } from "./program.js";
import type { Solver } from "./solver.js";
import { constantsIn } from "./start-up.js";
import type { Value, Values } from "./values.js";

const MAX_REPEATS = 25_000;

export class SharedCode {
  /** The plan that has loaded each file, and the one that has made each call, by its constants. */
  readonly #loaders = new Map<string, Plan>();
  readonly #calls = new Map<Routine, Map<string, Plan>>();
  readonly #unnoted: Solver[] = [];
  #repeats = 0;

  /** What a server wrote under a redirect says nothing about another. */
  note(solver: Solver): void {
    if (!solver.hasRedirects && this.#repeats <= MAX_REPEATS) this.#unnoted.push(solver);
  }

  /** The plan that stands in for the solver's in loading the file, if any does. */
  loaderOf({ program: { codebase }, entry }: Solver, file: string): Plan | undefined {
    if (this.#unnoted.length > 0) for (const solver of this.#unnoted.splice(0)) this.#takeIn(solver);
    const loader = this.#repeats > MAX_REPEATS ? this.#loaders.get(file) : undefined;
    return loader && codebase.packageOf(file) !== codebase.packageOf(entry) ? loader : undefined;
  }

  /** The same for a call. */
  callerOf(solver: Solver, routine: Routine, args: readonly Values[]): Plan | undefined {
    if (this.#repeats <= MAX_REPEATS || !this.loaderOf(solver, routine.file.path) || !arePlain(args)) return undefined;
    return this.#calls.get(routine)?.get(keyOf(args));
  }

  #takeIn({ activations, plan }: Solver): void {
    for (const [routine, each] of activations) {
      const loader = this.#loaders.get(routine.file.path) ?? plan;
      if (loader !== plan) this.#repeats += each.length;
      else if (routine.isTopLevel) this.#loaders.set(routine.file.path, plan as Plan);
      for (const { arguments: args } of each.filter(isSelfContained))
        memo(this.#calls, routine, () => new Map<string, Plan>()).set(keyOf(args), plan as Plan);
    }
  }
}

function isSelfContained({ routine, way, result, arguments: args }: Activation): boolean {
  return !routine.isTopLevel && !way && arePlain([result.values, ...args]);
}

function arePlain(sets: readonly Values[]): boolean {
  const isPlain = (value: Value): boolean =>
    value.kind === "api"
      ? !value.origin
      : value.kind !== "object" && value.kind !== "closure" && value.kind !== "typed";
  return sets.every((values) => values.every(isPlain));
}

function keyOf(args: readonly Values[]): string {
  return args.map(constantsIn).join();
}
