/** What passes between the command and the thread that checks. All of it is plain data. */
import type { Linter, Rule } from "eslint";

export interface CheckOptions {
  paths: string[];
  entry: string[];
  fix: boolean;
  strict: boolean;
  "suppress-all": boolean;
  "prune-suppressions": boolean;
}

/** The reports of one linted file, for its text with the fixes. */
export interface FileReport {
  file: string;
  /** With its BOM, which positions do not count. */
  text: string;
  isFixed: boolean;
  messages: Linter.LintMessage[];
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

export type Answer = { outcome: Outcome } | { error: Error };
