/** What a solver has spent on each package, and on each function in those. */
import type { Routine } from "../program.js";

/** What one package may cost: the solver's work in it, and a unit for this many characters that are parsed. */
const MAX_WORK = 700_000;
const CHARACTERS_PER_UNIT = 12;

export class Ledger {
  /** The folders of the packages that have passed their bound. */
  readonly abandoned = new Set<string>();
  /** The work in all packages. */
  total = 0;
  readonly #work = new Map<string | Routine, number>();
  readonly #parsing = new Map<string, number>();

  /** In the package with this folder, or in the function. */
  workIn(account: string | Routine): number {
    return this.#work.get(account) ?? 0;
  }

  addWork(home: string, routine: Routine, work: number): void {
    this.total += work;
    for (const account of [home, routine]) this.#work.set(account, this.workIn(account) + work);
    this.#check(home);
  }

  addText(home: string, length: number): void {
    this.#parsing.set(home, (this.#parsing.get(home) ?? 0) + length / CHARACTERS_PER_UNIT);
    this.#check(home);
  }

  #check(home: string): void {
    if (this.workIn(home) + (this.#parsing.get(home) ?? 0) > MAX_WORK) this.abandoned.add(home);
  }
}
