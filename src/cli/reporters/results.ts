import type { ESLint, Linter } from "eslint";
import type { FileReport, Problem } from "../outcome.js";

export type Counts = Pick<
  ESLint.LintResult,
  "errorCount" | "fatalErrorCount" | "warningCount" | "fixableErrorCount" | "fixableWarningCount"
>;

export function countsOf(messages: readonly Linter.LintMessage[]): Counts {
  const count = (severity: number, needsFix = false): number =>
    messages.filter((message) => message.severity === severity && (message.fix || !needsFix)).length;
  return {
    errorCount: count(2),
    fatalErrorCount: messages.filter(({ fatal }) => fatal).length,
    warningCount: count(1),
    fixableErrorCount: count(2, true),
    fixableWarningCount: count(1, true),
  };
}

/** A file's reports as ESLint hands them to a formatter. */
export function resultOf({ file, text, fixedCount, messages, suppressedMessages }: FileReport): ESLint.LintResult {
  return {
    filePath: file,
    messages: messages.map(withoutDetails),
    suppressedMessages: suppressedMessages.map(withoutDetails),
    ...countsOf(messages),
    ...(fixedCount > 0 ? { output: text } : messages.length > 0 && { source: text }),
    usedDeprecatedRules: [],
  };
}

function withoutDetails<Message extends Problem>(message: Message): Message {
  const plain = { ...message };
  delete plain.details;
  return plain;
}
