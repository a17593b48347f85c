import type { Codebase } from "./codebase.js";
import { append, closure, memo } from "./collections.js";

/** Who imports whom, from scans alone, so that it also holds for files that are never parsed or do not parse. */
export class Imports {
  readonly #codebase: Codebase;
  readonly #imports = new Map<string, string[]>();
  #importers: Map<string, string[]> | undefined;

  constructor(codebase: Codebase) {
    this.#codebase = codebase;
  }

  of(file: string): string[] {
    const codebase = this.#codebase;
    return memo(this.#imports, file, () =>
      codebase.scanOf(file).specifiers.flatMap((name) => codebase.resolve(name, file) ?? []),
    );
  }

  /** Tests are left out: what they import says nothing about a program. */
  importersOf(file: string): string[] {
    if (!this.#importers) {
      this.#importers = new Map();
      for (const importer of this.#codebase.files) {
        if (this.#codebase.roleOf(importer) === "test") continue;
        for (const imported of this.of(importer)) append(this.#importers, imported, importer);
      }
    }
    return this.#importers.get(file) ?? [];
  }

  /** The files, and all that they import directly or not. */
  below(files: Iterable<string>): Set<string> {
    return closure(files, (file) => this.of(file));
  }

  /** The files, and all that import them directly or not. */
  above(files: Iterable<string>): Set<string> {
    return closure(files, (file) => this.importersOf(file));
  }
}
