/** GitLab's Code Quality report. */
import { createHash } from "node:crypto";
import { printable } from "../../eslint/printable.js";
import { problemsOf } from "./placed.js";
import type { Report } from "./reporter.js";

export function format(report: Report): string {
  const seen = new Map<string, number>();
  const issues = problemsOf(report).map(({ label, ruleId, code, message, severity, line, endLine = line }) => {
    // GitLab shows one issue for each fingerprint, and takes a new one for a new issue. So moving a line must keep it.
    const identity = JSON.stringify([label, ruleId, code.trim()]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      description: message,
      check_name: ruleId,
      fingerprint: createHash("sha256")
        .update(`${identity}${seen.get(identity)}`)
        .digest("hex"),
      severity: severity === 2 ? "major" : "minor",
      location: { path: label, lines: { begin: line, end: endLine } },
    };
  });
  return printable(JSON.stringify(issues));
}
