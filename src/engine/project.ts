import path from "node:path";
import picomatch from "picomatch";
import { SCRIPT_PATH, TEST_PATH } from "../catalog/paths.js";
import { LANGUAGES } from "../languages/index.js";
import { Disk } from "../project/disk.js";
import type { SourceLanguage } from "../project/language.js";
import { listFiles } from "../project/listing.js";
import { type Draft, Sources } from "../project/sources.js";
import type { Codebase, FileRole } from "../reach/codebase.js";
import { memo } from "../reach/collections.js";
import { Reach } from "../reach/reach.js";

/** One project's files and analyses, kept in step with the disk and with the text being linted. */
export class Project {
  readonly #root: string;
  readonly #entries: readonly string[];
  readonly #disk = new Disk();
  readonly #sources = new Map(LANGUAGES.map((language) => [language, new Sources(this.#disk, language)]));
  readonly #reaches = new Map<SourceLanguage, Reach>();
  readonly #roles = new Map<string, FileRole>();
  #files: string[] | undefined;
  #hasTransport: boolean | undefined;

  constructor(root: string, entries: readonly string[]) {
    this.#root = root;
    this.#entries = entries;
  }

  refresh(): void {
    if (this.#disk.refresh().length === 0) return;
    this.#files = undefined;
    this.#invalidate();
  }

  async reachOf(languageName: string, draft?: Draft): Promise<Reach> {
    const language = LANGUAGES.find(({ name }) => name === languageName) as SourceLanguage;
    const parser = await language.load();
    const sources = this.#sources.get(language) as Sources;
    const isSaved = draft && this.#disk.text(draft.file) === draft.text && this.#listed().includes(draft.file);
    const next = isSaved ? undefined : draft;
    if (next?.file !== sources.draft?.file || next?.text !== sources.draft?.text) this.#invalidate();
    sources.draft = next && { file: next.file, text: next.text };

    return memo(this.#reaches, language, () => {
      const files = [...new Set([...this.#listed(), ...(next ? [next.file] : [])])];
      const resolver = parser.createResolver({ root: this.#root, disk: this.#disk, files });
      const entries = this.#matchEntries(files).filter((file) => language.claims(file) || file === next?.file);
      const codebase: Codebase = {
        files: [
          ...new Set([
            ...files.filter((file) => language.claims(file) || file === next?.file),
            ...resolver.declaredPrograms,
          ]),
        ],
        declaredPrograms: resolver.declaredPrograms,
        scanOf: (file) => sources.scanOf(file),
        summaryOf: (file) => sources.summaryOf(file, parser),
        resolve: (specifier, from) => resolver.resolve(specifier, from),
        matching: (pattern, from) => resolver.matching(pattern, from),
        hoistsImports: (file) => resolver.hoistsImports(file),
        isBuiltin: (specifier) => resolver.isBuiltin(specifier),
        packageOf: (file) => resolver.packageOf(file),
        roleOf: (file) => this.roleOf(file),
        label: (file) => this.#label(file),
      };
      return new Reach(codebase, entries);
    });
  }

  hasTransport(): boolean {
    return (this.#hasTransport ??= [...this.#sources].some(([language, sources]) =>
      [...this.#listed().filter((file) => language.claims(file)), ...(sources.draft ? [sources.draft.file] : [])].some(
        (file) => this.roleOf(file) !== "test" && sources.scanOf(file).usesTransport,
      ),
    ));
  }

  roleOf(file: string): FileRole {
    return memo(this.#roles, file, () => {
      const label = this.#label(file).replace(/^(?:\.\.\/)+/, "");
      return TEST_PATH.test(label) ? "test" : SCRIPT_PATH.test(label) ? "script" : "source";
    });
  }

  #invalidate(): void {
    this.#reaches.clear();
    this.#hasTransport = undefined;
  }

  #listed(): string[] {
    return (this.#files ??= listFiles(this.#disk, this.#root));
  }

  #label(file: string): string {
    return path.relative(this.#root, file).replaceAll(path.sep, "/");
  }

  #matchEntries(files: string[]): string[] {
    return this.#entries.flatMap((entry) => {
      const exact = path.resolve(this.#root, entry);
      const matches = picomatch(entry, { dot: true });
      const found = this.#disk.text(exact) === undefined ? files.filter((file) => matches(this.#label(file))) : [exact];
      if (found.length === 0) throw new Error(`the entry "${entry}" matches no file in ${this.#root}.`);
      return found;
    });
  }
}
