import type { Linter } from "eslint";
import { byRange } from "./problems.js";

/** Makes each fix that does not touch an earlier one. The others are found again in the next pass. */
export function applyFixes(text: string, messages: readonly Linter.LintMessage[]): string {
  let output = "";
  let end: number | undefined;
  for (const { range, text: replacement } of messages.flatMap(({ fix }) => fix ?? []).sort(byRange)) {
    if (end !== undefined && range[0] <= end) continue;
    output += text.slice(end, range[0]) + replacement;
    end = range[1];
  }
  return output + text.slice(end);
}
