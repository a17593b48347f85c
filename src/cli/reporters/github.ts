/** Workflow commands, which GitHub Actions shows as annotations. */
import { printable } from "../../eslint/printable.js";
import { type Placed, problemsOf } from "./placed.js";
import type { Report } from "./reporter.js";

export function format(report: Report): string {
  return problemsOf(report).map(commandOf).join("\n");
}

function commandOf({ severity, label, line, column, endLine = line, endColumn, ruleId, message }: Placed): string {
  // GitHub takes columns only within one line.
  const columns = endLine === line ? { col: column, endColumn: endColumn ?? column } : {};
  const properties = Object.entries({ file: label, line, endLine, ...columns, title: ruleId }).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  return printable(
    `::${severity === 2 ? "error" : "warning"} ${properties.join(",")}::${message.replace(/[%\r\n]/g, encodeURIComponent)}`,
  );
}
