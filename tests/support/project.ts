import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import parser from "@typescript-eslint/parser";
import { ESLint } from "eslint";
import mcpStdio from "eslint-plugin-mcp-stdio";
import { onTestFinished } from "vitest";

export const REPOSITORY = path.resolve(import.meta.dirname, "../..");

export function temporaryFolder() {
  return fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "mcp-stdio-")));
}

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    const isText = typeof content === "string" || content instanceof Uint8Array;
    fs.writeFileSync(path.join(root, name), isText ? content : JSON.stringify(content));
  }
}

/** A project in a folder of its own, removed when the test ends. `installed` gives it this repository's packages. */
export function createProject(files = {}, { installed = false } = {}) {
  const root = temporaryFolder();
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  if (installed) fs.symlinkSync(path.join(REPOSITORY, "node_modules"), path.join(root, "node_modules"), "junction");
  return root;
}

export function createExample() {
  const root = createProject({}, { installed: true });
  fs.cpSync(path.join(REPOSITORY, "docs/example"), root, { recursive: true });
  return root;
}

export function createESLint(root, { presets = ["recommended"], settings = {}, config = [], ...options } = {}) {
  return new ESLint({
    cwd: root,
    overrideConfigFile: true,
    overrideConfig: [
      ...presets.flatMap((name) => mcpStdio.configs[name]),
      { files: ["**/*.{ts,mts,cts,tsx}"], languageOptions: { parser } },
      { settings: { "mcp-stdio": settings } },
      ...config,
    ],
    ...options,
  });
}

/** Every message of a run, each with its file relative to the root. With `fix`, the files are rewritten. */
export async function lint(root, { patterns = ["."], ...options } = {}) {
  const results = await createESLint(root, options).lintFiles(patterns);
  await ESLint.outputFixes(results);
  return results.flatMap(({ filePath, messages }) =>
    messages.map((message) => ({ ...message, file: path.relative(root, filePath).replaceAll(path.sep, "/") })),
  );
}

export function applyFix(text, { range: [start, end], text: replacement }) {
  return text.slice(0, start) + replacement + text.slice(end);
}

/** Installs the plugin by a link, with some of this repository's packages. `[name, folder]` takes one from elsewhere. */
export function linkPackages(root, packages) {
  for (const item of [["eslint-plugin-mcp-stdio", REPOSITORY], ...packages]) {
    const [name, folder] = Array.isArray(item) ? item : [item, path.join(REPOSITORY, "node_modules", item)];
    const link = path.join(root, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(folder, link, "junction");
  }
}
