import { NAMESPACE } from "../../eslint/settings.js";
import { BOM } from "../../workspace/disk.js";
import { labelOf } from "../../workspace/root.js";
import type { FileReport, Problem } from "../outcome.js";
import type { Report } from "./reporter.js";

/** A problem, with what our own formats need to know of its file. */
export interface Placed extends Problem {
  ruleId: string;
  report: FileReport;
  /** The file's path from the root. */
  label: string;
  /** The text of its first line. */
  code: string;
}

/** ESLint names no rule for these, and CI services want one. */
export const RULELESS = {
  syntax: { id: `${NAMESPACE}/syntax-error`, description: "A config does not parse" },
  unused: { id: `${NAMESPACE}/unused-disable-comment`, description: "A disable comment hides nothing" },
};

export function problemsOf({ root, files }: Report): Placed[] {
  return files.flatMap((report) => {
    if (report.messages.length === 0) return [];
    const lines = (report.text.startsWith(BOM) ? report.text.slice(1) : report.text).split(report.lineEnd);
    return report.messages.map((problem) => ({
      ...problem,
      ruleId: problem.ruleId ?? RULELESS[problem.fatal ? "syntax" : "unused"].id,
      report,
      label: labelOf(root, report.file),
      code: lines[problem.line - 1] ?? "",
    }));
  });
}
