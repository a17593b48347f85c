import type { Scan } from "../analysis/codebase.js";
import type { Lowered } from "../ir/emitter.js";
import { countBelow } from "../util/collections.js";
import { type Disk, MAX_FILE_BYTES } from "./disk.js";
import type { Flaw, LoadedLanguage, Outline, SourceLanguage } from "./language.js";

/** The text of the file being linted, which may not be what the disk holds. */
export interface Draft {
  file: string;
  text: string;
}

interface Source {
  text: string | undefined;
  scan: Scan;
  /** The key of the outline that it was parsed under, if it was parsed. */
  parsedUnder?: string;
  lowered?: Lowered;
  flaw?: Flaw;
  lineEnds?: number[];
  /** What the file was when it last parsed. */
  lastGood?: Lowered;
}

/** Scans and modules of one language's files, each kept for as long as its text stays the same. */
export class Sources {
  draft: Draft | undefined;
  outline: Outline | undefined;
  readonly #disk: Disk;
  readonly #language: SourceLanguage;
  readonly #sources: Map<string, Source>;

  constructor(disk: Disk, language: SourceLanguage, earlier?: Sources) {
    this.#disk = disk;
    this.#language = language;
    this.#sources = new Map(earlier ? earlier.#sources : []);
  }

  scanOf(file: string): Scan {
    return this.#sourceOf(file).scan;
  }

  /** The last good module stands in for a neighbour that is in the middle of an edit, but never for the linted file. */
  loweredOf(file: string, parser: LoadedLanguage): Lowered | undefined {
    const source = this.#sourceOf(file);
    const key = this.outline?.key ?? "";
    if (source.parsedUnder !== key && source.text !== undefined && source.text.length <= MAX_FILE_BYTES) {
      source.lowered = parser.lower(file, source.text, this.outline);
      source.flaw = parser.flawIn(file, source.text) ?? (source.lowered ? undefined : "unparsable");
    }
    source.parsedUnder = key;
    return source.lowered ?? (file === this.draft?.file ? undefined : source.lastGood);
  }

  /** Why the file cannot be read. A syntax error is known only once its module has been asked for. */
  flawOf(file: string): Flaw | undefined {
    const content = this.#disk.read(file);
    return "problem" in content ? content.problem : this.#sourceOf(file).flaw;
  }

  textOf(file: string): string | undefined {
    return file === this.draft?.file ? this.draft.text : this.#disk.text(file);
  }

  /** The number of the line that holds the offset, from 1. */
  lineOf(file: string, offset: number): number {
    const source = this.#sourceOf(file);
    source.lineEnds ??= Array.from(source.text?.matchAll(/\r\n?|\n/g) ?? [], ({ index }) => index);
    return countBelow(source.lineEnds, offset) + 1;
  }

  /** Forgets the files that are gone. */
  prune(): void {
    for (const file of this.#sources.keys()) {
      if (file !== this.draft?.file && this.#disk.text(file) === undefined) this.#sources.delete(file);
    }
  }

  #sourceOf(file: string): Source {
    const text = this.textOf(file);
    const known = this.#sources.get(file);
    if (known && known.text === text) return known;
    const source = {
      text,
      scan: this.#language.scan(text ?? "", file),
      lastGood: known?.lowered ?? known?.lastGood,
    };
    this.#sources.set(file, source);
    return source;
  }
}
