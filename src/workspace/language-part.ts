import type { Analysis } from "../analysis/analysis.js";
import type { Dependencies } from "../analysis/dependencies/index.js";
import { Snapshot } from "./disk.js";
import type { Dialect, Flaw, LoadedLanguage, Resolver, SourceLanguage } from "./language.js";
import { followingLinks } from "./links.js";
import { isInstalled } from "./listing.js";
import { parserOf } from "./parsers.js";
import { type Draft, Sources } from "./sources.js";
import type { ProjectFiles } from "./project-files.js";
import { rolesOf } from "./roles.js";
import { Session } from "./session.js";

/** One language's part of a project: its sources, and their analysis for as long as that holds. */
export class LanguagePart {
  readonly language: SourceLanguage;
  readonly #project: ProjectFiles;
  readonly #sources: Sources;
  readonly #edited = new Set<string>();
  /** The linted file, if it is not among the listed ones but could change what runs. */
  #extra: string | undefined;
  #resolver: Resolver | undefined;
  #session: Session | undefined;
  #files: string[] | undefined;
  #usesTransport: boolean | undefined;

  constructor(project: ProjectFiles, language: SourceLanguage, sibling?: LanguagePart) {
    this.language = language;
    this.#project = project;
    this.#sources = new Sources(project.disk, language, sibling && sibling.#sources);
  }

  /** The listed files of this language, and the linted one. */
  get files(): string[] {
    const { root, all, realPath } = this.#project;
    const sourceAt = (file: string): string | [] => {
      const real = realPath(file);
      return real === file || !isInstalled(root, real) ? real : [];
    };
    return (this.#files ??= [
      ...new Set(all.filter((file) => this.language.claims(file)).flatMap(sourceAt)),
      ...(this.#extra ? [this.#extra] : []),
    ]);
  }

  get usesTransport(): boolean {
    return (this.#usesTransport ??=
      this.language.buildsTransport?.(this.#project.all, this.#project.disk) ||
      this.files.some((file) => this.roleOf(file) !== "test" && this.#sources.scanOf(file).usesTransport));
  }

  roleOf = (file: string): ReturnType<ProjectFiles["roleOf"]> => this.#project.roleOf(file, this.language);

  flawOf(file: string): Flaw | undefined {
    return this.#sources.flawOf(file);
  }

  /** Only the text of these files has changed. */
  noteEdits(files: Iterable<string>): void {
    for (const file of files) this.#edited.add(file);
    this.#usesTransport = undefined;
  }

  /** Files came or went, or a manifest changed. */
  reset(): void {
    this.#sources.prune();
    this.#resolver = this.#session = this.#files = this.#usesTransport = undefined;
  }

  /** An analysis that has outlived an edit is kept only if it `suffices` for what is about to be asked. */
  analyse(draft?: Draft, suffices: (analysis: Analysis) => boolean = () => false): Session {
    const parser = parserOf(this.language);
    const isPresent = (dialect: Dialect): boolean =>
      dialect.claims(draft?.file ?? "") ||
      [this.#project.all, this.#project.entries].some((files) => files.some((file) => dialect.claims(file)));
    for (const dialect of this.language.dialects?.filter(isPresent) ?? []) parserOf(dialect);
    this.#setDraft(draft);
    const [session, edited] = [this.#session, [...this.#edited]];
    if (session && edited.some((file) => session.hasOtherTraits(file))) this.#resolver = this.#session = undefined;
    else if (session && !edited.every((file) => session.survives(file))) this.#session = undefined;
    else if (session?.analysis.isAmended && !suffices(session.analysis)) this.#session = undefined;
    this.#edited.clear();
    return (this.#session ??= this.#createSession(parser));
  }

  /** None where no server of this language could load a package. */
  dependencies(draft?: Draft): Dependencies | undefined {
    const { analysis } = this.analyse(draft);
    const { installsInto } = this.language;
    if (analysis.entries.length === 0 || installsInto === undefined) return undefined;
    if (analysis.dependencies) return analysis.dependencies;
    throw new Error(
      `the dependencies of ${analysis.entries[0]} cannot be read: nothing is installed in ${installsInto}.`,
    );
  }

  #setDraft(draft: Draft | undefined): void {
    const sources = this.#sources;
    const involved = [sources.draft?.file, draft?.file].filter((file) => file !== undefined);
    const scans = involved.map((file) => sources.scanOf(file).usesTransport);
    sources.draft = draft && { file: draft.file, text: draft.text };
    for (const file of involved) this.#edited.add(file);
    if (involved.some((file, index) => sources.scanOf(file).usesTransport !== scans[index]))
      this.#usesTransport = undefined;

    const extra = draft && this.#isExtra(draft.file) ? draft.file : undefined;
    if (extra !== this.#extra) this.reset();
    this.#extra = extra;
  }

  #isExtra(file: string): boolean {
    if (this.#project.has(file) && this.language.claims(file)) return false;
    const { mayAnchor, maySpawn, usesTransport, isProgram } = this.#sources.scanOf(file);
    return mayAnchor || maySpawn || usesTransport || isProgram || this.#project.disk.text(file) === undefined;
  }

  #createSession(parser: LoadedLanguage): Session {
    const { root, disk, all, unlisted, links, realPath, entries, label } = this.#project;
    const textOf = (file: string): string | undefined => this.#sources.textOf(file);
    const tree = { root, disk, unlisted, textOf, files: this.#extra ? [...new Set([...all, this.#extra])] : all };
    if (!this.#resolver) {
      const created = parser.createResolver(tree);
      this.#sources.outline = created.outline;
      this.#resolver = followingLinks(created, links, realPath);
    }
    const resolver = this.#resolver;
    const files = new Set([...this.files, ...resolver.declaredPrograms]);
    return new Session({
      files: [...files],
      entries: entries.filter((file) => files.has(file) || this.language.claims(file)),
      roleOf: rolesOf(this.#project, this.language, resolver),
      label,
      isBeingEdited: !(disk instanceof Snapshot),
      installationFor: (servers) => parser.findInstallation?.(tree, servers),
      sources: this.#sources,
      parser,
      resolver,
    });
  }
}
