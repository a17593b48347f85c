import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { REPOSITORY } from "../support/project.ts";
import { runCommand } from "../support/run.ts";

export const COMMAND = path.join(REPOSITORY, "dist/src/cli/main.js");
export const PRINT = "console.log(1);\n";
export const IS_ROOT = process.getuid?.() === 0;
export const NOBODY = 65534;

export const server = (code = "") => `${IMPORT_TRANSPORT}\n${code}\n${SERVE}\n`;
export const pythonServer = (code = "") => `from mcp.server.fastmcp import FastMCP\n${code}\nFastMCP("x").run()\n`;
export const javaServer = (code = "") =>
  `package acme;\nclass Server { public static void main(String[] a) { ${code} new StdioServerTransportProvider(); } }\n`;
export const launchOf = (command) => ({ mcpServers: { notes: { command } } });

/** A run of `check`, with each report as `file fix` or `file report`. */
export function check(root, ...args) {
  const { stdout, ...rest } = runCommand(root, "check", "--format", "json", ...args);
  const reports = JSON.parse(stdout || "[]").flatMap(({ filePath, messages }) =>
    messages.map(({ fix }) => `${path.relative(root, filePath).replaceAll(path.sep, "/")} ${fix ? "fix" : "report"}`),
  );
  return { ...rest, reports: reports.sort() };
}

export function link(root, name, target) {
  fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
  fs.symlinkSync(target, path.join(root, name));
}

export function namesIn(root) {
  return fs.readdirSync(root, { recursive: true }).sort();
}

/** Runs the command under these modes, as a user whom they bind. `foreign` files stay root's. */
export function runWithModes({ skip }, root, modes, args, foreign = []) {
  const user = IS_ROOT ? { uid: NOBODY, gid: NOBODY } : {};
  const start = (...words) =>
    spawnSync(process.execPath, [COMMAND, ...words], { cwd: root, encoding: "utf8", ...user });
  if (IS_ROOT)
    for (const name of [".", ...namesIn(root)].filter((other) => !foreign.includes(other)))
      fs.lchownSync(path.join(root, name), NOBODY, NOBODY);
  skip(process.platform === "win32" || start("--version").status !== 0, "needs a user whom file modes bind");

  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(path.join(root, name), mode);
  const result = start(...args);
  for (const name of Object.keys(modes)) fs.chmodSync(path.join(root, name), 0o755);
  return result;
}
