import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createProject, REPOSITORY } from "../support/project.ts";

/** An `npm test --silent` around the tests must not quiet the npm inside them, which must not look for updates. */
const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name))),
  npm_config_update_notifier: "false",
  // Python buffers, as it does for a client.
  PYTHONUNBUFFERED: "",
};

/** Starts the real command. `done` gives its exit code and output. */
export function start(cwd, args, { env = {}, nodeArgs = [] } = {}) {
  const main = path.join(REPOSITORY, "dist/src/cli/main.js");
  const child = spawn(process.execPath, [...nodeArgs, main, "probe", ...args], { cwd, env: { ...ENV, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  return { child, done: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output }))) };
}

export const run = (...args) => start(...args).done;

/** The JSON report, with the exit code. */
export async function probe(cwd, args, options) {
  const { code, stdout, stderr } = await run(cwd, ["--format", "json", ...args], options);
  if (stderr !== "") throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}

/** A hand-written server with one tool, `work`. It runs `globalThis.work` before it replies. */
const SERVE = `
import { createInterface } from "node:readline";
const send = (message) => (globalThis.send ?? console.log)(JSON.stringify({ jsonrpc: "2.0", ...message }));
createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  globalThis.onLine?.(line);
  if (id === undefined || method === undefined) return;
  const results = { initialize: { capabilities: { tools: {} } }, "tools/list": { tools: [{ name: "work" }] } };
  if (method === "tools/call" && params.name !== "work") return send({ id, error: { code: -32602, message: "No" } });
  send({ id, result: (method === "tools/call" ? await globalThis.work?.(params.arguments) : results[method]) ?? {} });
});`;

export const SERVER = ["--", process.execPath, "server.mjs"];
export const WORK = ["--call", "work", ...SERVER];

/** A project whose server.mjs is this code, with the hand-written server loaded after it. */
export function createServer(code, files = {}, options = {}) {
  return createProject(
    { "serve.mjs": SERVE, "server.mjs": `${code}\nawait import("./serve.mjs");`, ...files },
    options,
  );
}

export const PACKAGES = path.join(import.meta.dirname, "node_modules");

/** A project whose server.mjs serves both eras with version 2 of the SDK. `code` has `server` and `era`. */
export function createDualServer(code) {
  const root = createProject({
    "server.mjs": `import { inputRequired, McpServer, ResourceTemplate } from "@modelcontextprotocol/server";
      import { serveStdio } from "@modelcontextprotocol/server/stdio";
      serveStdio(({ era }) => { const server = new McpServer({ name: "two", version: "1.0.0" });
      ${code}
      return server; });`,
  });
  fs.symlinkSync(PACKAGES, path.join(root, "node_modules"), "junction");
  return root;
}

/** Each finding's sources in short: the line, the packages, and the kind unless it is a write. */
export function sourcesOf({ findings }) {
  const describe = ({ kind, location, packages = [] }) =>
    [kind !== "write" && kind, location && `${location.file}:${location.line}`, ...packages].filter(Boolean).join(" ");
  return findings.map(({ sources }) => sources.map(describe).join(" + "));
}
