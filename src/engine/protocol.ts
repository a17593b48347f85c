import type { MessagePort } from "node:worker_threads";
import type { Flaw } from "../project/language.js";
import type { FileRole } from "../reach/codebase.js";
import type { Question, Start, Verdict } from "../reach/verdict.js";

/**
 * The engine runs in a thread of its own for the sake of its stack: oxc overflows an ordinary one on deeply nested
 * input, which kills the whole process. The memory is only reserved.
 */
export const STACK_MB = 2048;

export const [WAITING, ANSWERED, DEAD] = [0, 1, 2];

/** One end of the connection between a caller and the engine. */
export interface Line {
  port: MessagePort;
  /** Carries the cause of the engine's death. */
  obituary: MessagePort;
  /** Holds `WAITING`, `ANSWERED` or `DEAD`. */
  signal: Int32Array;
}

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

/** The files that rules can report on, and the text that such a file holds. */
export interface Watched {
  files: readonly string[];
  hints: readonly RegExp[];
}

export interface Outline {
  /** None if the file does not parse. */
  functions?: { name: string; at: number }[];
}

/** How much of a project's servers could be read. */
export interface Survey {
  /** Their entries, relative to the root. */
  servers: string[];
  /** The files that a server may load, listed or not. Installed packages are left out. */
  served: string[];
  /** The files that may hide a write if they are not read: those served, programs, and what names an SDK. */
  needed: string[];
  /** The sources that are known not to be readable. */
  flaws: Map<string, Flaw>;
}

/** What the engine's thread can be asked. */
export interface Requests {
  verdicts(file: FileKey, questions: readonly Question[]): Answers;
  starts(file: FileKey): Start[];
  outline(file: FileKey): Outline;
  /** What a language's `inspect` makes of a text. */
  inspect(language: string, file: string, text: string): unknown;
  /** The entries of the stdio servers in one language, relative to the root. */
  servers(project: ProjectKey, language: string): string[];
  /** Whether a path, built or source, in any language, is the entry of a stdio server. */
  isServer(project: ProjectKey, file: string): boolean;
  /** Stops checking the disk for changes, in a process that lints once and exits. */
  freeze(): void;
  /** Works out in advance what verdicts will need. */
  prepare(project: ProjectKey, language: string): void;
  survey(project: ProjectKey, language: string): Survey;
  /** Whether git ignores a file, given by its real path. */
  isIgnored(project: ProjectKey, file: string): boolean;
  fingerprint(project: ProjectKey, watched: Watched): string;
}

export interface Request {
  method: keyof Requests;
  args: unknown[];
  /** Nobody waits for the answer. */
  isNotice?: boolean;
}

export type Response = { value: unknown } | { error: string };
