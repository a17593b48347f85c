/** Chooses the installed modules that are worth reading. */
import { memo } from "../../util/collections.js";
import type { Installation } from "../codebase.js";
import { rangeOf } from "../places.js";
import type { Program, Site, SourceFile } from "../program.js";

/** A package that never prints may still pass on the options or the logger of one that does, and then is small. */
const MAX_HELPER_LENGTH = 60_000;
/** A package with no word for stdout in this much text is taken to have one further on. */
const MAX_SEARCHED_LENGTH = 8_000_000;

export class Shelf {
  readonly installation: Installation;
  readonly #program: Program;
  readonly #homes = new Map<SourceFile, string | undefined>();
  readonly #resolved = new Map<SourceFile, Map<string, string | undefined>>();
  readonly #printing = new Map<string, boolean>();
  readonly #quietLengths = new Map<string, number | undefined>();

  constructor(program: Program, installation: Installation) {
    this.installation = installation;
    this.#program = program;
  }

  /** The folder of the file's package; none for a file of the project's. */
  homeOf(file: SourceFile): string | undefined {
    return memo(this.#homes, file, ({ path }) => this.installation.homeOf(path));
  }

  textAt(site: Site): string {
    return this.installation.textOf(site.routine.file.path).slice(...rangeOf(this.#program, site));
  }

  mayPrint(file: string): boolean {
    return memo(this.#printing, file, () => this.installation.printWord.test(this.installation.textOf(file)));
  }

  /** None where the module is left to the catalog. */
  resolve(from: SourceFile, specifier: string): string | undefined {
    const resolved = memo(this.#resolved, from, () => new Map<string, string | undefined>());
    return memo(resolved, specifier, () => {
      const home = this.homeOf(from);
      if (this.installation.isCatalogued(specifier, home === undefined)) return undefined;
      const file = this.installation.resolve(specifier, from.path, this.#usesImports(from));
      if (file === undefined || this.installation.homeOf(file) === home) return file;
      const quietLength = memo(this.#quietLengths, file, () => this.#quietLengthOf(file));
      return quietLength === undefined || (home !== undefined && quietLength <= MAX_HELPER_LENGTH) ? file : undefined;
    });
  }

  /** A package may have other files for an `import` than for a `require`. */
  #usesImports({ path, module }: SourceFile): boolean {
    const hasImport = module?.functions[0]?.instructions.some((each) => each.kind === "load" && each.form !== "plain");
    return (hasImport ?? false) && this.#program.codebase.hoistsImports(path);
  }

  /** How much text the file and all that it imports hold, unless any of that may print. */
  #quietLengthOf(start: string): number | undefined {
    const files = new Set([start]);
    let length = 0;
    for (const file of files) {
      length += this.installation.textOf(file).length;
      if (length > MAX_SEARCHED_LENGTH || this.mayPrint(file)) return undefined;
      for (const specifier of this.#program.codebase.scanOf(file).specifiers) {
        const below =
          this.installation.resolve(specifier, file, false) ?? this.installation.resolve(specifier, file, true);
        if (below !== undefined && !this.installation.isCatalogued(specifier, false)) files.add(below);
      }
    }
    return length;
  }
}
