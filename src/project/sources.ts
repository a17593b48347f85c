import type { Scan } from "../reach/codebase.js";
import type { Summary } from "../reach/summary.js";
import { type Disk, MAX_FILE_BYTES } from "./disk.js";
import type { Flaw, LoadedLanguage, SourceLanguage } from "./language.js";

/** The text of the file being linted, which may not be what the disk holds. */
export interface Draft {
  file: string;
  text: string;
}

interface Source {
  text: string | undefined;
  scan: Scan;
  isParsed: boolean;
  summary?: Summary;
  flaw?: Flaw;
  /** What the file was when it last parsed. */
  lastGood?: Summary;
}

/** Scans and summaries of one language's files, each kept for as long as its text stays the same. */
export class Sources {
  draft: Draft | undefined;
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

  /** The last good summary stands in for a neighbour that is in the middle of an edit, but never for the linted file. */
  summaryOf(file: string, parser: LoadedLanguage): Summary | undefined {
    const source = this.#sourceOf(file);
    if (!source.isParsed && source.text !== undefined && source.text.length <= MAX_FILE_BYTES) {
      source.summary = parser.summarise(file, source.text, source.scan);
      source.flaw = parser.flawIn(file, source.text) ?? (source.summary ? undefined : "unparsable");
    }
    source.isParsed = true;
    return source.summary ?? (file === this.draft?.file ? undefined : source.lastGood);
  }

  /** Why the file cannot be read. A syntax error is known only once its summary has been asked for. */
  flawOf(file: string): Flaw | undefined {
    const content = this.#disk.read(file);
    return "problem" in content ? content.problem : this.#sourceOf(file).flaw;
  }

  /** Forgets the files that are gone. */
  prune(): void {
    for (const file of this.#sources.keys()) {
      if (file !== this.draft?.file && this.#disk.text(file) === undefined) this.#sources.delete(file);
    }
  }

  #sourceOf(file: string): Source {
    const text = file === this.draft?.file ? this.draft.text : this.#disk.text(file);
    const known = this.#sources.get(file);
    if (known && known.text === text) return known;
    const source = {
      text,
      scan: this.#language.scan(text ?? ""),
      isParsed: false,
      lastGood: known?.summary ?? known?.lastGood,
    };
    this.#sources.set(file, source);
    return source;
  }
}
