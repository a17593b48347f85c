import type { MessagePort } from "node:worker_threads";
import type { Watched } from "../workspace/fingerprint.js";
import type { ProjectKey } from "../workspace/project.js";
import type { Survey } from "../workspace/reading.js";

export type { ProjectKey, Survey, Watched };
import type { FileRole } from "../analysis/codebase.js";
import type { Remedy } from "../findings/finding.js";
import type { DependencyPrint, Question, Start, Verdict } from "../analysis/verdict.js";

export const [WAITING, ANSWERED, DEAD] = [0, 1, 2];

/** One end of the connection between a caller and the engine. */
export interface Line {
  port: MessagePort;
  /** Carries the cause of the engine's death. */
  obituary: MessagePort;
  /** Holds `WAITING`, `ANSWERED` or `DEAD`. */
  signal: Int32Array;
  /** Holds the number of notices that the engine has yet to finish. */
  backlog: Int32Array;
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
  /** Whether a manifest names a program in this language, whose stdout may be its product. */
  declaresCommand: boolean;
  /** Whether git ignores the file. */
  isIgnored: boolean;
}

export interface Outline {
  /** None if the file does not parse. */
  functions?: { name: string; at: number }[];
}

/** What the engine's thread can be asked. */
export interface Requests {
  verdicts(file: FileKey, questions: readonly Question[]): Answers;
  /** The tests that have one outcome while serving, by the offset of their end. */
  truths(file: FileKey): Map<number, boolean>;
  starts(file: FileKey): Start[];
  dependencyPrints(file: FileKey): DependencyPrint[];
  /** The installed packages that were too large to read to their end. */
  unreadPackages(project: ProjectKey, language: string): string[];
  covers(file: FileKey, at: number): Remedy[];
  outline(file: FileKey): Outline;
  /** What a language's `inspect` makes of a text. */
  inspect(language: string, file: string, text: string): unknown;
  /** The entries of the stdio servers in one language, relative to the root. */
  servers(project: ProjectKey, language: string): string[];
  /** Whether a path, built or source, in any language, is the entry of a stdio server, and what it takes to serve. */
  serverAt(project: ProjectKey, file: string): "program" | "subcommand" | undefined;
  /** Whether a saved file runs the code at an offset on its way to serving, as a manifest does one of its commands. */
  servesFrom(project: ProjectKey, language: string, file: string, at: number): boolean;
  /** Stops checking the disk for changes, in a process that lints once and exits. */
  freeze(): void;
  /** Takes in the files that were edited in the frozen disk. */
  edited(project: ProjectKey, files: readonly string[]): void;
  /** Works out in advance what verdicts will need. A process that `isBrief` is not likely to need it again. */
  prepare(project: ProjectKey, language: string, isBrief?: boolean): void;
  survey(project: ProjectKey, language: string): Survey;
  /** Whether git ignores a file, given by its real path. */
  isIgnored(project: ProjectKey, file: string): boolean;
  fingerprint(project: ProjectKey, watched: Watched, dependencies: boolean): string;
}

export interface Request {
  method: keyof Requests;
  args: unknown[];
  /** Nobody waits for the answer. */
  isNotice?: boolean;
}

export type Response = { value: unknown } | { error: string };
