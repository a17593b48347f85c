import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { applyFix, createProject, lint } from "../support/project.ts";
import { read } from "../support/run.ts";

export const OWN_SERVER = `${IMPORT_TRANSPORT}\n${SERVE}`;

export const lintLaunch = (root, options) => lint(root, { presets: ["launch"], ...options });

export const expectMarked = (files) => expectMarkedReports(files, { presets: ["launch"] });

/** The entry for a command line, whose single quotes hold a word together. */
export function entryOf(line, fields = {}) {
  const [command, ...args] = line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'|'$/g, ""));
  return { command, args, ...fields };
}

export function configOf(line, fields) {
  return { ".mcp.json": { mcpServers: { notes: entryOf(line, fields) } } };
}

/** Each report as `file:line:column`. */
export const placesOf = (messages) => messages.map(({ file, line, column }) => `${file}:${line}:${column}`);

/** One file's text after `--fix`, which must leave nothing to report. */
export async function fixed(files, file) {
  const root = createProject(files);
  expect(await lintLaunch(root, { fix: true })).toEqual([]);
  return read(root, file);
}

export function applySuggestion(root, { file, suggestions: [{ fix }] }) {
  fs.writeFileSync(path.join(root, file), applyFix(read(root, file), fix));
}
