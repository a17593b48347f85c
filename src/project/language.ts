import type { Codebase, FileRole, Scan } from "../reach/codebase.js";
import type { Summary } from "../reach/summary.js";
import type { Disk } from "./disk.js";

/** What a language may know of the project around a file. */
export interface Tree {
  root: string;
  disk: Disk;
  /** Every file of the project, in any language. */
  files: readonly string[];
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
  /** Plain data for this language's rules, which cannot wait for a parser to load. */
  inspect?(file: string, text: string): unknown;
  /** The resolver may cache freely: it is dropped when any file but a source's text changes. */
  createResolver(tree: Tree): Resolver;
}
