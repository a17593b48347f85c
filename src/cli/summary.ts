/** The notes that sum up many reports. */
import path from "node:path";
import type { Step } from "../analysis/verdict.js";
import { append } from "../util/collections.js";
import { counted, listOf, nameOf } from "./notes.js";
import type { FileReport } from "./outcome.js";

/** Fewer reports than this say enough by themselves. */
const MANY = 3;

/** One note for each guess that many reports rest on. */
export function describeBottlenecks(root: string, files: readonly FileReport[]): string[] {
  const byStep = new Map<string, Step[]>();
  for (const { details } of files.flatMap(({ messages }) => messages)) {
    const step = details?.hangsOnGuess ? details.steps?.find(({ guess }) => guess) : undefined;
    if (step) append(byStep, `${nameOf(path.resolve(root, step.file))}:${step.line}`, step);
  }
  return [...byStep]
    .filter(([, steps]) => steps.length >= MANY)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([place, steps]) => {
      const name = steps.every((step) => step.name === steps[0]?.name) ? steps[0]?.name : undefined;
      const through = name === undefined ? place : `\`${name}\` (${place})`;
      return `${steps.length} reports run only through ${through}. If that never runs while serving, mark it \`mcp-stdio: not-serving\`.`;
    });
}

/** What the fixes changed, and what is left. */
export function describeFixes(verb: string, fixed: readonly FileReport[], files: readonly FileReport[]): string {
  const count = fixed.reduce((sum, { fixedCount }) => sum + fixedCount, 0);
  const done =
    count === 0 ? "nothing" : `${counted(count, "problem")} in ${listOf(fixed.map(({ file }) => nameOf(file)))}`;
  const left = files.flatMap(({ messages }) => messages).length;
  const outside = files.flatMap(({ isOutside, messages }) => (isOutside ? messages : [])).length;
  const where = outside > 0 ? `, ${outside} of them outside the given paths` : "";
  return `${verb} ${done}; ${left === 0 ? "none" : left} left${where}.`;
}
