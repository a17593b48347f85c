import { expect } from "vitest";
import { expectMarkedReports } from "../support/marked.ts";
import { applyFix, createProject, lint } from "../support/project.ts";
import { read } from "../support/run.ts";

export const PRESETS = { presets: ["java", "python"] };

export const expectReports = (files, options) => expectMarkedReports(files, { ...PRESETS, ...options });

/** The file's text after `--fix`, which must leave nothing to report. */
export async function fixed(files, file) {
  const root = createProject(files);
  expect(await lint(root, { ...PRESETS, fix: true })).toEqual([]);
  return read(root, file);
}

/** The file's text after each suggestion of its one report, which has no autofix. */
export async function suggested(files, file) {
  const messages = await lint(createProject(files), PRESETS);
  expect(messages).toMatchObject([{ file }]);
  expect(messages[0].fix).toBeUndefined();
  return (messages[0].suggestions ?? []).map(({ fix }) => applyFix(files[file], fix));
}

export async function placesOf(files, options) {
  const messages = await lint(createProject(files), { ...PRESETS, ...options });
  return messages.map(({ file, line }) => `${file}:${line}`);
}
