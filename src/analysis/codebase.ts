import type { Catalog, Circumstance } from "../catalog/behaviour.js";
import type { Directive, Module, Semantics } from "../ir/ir.js";
import type { Positions } from "../ir/positions.js";

/** A path with `*` for each unknown piece. It is relative to the file if it starts with `.`, else to any folder. */
export type PathPattern = string;

/** What a quick look at a file's text tells, without parsing it. Each flag may be a false hint. */
export interface Scan {
  specifiers: string[];
  mayAnchor: boolean;
  maySpawn: boolean;
  /** It imports or implements an MCP transport of any kind: stdio, HTTP or a client's. */
  usesTransport: boolean;
  /** It is made to be run: it has a hashbang or a `main` method, or asks whether it is the main module. */
  isProgram: boolean;
  /** It tells MCP methods such as `tools/list` apart by itself. */
  answersMethods: boolean;
  /** It speaks JSON-RPC, but nowhere says MCP. */
  isPlainRpc?: boolean;
  /** What reading stdin makes of it: a server's `loop`, or one if a file below answers methods. */
  readsStdinAs: "loop" | "stdin" | undefined;
  /** Those of its `mcp-stdio:` comments. */
  directives: Directive[];
  /** It uses a command-line library. Its strings may name these modules, each without its package. */
  commandLine?: { namedModules: string[] };
  isMinified?: boolean;
  /** Nothing in it can write to stdout. */
  isQuiet?: boolean;
  /** Whatever else its language's resolver takes from its text. An edit that changes this starts the analysis anew. */
  traits?: Readonly<Record<string, string | boolean>>;
}

export type FileRole = "source" | "script" | "test";

/** The installed packages of one language. Each has a folder, its home. */
export interface Installation {
  /** Text that any file which writes to stdout holds. */
  readonly printWord: RegExp;
  /** The paths of what other runtimes have, and ours lacks. */
  readonly absentApi?: RegExp;
  /** The redirects that decide which stream this text of a package's gets. */
  redirectsOf?(mention: string): readonly string[];
  /** None for a file of the project's. */
  homeOf(file: string): string | undefined;
  /** The installed source that a specifier names. */
  resolve(specifier: string, from: string, isImport: boolean): string | undefined;
  /** Whether the catalog stands in for the module. It `isDirect` if the project itself imports it. */
  isCatalogued(specifier: string, isDirect: boolean): boolean;
  textOf(file: string): string;
  /** The package's name and version. */
  titleOf(home: string): string;
  /** The path inside the package, as messages show it. */
  labelOf(file: string): string;
}

/** A module, or what these members lead to in it. */
export interface Plugin {
  file: string;
  path: readonly string[];
}

/** The sources of one language in one project, as the analysis sees them. Files are absolute paths. */
export interface Codebase {
  readonly catalog: Catalog;
  readonly semantics: Semantics;
  readonly files: readonly string[];
  /** The programs that manifests name. */
  readonly declaredPrograms: readonly string[];
  /** The process stays, as an editor's does, so an analysis should keep what it needs to outlive an edit. */
  readonly isBeingEdited: boolean;
  scanOf(file: string): Scan;
  /** None if the file cannot be read or has never parsed. */
  moduleOf(file: string): Module | undefined;
  /** These follow the file's present text, where an edit has left its module as it was. */
  positionsOf(file: string): Positions | undefined;
  lineOf(file: string, offset: number): number;
  /** The project's source that a specifier names; none for a package. */
  resolve(specifier: string, from: string): string | undefined;
  matching(pattern: PathPattern, from: string): string[];
  /** For each command that the project declares to start this program, the files that its runtime loads first. */
  launchesOf(program: string): readonly string[][];
  /** The modules whose exports a command-line framework runs before the command in this file. */
  hooksOf(command: string): readonly string[];
  /** None if nothing is installed for these entries. */
  installationFor(entries: readonly string[]): Installation | undefined;
  holds(circumstance: Circumstance, file: string): boolean;
  /** For a language whose modules have dotted names, and lie in packages that run before them. */
  readonly packages?: {
    nameOf(file: string): string;
    specifierOf(name: string): string;
    enclosing(file: string): string | undefined;
    /** What the project's manifests offer as plugins to the program that the file is a part of. */
    pluginsFor?(file: string): Plugin[];
  };
  /** Whether the file's static imports run before its own statements. */
  hoistsImports(file: string): boolean;
  /** Whether the specifier names a part of the runtime, which prints nothing when loaded. */
  isBuiltin(specifier: string): boolean;
  roleOf(file: string): FileRole;
  packageOf(file: string): string;
  /** The path as messages show it. */
  label(file: string): string;
}
