import type { Codebase, FileRole, Installation, Scan } from "../analysis/codebase.js";
import type { Remedy } from "../findings/finding.js";
import type { Lowered } from "../ir/emitter.js";
import type { Content, Disk } from "./disk.js";
import type { Unlisted } from "./unlisted.js";

/** Why a file was not read. One that is `misparsed` was read but for its syntax errors; what is `locked` is a folder. */
export type Flaw =
  Extract<Content, { problem: string }>["problem"] | "unparsable" | "misparsed" | "too-deep" | "too-complex" | "locked";

/** What a language may know of the project around a file. */
export interface Tree {
  root: string;
  disk: Disk;
  /** Every file of the project, in any language. */
  files: readonly string[];
  unlisted: Unlisted;
  /** The text of a source, which for the linted file may not be saved. */
  textOf(file: string): string | undefined;
}

export type Resolver = Pick<
  Codebase,
  "declaredPrograms" | "resolve" | "matching" | "hoistsImports" | "isBuiltin" | "packageOf" | "holds" | "packages"
> & {
  /** Those of the declared programs that a manifest names only as a package's exports. */
  readonly declaredLibraries?: readonly string[];
  launchesOf?: Codebase["launchesOf"];
  hooksOf?: Codebase["hooksOf"];
  readonly outline?: Outline;
};

/** What lowering a file must know of the others. Every file is lowered anew when the key changes. */
export interface Outline {
  readonly key: string;
}

/** One of several languages that make one program. Its parser is loaded only for a project that has its files. */
export interface Dialect {
  name: string;
  claims(file: string): boolean;
  load(): Promise<unknown>;
}

/** All that the analysis needs from a programming language. */
export interface SourceLanguage {
  name: string;
  dialects?: readonly Dialect[];
  claims(file: string): boolean;
  /** For a path relative to the root, where the usual folder names would mislead. */
  roleOf?(label: string): FileRole | undefined;
  scan(text: string, file: string): Scan;
  /** Every file with a `main` is a declared program, so being one is no sign of a server. */
  declaresEveryMain?: boolean;
  /** Where its packages are looked for, in words. */
  installsInto?: string;
  /** Whether a build brings in an MCP transport that no source has to name. */
  buildsTransport?(files: readonly string[], disk: Disk): boolean;
  /** Loads the parser. It is asked for only when a file of this language is linted. */
  load(): Promise<LoadedLanguage>;
}

export interface LoadedLanguage extends Pick<Codebase, "catalog" | "semantics"> {
  /** Returns nothing for a file that does not parse. */
  lower(file: string, text: string, outline?: Outline): Lowered | undefined;
  /** Is told how long the project's sources are in all, before any is lowered. */
  expectText?(length: number): void;
  /** What is wrong with the text just lowered, if the lack of a module does not say it all. */
  flawIn(file: string, text: string): Flaw | undefined;
  /** Plain data for this language's rules, which cannot wait for a parser to load. */
  inspect?(file: string, text: string): unknown;
  /** None if nothing is installed for the entries, or if this language's packages cannot be read. */
  findInstallation?(tree: Tree, entries: readonly string[]): Installation | undefined;
  /** The edits that keep what the statement at an offset prints off stdout. */
  coverAt?(text: string, at: number): Remedy[];
  /** The resolver may cache freely: it is dropped when a source's `traits` or any other file changes. */
  createResolver(tree: Tree): Resolver;
}

/** A language also goes by the names of its dialects. */
export function isNamed(language: SourceLanguage, name: string): boolean {
  return [language, ...(language.dialects ?? [])].some((each) => each.name === name);
}
