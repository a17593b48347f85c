import type { ESLint, Linter } from "eslint";
import { printable } from "../eslint/printable.js";
import { NAMESPACE } from "../eslint/settings.js";
import type { CheckOptions } from "./check-thread.js";

export function isOurs({ ruleId }: Linter.LintMessage): boolean {
  return ruleId?.startsWith(`${NAMESPACE}/`) ?? false;
}

/** Comments meant for the project's own ESLint name rules that are unknown here, or switch on ones that are not ours. */
export function withOurMessages(result: ESLint.LintResult): ESLint.LintResult {
  // A config file that does not parse has a message with its place; a comment that does not is no concern of ours.
  const messages = result.messages
    .filter((message) => isOurs(message) || message.message.startsWith("Parsing error"))
    .map((message) => ({ ...message, message: printable(message.message) }));
  const count = (severity: number, needsFix = false): number =>
    messages.filter((message) => message.severity === severity && (message.fix || !needsFix)).length;
  return Object.assign(result, {
    messages,
    suppressedMessages: result.suppressedMessages.filter(isOurs),
    errorCount: count(2),
    warningCount: count(1),
    fatalErrorCount: messages.filter(({ fatal }) => fatal).length,
    fixableErrorCount: count(2, true),
    fixableWarningCount: count(1, true),
  });
}

/** JSON keeps a file's name exactly, since its escapes can be read back. */
export async function formatResults(
  formatter: ESLint.LoadedFormatter,
  results: ESLint.LintResult[],
  { format, hasColors }: CheckOptions,
): Promise<string> {
  if (/^json(?:-with-metadata)?$/.test(format)) return printable(await formatter.format(results));
  const shown = results.map((result) => ({ ...result, filePath: printable(result.filePath) }));
  return formatter.format(shown, { color: hasColors || undefined });
}
