import type { Codebase, FileRole, Scan } from "../reach/codebase.js";
import type { Summary } from "../reach/summary.js";
import type { Content, Disk } from "./disk.js";
import type { Unlisted } from "./unlisted.js";

/** Why a file was not read. One that is `misparsed` was read but for its syntax errors; what is `locked` is a folder. */
export type Flaw =
  Extract<Content, { problem: string }>["problem"] | "unparsable" | "misparsed" | "too-deep" | "locked";

/** What a language may know of the project around a file. */
export interface Tree {
  root: string;
  disk: Disk;
  /** Every file of the project, in any language. */
  files: readonly string[];
  unlisted: Unlisted;
}

export type Resolver = Pick<
  Codebase,
  "declaredPrograms" | "resolve" | "matching" | "hoistsImports" | "isBuiltin" | "packageOf"
>;

/** All that the reach engine needs from a programming language. */
export interface SourceLanguage {
  name: string;
  claims(file: string): boolean;
  /** For a path relative to the root, where the usual folder names would mislead. */
  roleOf?(label: string): FileRole | undefined;
  scan(text: string): Scan;
  /** Whether a build brings in an MCP transport that no source has to name. */
  buildsTransport?(files: readonly string[], disk: Disk): boolean;
  /** Loads the parser. It is asked for only when a file of this language is linted. */
  load(): Promise<LoadedLanguage>;
}

export interface LoadedLanguage {
  /** Returns nothing for a file that does not parse. */
  summarise(file: string, text: string, scan: Scan): Summary | undefined;
  /** What is wrong with the text just summarised, if the lack of a summary does not say it all. */
  flawIn(file: string, text: string): Flaw | undefined;
  /** Plain data for this language's rules, which cannot wait for a parser to load. */
  inspect?(file: string, text: string): unknown;
  /** The resolver may cache freely: it is dropped when any file but a source's text changes. */
  createResolver(tree: Tree): Resolver;
}
