/** The line that takes the whole console off stdout. */
import type { DependencyPrint } from "../../../analysis/verdict.js";
import { CHANNELS, REDIRECT_MODULE, REDIRECT_STATEMENT, STDOUT_METHODS } from "../../../catalog/javascript/console.js";
import { lineBreakOf } from "../../../findings/edits.js";
import { type Cover, type Edit, risky } from "../../../findings/finding.js";
import { insertFirstLine } from "./edits.js";
import type { LintedFile } from "./linted-file.js";

/** Imports run before a module's statements, so there the redirect has to be an import itself. */
export function consoleRedirect(file: LintedFile, hoistsImports: boolean): Edit {
  const hasImports = file.sourceCode.ast.body.some((statement) => "source" in statement && statement.source);
  if (!hoistsImports || !hasImports) return insertFirstLine(file, `${REDIRECT_STATEMENT};`);
  const excuse = /\.[cm]?tsx?$/.test(file.path)
    ? `// @ts-ignore -- TypeScript cannot resolve a data: URL.${lineBreakOf(file.text)}`
    : "";
  return insertFirstLine(file, `${excuse}import "${REDIRECT_MODULE}";`);
}

/** The redirect is an edit of the entry, and so is offered only in that file. */
export function coverOf(file: LintedFile, { entry, stoppedBy }: DependencyPrint): Cover {
  if (![...STDOUT_METHODS.keys()].some((method) => stoppedBy.includes(CHANNELS.method(method))))
    return { action: "Turn its output off: it passes by the console, so no redirect of that stops it.", remedies: [] };
  const edit = consoleRedirect(file, entry.hoistsImports);
  return {
    action: `Turn its output off, or redirect the console first in ${entry.label}.`,
    remedies: entry.isThisFile ? [risky("Redirect every console method before anything else runs.", edit)] : [],
  };
}
