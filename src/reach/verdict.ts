import type { PathPattern } from "./summary.js";

export type Phase = "startup" | "request" | "shutdown";

/** A write to ask about. */
export interface Question {
  at: number;
  /** The redirects, any of which keeps it off stdout. */
  stoppedBy?: readonly string[];
  /** It goes through a method that was captured here; these redirects count if they were in force then. */
  captured?: { at: number; stoppedBy: readonly string[] };
  /** It sets up something that writes later, so redirects that follow it at startup count too. */
  writesLater?: boolean;
  /** It is a static import, which runs before the file's statements. */
  isImport?: boolean;
  /** It writes only what the script at one of these paths prints. */
  runs?: PathPattern[];
}

export type Verdict =
  | {
      kind: "serving";
      phase: Phase;
      /** From the entry to the function that holds the position. */
      route: string[];
      isInFunction: boolean;
      /** Its output may be meant for stdout: other commands run it too, or the process always exits after it. */
      isShared: boolean;
      /** The server writes its own messages, so a write may be one of them. */
      isHandWritten: boolean;
      /** The position is in a call that starts serving, such as a wrapper's spawn of the server. */
      isAnchor: boolean;
    }
  | { kind: "outside"; reason: Reason }
  /** A file that does not parse stands in the way. */
  | { kind: "unsure"; brokenFile: string };

/**
 * - `no-server`: nothing in the project serves stdio.
 * - `not-imported`, `not-called`: no server loads the file, or runs the function.
 * - `other-branch`: a guard or an exit keeps this part of the function from running while serving.
 * - `redirected`: it runs, but a redirect covers it.
 * - `quiet`: it runs a script of the project that prints nothing.
 */
export type Reason = "no-server" | "not-imported" | "not-called" | "other-branch" | "redirected" | "quiet";

/** A place where serving starts, and the state of redirects there. */
export interface Start {
  start: number;
  end: number;
  entry: string;
  /** Whether an import put at the top of this file would run before all else. */
  runsFirst: boolean;
  covered: string[];
  /** A module that is loaded before any redirect, if there is a redirect. */
  loadedBefore?: string;
  hoistsImports: boolean;
}
