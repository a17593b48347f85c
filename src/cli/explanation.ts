/** Puts a verdict into words for `mcp-stdio explain`. */

import path from "node:path";
import type { FileRole } from "../analysis/codebase.js";
import type { Cause, Doubt, Phase, Place, Reason, Verdict } from "../analysis/verdict.js";
import { flawOf } from "../findings/withheld.js";
import { Disk } from "../workspace/disk.js";
import { describeStep } from "./steps.js";

const WHEN: Record<Phase, string> = { startup: "at startup", request: "in a request", shutdown: "at shutdown" };

const WHY_NOT: Record<Reason, string> = {
  "no-server": "does not run while serving: no stdio server was found",
  "not-imported": "does not run while serving: no stdio server imports this file",
  "not-called": "does not run while serving: a server imports the file, but nothing that it runs names this function",
  "other-branch": "does not run while serving: a guard or an exit keeps it off every path that serves",
  redirected: "runs while serving, but a redirect keeps it off stdout",
  quiet: "runs a script that prints nothing",
};

/** The doubts that mean that someone else may want the output. The others are guesses, which their steps show. */
const SHARERS: Partial<Record<Doubt["kind"], string>> = {
  "other-mode": "runs it outside serving too",
  "shared-set-up": "may log through it outside serving",
  "shared-file": "loads this file for other work too",
  capture: "captures its output",
  leaving: "is always followed by an exit",
};

const CAUSES: Record<Cause["kind"], string> = {
  guard: "this guard keeps it out",
  mode: "it belongs to another mode, which is chosen or registered here",
  exit: "this call never returns",
  comment: 'a "not-serving" comment cuts the code here',
  redirect: "this redirect covers it",
};

const MAX_QUOTED = 100;

export function summaryOf(verdict: Verdict, role: FileRole): string {
  switch (verdict.kind) {
    case "serving": {
      const isShared = verdict.doubt && SHARERS[verdict.doubt.kind];
      return `runs while serving, ${WHEN[verdict.phase]}: ${verdict.route.join(" -> ")}${isShared ? " (its output may be wanted outside serving too)" : ""}`;
    }
    case "unsure":
      return `may run while serving: ${verdict.brokenFile} ${flawOf(verdict)}`;
    default:
      return (
        WHY_NOT[verdict.reason] + (verdict.reason === "not-imported" && role !== "source" ? `, which is a ${role}` : "")
      );
  }
}

/** The lines below the summary. */
export function detailsOf(verdict: Verdict, root: string): string[] {
  const lineAt = ({ file, line }: Place, text: string): string => `  ${file}:${line} ${text}`;
  if (verdict.kind === "unsure") return [];
  if (verdict.kind === "outside") {
    const { cause } = verdict;
    return cause ? [lineAt(cause.place, `${CAUSES[cause.kind]}: ${quoted(cause.place, root)}`)] : [];
  }
  const { steps = [], doubt } = verdict;
  const sharer = doubt && SHARERS[doubt.kind];
  return [...steps.map((step) => lineAt(step, describeStep(step))), ...(sharer ? [lineAt(doubt.place, sharer)] : [])];
}

function quoted({ file, line }: Place, root: string): string {
  const lines = new Disk().text(path.resolve(root, file))?.split(/\r\n?|\n/);
  const text = lines?.[line - 1]?.trim() ?? "";
  return text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}...` : text;
}
