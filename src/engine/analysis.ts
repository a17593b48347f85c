import { isDeepStrictEqual } from "node:util";
import type { LoadedLanguage, Resolver } from "../project/language.js";
import type { Sources } from "../project/sources.js";
import type { Codebase, Scan } from "../reach/codebase.js";
import { memo } from "../reach/collections.js";
import { Reach } from "../reach/reach.js";
import type { Summary } from "../reach/summary.js";
import type { Question, Start, Verdict } from "../reach/verdict.js";
import { Alignment } from "./alignment.js";

export interface Inputs extends Pick<Codebase, "files" | "roleOf" | "label"> {
  entries: readonly string[];
  sources: Sources;
  parser: LoadedLanguage;
  resolver: Resolver;
}

/**
 * One run of the reach engine, and the scans and summaries that it has read. It outlives an edit that only moves text,
 * as most keystrokes and nearly all fixes do.
 */
export class Analysis {
  readonly reach: Reach;
  readonly codebase: Codebase;
  readonly #inputs: Inputs;
  readonly #scans = new Map<string, Scan>();
  readonly #summaries = new Map<string, Summary | undefined>();
  readonly #moved = new Map<string, { summary: Summary; alignment: Alignment }>();

  constructor(inputs: Inputs) {
    const { files, roleOf, label, sources, parser, resolver } = (this.#inputs = inputs);
    this.codebase = {
      files,
      roleOf,
      label,
      declaredPrograms: resolver.declaredPrograms,
      scanOf: (file) => memo(this.#scans, file, () => sources.scanOf(file)),
      summaryOf: (file) => memo(this.#summaries, file, () => sources.summaryOf(file, parser)),
      resolve: (specifier, from) => resolver.resolve(specifier, from),
      matching: (pattern, from) => resolver.matching(pattern, from),
      hoistsImports: (file) => resolver.hoistsImports(file),
      isBuiltin: (specifier) => resolver.isBuiltin(specifier),
      packageOf: (file) => resolver.packageOf(file),
    };
    this.reach = new Reach(this.codebase, inputs.entries);
  }

  /** The summaries read so far; `undefined` for a file that gave none. */
  get summaries(): ReadonlyMap<string, Summary | undefined> {
    return this.#summaries;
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
    if (!this.#summaries.has(file)) return true;

    const [read, summary] = [this.#summaries.get(file), sources.summaryOf(file, parser)];
    if (summary && summary === this.#moved.get(file)?.summary) return true;
    this.#moved.delete(file);
    const alignment = read && summary && read !== summary ? Alignment.of(read, summary) : undefined;
    if (summary && alignment) this.#moved.set(file, { summary, alignment });
    return read === summary || alignment !== undefined;
  }

  verdictOf(file: string, question: Question): Verdict {
    const alignment = this.#moved.get(file)?.alignment;
    if (!alignment) return this.reach.verdictOf(file, question);
    const captured = question.captured && { ...question.captured, at: alignment.toBefore(question.captured.at) };
    return this.reach.verdictOf(file, { ...question, captured, at: alignment.toBefore(question.at) });
  }

  startsIn(file: string): Start[] {
    const alignment = this.#moved.get(file)?.alignment;
    return this.reach
      .startsIn(file)
      .map((found) =>
        alignment ? { ...found, start: alignment.toAfter(found.start), end: alignment.toAfter(found.end) } : found,
      );
  }

  /** The summary of the file's present text. */
  summaryOf(file: string): Summary | undefined {
    return this.#inputs.sources.summaryOf(file, this.#inputs.parser);
  }
}
