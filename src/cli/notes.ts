import path from "node:path";
import { printable } from "../eslint/printable.js";
import { WHY } from "../workspace/flaws.js";
import type { Flaw } from "../workspace/language.js";

const MAX_NAMED = 20;
/** Where a framework starts the server, each class of tools is an entry. */
const MAX_ALIASES = 3;

export const WITHOUT_GIT =
  "git could not be asked, so files that match .gitignore were left out even if it tracks them.";

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`mcp-stdio: ${printable(note)}`);
}

export function describeSkipped(skipped: ReadonlyMap<string, Flaw>): string[] {
  return [...skipped]
    .map(
      ([file, flaw]) =>
        `skipped ${flaw === "misparsed" || flaw === "too-complex" ? "part of " : ""}${nameOf(file)}: ${WHY[flaw]}.`,
    )
    .sort();
}

export function describeUnreadPackages(titles: readonly string[]): string[] {
  return titles.length === 0 ? [] : [`too large to read to the end, so they may print: ${listOf(titles.toSorted())}.`];
}

export function describeGaps(files: readonly string[]): string[] {
  if (files.length === 0) return [];
  return [`the check is incomplete: a server may need what was skipped in ${listOf(files.map(nameOf).sort())}.`];
}

export function describeFailures(verb: string, failures: ReadonlyMap<string, string>): string[] {
  return [...failures].map(([file, cause]) => `could not ${verb} ${nameOf(file)}: ${cause}.`);
}

export function describeServers(entriesByServer: readonly string[][]): string {
  if (entriesByServer.length === 0) return "found no stdio server; --entry names one.";
  const names = entriesByServer.map(([first, ...others]) =>
    others.length > 0 ? `${first} (also ${listOf(others, MAX_ALIASES)})` : `${first}`,
  );
  return `found ${counted(names.length, "stdio server")}: ${listOf(names.sort())}`;
}

/** "1 error", "2 errors" */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function listOf(names: readonly string[], limit = MAX_NAMED): string {
  const more = names.length > limit ? ` and ${names.length - limit} more` : "";
  return names.slice(0, limit).join(", ") + more;
}

export function nameOf(file: string): string {
  return path.relative(process.cwd(), file) || ".";
}
