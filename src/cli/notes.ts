import path from "node:path";
import { type Content, MAX_FILE_BYTES } from "../project/disk.js";

export type SkipReason = Extract<Content, { problem: string }>["problem"] | "unparsable" | "too-deep";

export const MAX_DEPTH = 2000;
/** Where a framework starts the server, each class of tools is an entry. */
const MAX_NAMED = 20;

export const WHY: Record<SkipReason, string> = {
  missing: "it cannot be read",
  "too-large": `it is larger than ${MAX_FILE_BYTES / 1e6} MB`,
  binary: "it is not UTF-8 text",
  unparsable: "it has a syntax error",
  "too-deep": `it nests blocks, functions or conditions more than ${MAX_DEPTH} deep`,
};

export function describeSkipped(skipped: ReadonlyMap<string, SkipReason>): string[] {
  return [...skipped].map(([file, reason]) => `skipped ${path.relative(process.cwd(), file)}: ${WHY[reason]}.`).sort();
}

export function describeServers(entries: readonly string[]): string {
  if (entries.length === 0) return "found no stdio server; --entry names one.";
  const count = entries.length === 1 ? "1 stdio server" : `${entries.length} stdio servers`;
  const more = entries.length > MAX_NAMED ? ` and ${entries.length - MAX_NAMED} more` : "";
  return `found ${count}: ${entries.slice(0, MAX_NAMED).join(", ")}${more}`;
}
