import type { Outcome } from "../outcome.js";

export type Report = Required<Pick<Outcome, "root" | "files" | "rulesMeta" | "notes" | "isComplete">>;

export interface Reporter {
  /** Gives all that goes to stdout. */
  format: (report: Report) => string | Promise<string>;
  /** That includes the notes, which otherwise go to stderr. */
  showsNotes?: boolean;
}
