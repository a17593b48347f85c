/** The code of one project as the analysis sees it: files, their functions, and places in those. */
import { PLUGIN_FOLDER } from "../catalog/names.js";
import type { Catalog } from "../catalog/behaviour.js";
import type { Code, Module, Semantics } from "../ir/ir.js";
import type { Positions } from "../ir/positions.js";
import { closure, append, memo } from "../util/collections.js";
import type { Activation } from "./activation.js";
import { Amendments } from "./amendments.js";
import { Apis } from "./apis.js";
import type { Codebase } from "./codebase.js";
import { SharedCode } from "./shared-code.js";
import { StartUps } from "./start-up.js";

const [MAX_WRITTEN_FUNCTIONS, MAX_MINIFIED_FUNCTIONS] = [1200, 200];

export class SourceFile {
  readonly path: string;
  /** None if it cannot be read or parsed. */
  readonly module: Module | undefined;
  /** The files that its specifiers name. */
  readonly resolved = new Map<string, string | undefined>();
  /** The same for dotted names. */
  readonly submodules = new Map<string, string | undefined>();
  /** For each name that it passes on with `export *`: the specifier that leads to it. */
  readonly passedOn = new Map<string, string | undefined>();
  /** It has its dependencies in it, and is too large to follow closely. */
  readonly isBundle: boolean;
  /** Something has gone through all of its exports. */
  areExportsListed = false;
  /** The module's own, and after them those that an edit has added, which only a `Trial` runs. */
  functions: readonly Code[];
  readonly #routines: Routine[] = [];

  constructor(path: string, module: Module | undefined, isMinified = false) {
    this.path = path;
    this.module = module;
    this.functions = module?.functions ?? [];
    this.isBundle = (module?.functions.length ?? 0) > (isMinified ? MAX_MINIFIED_FUNCTIONS : MAX_WRITTEN_FUNCTIONS);
  }

  routine(index: number): Routine {
    return (this.#routines[index] ??= new Routine(this, index));
  }

  /** They take the place of those that the last edit added. */
  addFunctions(added: readonly Code[]): void {
    const { functions } = this.module as Module;
    this.functions = [...functions, ...added];
    this.#routines.splice(functions.length);
  }
}

let lastId = 0;

/** A function or a top level, in its file. */
export class Routine {
  readonly id = ++lastId;
  readonly file: SourceFile;
  readonly index: number;
  readonly code: Code;
  /** Other functions can see its variables. */
  readonly isScope: boolean;
  /** Some activation of it has, so others are likely to. */
  hasRunAgain = false;
  readonly #sites: Site[] = [];

  constructor(file: SourceFile, index: number, edited?: Code) {
    const { functions } = file;
    this.file = file;
    this.index = index;
    this.code = edited ?? (functions[index] as Code);
    this.isScope = index === 0 || !!edited || (functions[index + 1]?.level ?? 0) > this.code.level;
  }

  get isTopLevel(): boolean {
    return this.code.level === 0;
  }

  site(index: number): Site {
    return (this.#sites[index] ??= { routine: this, index });
  }
}

/** An instruction. There is one object for each. */
export interface Site {
  routine: Routine;
  index: number;
}

/** What all solvers of one codebase share. */
export class Program {
  readonly codebase: Codebase;
  readonly catalog: Catalog;
  readonly semantics: Semantics;
  readonly apis: Apis;
  readonly startUps = new StartUps();
  readonly sharedCode = new SharedCode();
  readonly amendments = new Amendments(this);
  /** The names that were looked for in a module that does not export them itself. */
  readonly missedExports = new Set<string>();
  /** For the survey's activations, until it goes on: whether there is one path only through each and all that it calls. */
  readonly straight = new Map<Activation, boolean>();
  /** The files that lead to an anchor. What happens in them decides what serves, so it is followed most closely. */
  focus: ReadonlySet<string> = new Set();
  readonly #files = new Map<string, SourceFile>();
  readonly #imports = new Map<string, string[]>();
  readonly #matches = new Map<string, string[]>();
  #importers: Map<string, string[]> | undefined;

  constructor(codebase: Codebase) {
    this.codebase = codebase;
    this.catalog = codebase.catalog;
    this.semantics = codebase.semantics;
    this.apis = new Apis(codebase.catalog);
  }

  file(path: string): SourceFile {
    return memo(
      this.#files,
      path,
      () => new SourceFile(path, this.codebase.moduleOf(path), this.codebase.scanOf(path).isMinified),
    );
  }

  /** From scans alone, so that it also holds for files that are never parsed or do not parse. */
  importsOf(file: string): string[] {
    const { codebase } = this;
    return memo(this.#imports, file, () =>
      codebase.scanOf(file).specifiers.flatMap((name) => codebase.resolve(name, file) ?? []),
    );
  }

  /** Tests are left out: what they import says nothing about a program. */
  importersOf(file: string): string[] {
    if (!this.#importers) {
      this.#importers = new Map();
      for (const importer of this.codebase.files) {
        if (this.codebase.roleOf(importer) === "test") continue;
        for (const imported of this.importsOf(importer)) append(this.#importers, imported, importer);
      }
    }
    return this.#importers.get(file) ?? [];
  }

  /** The files, and all that they import directly or not. */
  below(files: Iterable<string>): Set<string> {
    return closure(files, (file) => this.importsOf(file));
  }

  /** The files, and all that import them directly or not. */
  above(files: Iterable<string>): Set<string> {
    return closure(files, (file) => this.importersOf(file));
  }

  /** The files on the shortest chain of imports from each of the importers down to the file. */
  between(importers: readonly string[], file: string): string[] {
    const next = new Map<string, string | undefined>([[file, undefined]]);
    for (const below of next.keys())
      for (const above of this.importersOf(below)) if (!next.has(above)) next.set(above, below);
    return [...closure([file, ...importers.filter((each) => next.has(each))], (each) => [next.get(each) ?? file])];
  }

  /** Where the analysed instructions stand in the file's present text. */
  positionsOf(file: string): Positions | undefined {
    const positions = this.codebase.positionsOf(file);
    return positions && this.amendments.renumber(file, positions);
  }

  isProgram(file: string): boolean {
    return this.codebase.scanOf(file).isProgram || this.codebase.declaredPrograms.includes(file);
  }

  /** The files that a computed path loads. A folder that holds the loader holds other things too, unless its name says otherwise. */
  matching(pattern: string, from: string): string[] {
    const files = memo(this.#matches, `${from}\n${pattern}`, () => this.codebase.matching(pattern, from));
    const isShared = files.includes(from) && !PLUGIN_FOLDER.test(from);
    return files.filter(
      (file) =>
        this.codebase.roleOf(file) !== "test" &&
        file !== from &&
        !(isShared && (this.importersOf(file).length > 0 || this.isProgram(file))),
    );
  }
}
