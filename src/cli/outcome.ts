/** What passes between the command and the thread that checks. All of it is plain data. */
import type { Linter, Rule } from "eslint";
import type { Background } from "../eslint/judge.js";

export interface CheckOptions {
  paths: string[];
  entry: string[];
  fix: boolean;
  diff: boolean;
  showsProgress: boolean;
  strict: boolean;
  dependencies?: boolean;
  "suppress-all": boolean;
  "prune-suppressions": boolean;
}

/** ESLint's message. One from a rule also has its parts, for the formats that lay them out. */
export interface Problem extends Linter.LintMessage {
  details?: Background & {
    /** The message without its route and its action. */
    headline: string;
    action: string | undefined;
  };
}

/** The reports of one linted file, for its text with the fixes. */
export interface FileReport {
  file: string;
  /** With its BOM, which positions do not count. */
  text: string;
  /** What ends a line in its language. */
  lineEnd: RegExp;
  /** How many problems its fixes remove. */
  fixedCount: number;
  /** It lies outside the paths, so it is never fixed. */
  isOutside: boolean;
  messages: Problem[];
  suppressedMessages: Linter.SuppressedLintMessage[];
}

/** A file's text as it was checked, and as it is to be. */
export interface Rewrite {
  file: string;
  /** None for a new file. */
  before: string | undefined;
  after: string;
}

export interface Outcome {
  root: string;
  /** In the order of their paths. None if there was nothing to check. */
  files?: FileReport[];
  /** Of every rule, by its id. */
  rulesMeta: Record<string, Rule.RuleMetaData>;
  /** For stderr, a line each. */
  notes: string[];
  /** All that a server may need was read. */
  isComplete: boolean;
  /** The fixes, still to be written. */
  rewrites: Rewrite[];
  /** The changed suppressions, still to be written. */
  baseline?: Rewrite;
}

export type Answer = { progress: string } | { outcome: Outcome } | { error: Error };
