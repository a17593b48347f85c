/** For a person at a terminal: each problem with its code, its route and its fix. */
import path from "node:path";
import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { Step } from "../../analysis/verdict.js";
import { printable } from "../../eslint/printable.js";
import { counted, nameOf } from "../notes.js";
import { describeStep } from "../steps.js";
import { frameOf } from "./frame.js";
import { type Placed, problemsOf } from "./placed.js";
import type { Report } from "./reporter.js";
import { countsOf } from "./results.js";

export const showsNotes = true;

const WIDTH = Math.min(Math.max(process.stdout.columns || 110, 40), 120);
const LABEL_WIDTH = 10;
/** A long route keeps this many steps at each end, and its guesses. */
const ROUTE_ENDS = 4;

export function format(report: Report): string {
  const problems = problemsOf(report);
  const notes = report.notes.map(printable);
  const blocks = problems.map((problem) => blockOf(problem, report.root));
  return [...blocks, [...notes, closingOf(problems, report.isComplete)]].map((lines) => lines.join("\n")).join("\n\n");
}

function blockOf(problem: Placed, root: string): string[] {
  const { report, line, column, severity, ruleId, message, details } = problem;
  const [level, colour] = severity === 2 ? (["error", "red"] as const) : (["warning", "yellow"] as const);
  const place = `${printable(nameOf(report.file))}:${line}:${column}`;
  return [
    `${styleText(colour, level)} ${styleText("cyan", place)} ${styleText("dim", printable(ruleId))}`,
    ...wrap(printable(details?.headline ?? message), WIDTH - 2).map((text) => `  ${styleText("bold", text)}`),
    ...frameOf(problem, WIDTH - 20, colour),
    ...labelled("Route", routeOf(details?.steps ?? [], root)),
    ...labelled(problem.fix ? "Fix" : "By hand", wrap(printable(remedyOf(problem)), WIDTH - LABEL_WIDTH - 2)),
  ];
}

function routeOf(steps: readonly Step[], root: string): string[] {
  const isShown = (index: number): boolean =>
    index < ROUTE_ENDS || index >= steps.length - ROUTE_ENDS || steps[index]?.guess !== undefined;
  const places = steps.map(({ file, line }) => `${printable(nameOf(path.resolve(root, file)))}:${line}`);
  const width = Math.max(...places.map((place, index) => (isShown(index) ? stringWidth(place) : 0)));
  return steps.flatMap((step, index) => {
    if (!isShown(index)) return isShown(index - 1) ? styleText("dim", "...") : [];
    const place = places[index] as string;
    return `${styleText("cyan", place)}${" ".repeat(width - stringWidth(place))}  ${printable(describeStep(step))}`;
  });
}

/** What to do, and why `--fix` does not do it. */
function remedyOf({ fix, suggestions = [], details, report }: Placed): string {
  if (!details) return "";
  const action = details.action ?? suggestions[0]?.desc ?? "";
  if (fix) return report.isOutside ? `${action} --fix does it once this file is within the given paths.` : action;
  if (details.saysWhy) return action;
  const why = suggestions.length > 0 ? "the edit is not sure to be safe here" : "no single edit is known to cure it";
  return `${action} There is no autofix, since ${why}.`.trimStart();
}

function closingOf(problems: readonly Placed[], isComplete: boolean): string {
  if (problems.length === 0)
    return isComplete ? bold("green", "No problems.") : bold("yellow", "No problems in what could be read.");
  const { errorCount, warningCount } = countsOf(problems);
  const kinds = [errorCount > 0 && counted(errorCount, "error"), warningCount > 0 && counted(warningCount, "warning")];
  const files = counted(new Set(problems.map(({ report }) => report)).size, "file");
  const fixable = problems.filter(({ fix, report }) => fix && !report.isOutside).length;
  const text = `${kinds.filter(Boolean).join(" and ")} in ${files}.${fixable > 0 ? ` --fix fixes ${fixable}.` : ""}`;
  return bold(errorCount > 0 ? "red" : "yellow", text);
}

/** Given a list of styles, Node 20 colours what goes to a pipe too. */
function bold(colour: "green" | "red" | "yellow", text: string): string {
  return styleText("bold", styleText(colour, text));
}

function labelled(label: string, lines: readonly string[]): string[] {
  return lines.map(
    (line, index) =>
      `  ${index === 0 ? styleText("dim", label.padEnd(LABEL_WIDTH - 2)) : " ".repeat(LABEL_WIDTH - 2)}${line}`,
  );
}

function wrap(text: string, width: number): string[] {
  return text === "" ? [] : wrapAnsi(text, width).split("\n");
}
