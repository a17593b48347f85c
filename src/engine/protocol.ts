import type { FileRole } from "../reach/codebase.js";
import type { Question, Start, Verdict } from "../reach/verdict.js";

/** The project that a request is about. */
export interface ProjectKey {
  root: string;
  /** Files or globs, relative to the root. */
  entries: readonly string[];
}

/** The linted file, with the text that ESLint holds. */
export interface FileKey extends ProjectKey {
  /** The name of a `SourceLanguage`. */
  language: string;
  file: string;
  text: string;
}

export interface Answers {
  /** One for each question. */
  verdicts: Verdict[];
  role: FileRole;
  /** Whether any source, in any language, imports or implements an MCP transport. */
  hasTransport: boolean;
}

/** What the engine's thread can be asked. */
export interface Requests {
  verdicts(file: FileKey, questions: readonly Question[]): Answers;
  starts(file: FileKey): Start[];
  /** The entries of the stdio servers in one language, relative to the root. */
  servers(project: ProjectKey, language: string): string[];
}

export interface Request {
  method: keyof Requests;
  args: unknown[];
}

export type Response = { value: unknown } | { error: string };
