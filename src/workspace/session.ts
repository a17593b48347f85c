import { isDeepStrictEqual } from "node:util";
import { Analysis } from "../analysis/analysis.js";
import type { Codebase, Scan } from "../analysis/codebase.js";
import type { Module } from "../ir/ir.js";
import { interned } from "../ir/interning.js";
import { memo } from "../util/collections.js";
import type { LoadedLanguage, Resolver } from "./language.js";
import { commandsOf } from "./roles.js";
import type { Sources } from "./sources.js";

export interface Inputs extends Pick<Codebase, "files" | "roleOf" | "label" | "isBeingEdited" | "installationFor"> {
  entries: readonly string[];
  sources: Sources;
  parser: LoadedLanguage;
  resolver: Resolver;
}

/**
 * One analysis, and the scans and modules that it has read. A module holds no positions and no prose, so the analysis
 * outlives an edit that only moves text or rewords a message, and the fix of a print.
 */
export class Session {
  readonly analysis: Analysis;
  readonly codebase: Codebase;
  /** Whether a user can start a program here: a manifest names one, or one of several sources is made to be run. */
  readonly declaresCommand: boolean;
  readonly #inputs: Inputs;
  readonly #scans = new Map<string, Scan>();
  readonly #modules = new Map<string, Module | undefined>();
  /** For each edited file, the last module that the analysis has taken for the one that it read. */
  readonly #present = new Map<string, Module | undefined>();

  constructor(inputs: Inputs) {
    const { files, roleOf, label, isBeingEdited, installationFor, sources, parser, resolver } = (this.#inputs = inputs);
    this.codebase = {
      files,
      roleOf,
      label,
      isBeingEdited,
      installationFor,
      catalog: parser.catalog,
      semantics: parser.semantics,
      declaredPrograms: resolver.declaredPrograms.filter((file) => roleOf(file) !== "test"),
      packages: resolver.packages,
      scanOf: (file) => memo(this.#scans, file, () => sources.scanOf(file)),
      moduleOf: (file) => memo(this.#modules, file, () => sources.loweredOf(file, parser)?.module),
      positionsOf: (file) => sources.loweredOf(file, parser)?.positions,
      lineOf: (file, offset) => sources.lineOf(file, offset),
      resolve: (specifier, from) => {
        const file = resolver.resolve(specifier, from);
        return file && interned(file);
      },
      matching: (pattern, from) => resolver.matching(pattern, from),
      launchesOf: (program) => resolver.launchesOf?.(program) ?? [],
      hooksOf: (command) => resolver.hooksOf?.(command) ?? [],
      holds: (circumstance, file) => resolver.holds(circumstance, file),
      hoistsImports: (file) => resolver.hoistsImports(file),
      isBuiltin: (specifier) => resolver.isBuiltin(specifier),
      packageOf: (file) => resolver.packageOf(file),
    };
    // Whatever a resolver has taken from a file's text must be there to compare with after an edit.
    for (const file of files) this.codebase.scanOf(file);
    parser.expectText?.(files.reduce((sum, file) => sum + (sources.textOf(file)?.length ?? 0), 0));
    const isProgram = (file: string): boolean => this.codebase.scanOf(file).isProgram && roleOf(file) === "source";
    this.declaresCommand =
      commandsOf(resolver).some((file) => roleOf(file) !== "test") || (files.length > 1 && files.some(isProgram));
    this.analysis = new Analysis(this.codebase, inputs.entries);
  }

  /** Whether the file's present text tells its language's resolver something else than before. */
  hasOtherTraits(file: string): boolean {
    const scan = this.#scans.get(file);
    return scan !== undefined && !isDeepStrictEqual(scan.traits, this.#inputs.sources.scanOf(file).traits);
  }

  /** Takes in the file's present text, and says whether the analysis still holds. */
  survives(file: string): boolean {
    const { sources, parser } = this.#inputs;
    const scan = this.#scans.get(file);
    if (scan) {
      // Each fix of a file's last print makes it quiet. That is asked anew for every verdict, so nothing rests on it.
      const fresh = sources.scanOf(file);
      if (!isDeepStrictEqual({ ...scan, isQuiet: undefined }, { ...fresh, isQuiet: undefined })) return false;
      this.#scans.set(file, fresh);
    }
    if (!this.#modules.has(file)) return true;
    const [read, present] = [this.#modules.get(file), sources.loweredOf(file, parser)?.module];
    if (present === (this.#present.get(file) ?? read)) return true;
    this.#present.set(file, present);
    return !!present && this.analysis.outlives(file, present);
  }
}
