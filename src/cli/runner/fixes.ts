import type { Linter } from "eslint";
import { byRange } from "./problems.js";

/** Makes each fix that does not touch an earlier one. The others are found again in the next pass. */
export function applyFixes(
  text: string,
  messages: readonly Linter.LintMessage[],
): { text: string; fixed: Linter.LintMessage[] } {
  const fixable = messages.flatMap((message) => (message.fix ? { ...message.fix, message } : [])).sort(byRange);
  const fixed: Linter.LintMessage[] = [];
  let [output, end] = ["", 0];
  for (const { range, text: replacement, message } of fixable) {
    if (fixed.length > 0 && range[0] <= end) continue;
    output += text.slice(end, range[0]) + replacement;
    end = range[1];
    fixed.push(message);
  }
  return { text: output + text.slice(end), fixed };
}
