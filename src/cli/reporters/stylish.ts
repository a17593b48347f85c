/** ESLint's default format, to the byte. Loading ESLint for it would take longer than checking a small project. */
import { styleText } from "node:util";
import type { Linter } from "eslint";
import { printable } from "../../eslint/printable.js";
import { counted } from "../notes.js";
import type { Report } from "./reporter.js";
import { countsOf } from "./results.js";

export function format({ files }: Report): string {
  const reported = files.filter(({ messages }) => messages.length > 0);
  if (reported.length === 0) return "";
  const tables = reported.map(
    ({ file, messages }) => `${styleText("underline", printable(file))}\n${tableOf(messages)}\n`,
  );
  return styleText("reset", `\n${tables.join("")}${summaryOf(reported.flatMap(({ messages }) => messages))}`);
}

function tableOf(messages: readonly Linter.LintMessage[]): string {
  const rows = messages.map(({ line, column, severity, message, ruleId }) => ({
    line: String(line || 0),
    column: String(column || 0),
    level: severity === 2 ? "error" : "warning",
    text: message.replace(/(?<=[^ ])\.$/, ""),
    ruleId,
  }));
  const widthOf = (key: "line" | "column" | "level" | "text"): number =>
    rows.reduce((width, row) => Math.max(width, row[key].length), 0);
  const widths = { line: widthOf("line"), column: widthOf("column"), level: widthOf("level"), text: widthOf("text") };
  const lines = rows.map(({ line, column, level, text, ruleId }) =>
    [
      " ".repeat(2 + widths.line - line.length) +
        styleText("dim", `${line}:${column}`) +
        " ".repeat(widths.column - column.length),
      styleText(level === "error" ? "red" : "yellow", level) + " ".repeat(widths.level - level.length),
      text.padEnd(widths.text),
      ruleId ? styleText("dim", ruleId) : "",
    ].join("  "),
  );
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

function summaryOf(messages: readonly Linter.LintMessage[]): string {
  const { errorCount, warningCount, fixableErrorCount, fixableWarningCount } = countsOf(messages);
  const lines = [
    `\u2716 ${counted(messages.length, "problem")} (${counted(errorCount, "error")}, ${counted(warningCount, "warning")})`,
  ];
  if (fixableErrorCount + fixableWarningCount > 0) {
    lines.push(
      `  ${counted(fixableErrorCount, "error")} and ${counted(fixableWarningCount, "warning")} potentially fixable with the \`--fix\` option.`,
    );
  }
  return lines.map((line) => `${styleText(errorCount > 0 ? "red" : "yellow", styleText("bold", line))}\n`).join("");
}
