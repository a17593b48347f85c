import type { PathPattern, Summary } from "./summary.js";

/** What a quick look at a file's text tells, without parsing it. Each flag may be a false hint. */
export interface Scan {
  specifiers: string[];
  mayAnchor: boolean;
  maySpawn: boolean;
  /** It imports or implements an MCP transport of any kind: stdio, HTTP or a client's. */
  usesTransport: boolean;
  hasHashbang: boolean;
  /** Nothing in it can write to stdout. */
  isQuiet?: boolean;
}

export type FileRole = "source" | "script" | "test";

/** The sources of one language in one project, as the reach engine sees them. Files are absolute paths. */
export interface Codebase {
  readonly files: readonly string[];
  /** The programs that manifests name. */
  readonly declaredPrograms: readonly string[];
  scanOf(file: string): Scan;
  /** None if the file cannot be read or has never parsed. */
  summaryOf(file: string): Summary | undefined;
  /** The project's source that a specifier names; none for a package. */
  resolve(specifier: string, from: string): string | undefined;
  matching(pattern: PathPattern, from: string): string[];
  /** Whether the file's static imports run before its own statements. */
  hoistsImports(file: string): boolean;
  /** Whether the specifier names a part of the runtime, which prints nothing when loaded. */
  isBuiltin(specifier: string): boolean;
  roleOf(file: string): FileRole;
  packageOf(file: string): string;
  /** The path as messages show it. */
  label(file: string): string;
}
