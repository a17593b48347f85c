/** Projects that can import the locked libraries, and the means to run them as a client would. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { PYTHON } from "../polyglot/programs.ts";
import { applyFix, lint, temporaryFolder, writeFiles } from "../support/project.ts";

export const LIBRARIES = path.join(import.meta.dirname, "node_modules");

const RUNTIMES = {
  node: [process.execPath],
  python: [PYTHON, "-u", "-B"],
  bun: [path.join(LIBRARIES, ".bin/bun"), "--no-install"],
  deno: [path.join(LIBRARIES, ".bin/deno"), "run", "--allow-all", "--quiet", "--cached-only"],
};

const CLIENT = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
/** In the protocol of 2026, each request says this instead of a handshake. */
const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": CLIENT.clientInfo,
  "io.modelcontextprotocol/clientCapabilities": {},
};
const send = (child, message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const isMessage = (line) => line.startsWith("{") && line.includes('"jsonrpc":"2.0"');
const hasReply = (text, id) =>
  text
    .split("\n")
    .slice(0, -1)
    .some((line) => isMessage(line) && JSON.parse(line).id === id);

/** `aliases` installs another locked version under a library's own name: `{ dotenv: "dotenv-18" }`. */
export function createSandbox({ onTestFinished }, files, aliases = {}) {
  const outer = temporaryFolder();
  onTestFinished(() => fs.rmSync(outer, { recursive: true, force: true }));
  fs.symlinkSync(LIBRARIES, path.join(outer, "node_modules"));
  const root = path.join(outer, "project");
  writeFiles(root, { "package.json": { name: "fixture", version: "1.0.0", type: "module" }, ...files });
  for (const [name, alias] of Object.entries(aliases)) {
    const link = path.join(root, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(LIBRARIES, alias), link);
  }
  return root;
}

function start(root, args, { runtime = "node", isPiped = false, env = {} }) {
  const words = [...RUNTIMES[runtime], ...args];
  // Node gives a child a socket. A shell gives it a real pipe, as other clients do.
  const [command, ...rest] = isPiped ? ["sh", "-c", '"$@" | cat', "sh", ...words] : words;
  const quiet = { NO_COLOR: "1", DO_NOT_TRACK: "1", DENO_NO_UPDATE_CHECK: "1", XMCP_TELEMETRY_DISABLED: "true" };
  const child = spawn(command, rest, {
    cwd: root,
    env: { PATH: process.env.PATH, HOME: path.dirname(root), ...quiet, ...env },
    timeout: 100_000,
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  // A program may end without reading its input.
  child.stdin.on("error", () => {});
  return { child, output, closed: once(child, "close") };
}

/** Runs a program to its end. */
export async function run(root, args, { input = "", ...options } = {}) {
  const { child, output, closed } = start(root, args, options);
  child.stdin.end(input);
  const [code] = await closed;
  return { ...output, code };
}

/** Connects to a server and calls its tool `echo`. `stdout` is what came there besides messages. */
export async function converse(root, args, options = {}) {
  const { child, output, closed } = start(root, args, options);
  const replyTo = (id) =>
    Promise.race([
      closed,
      new Promise((resolve) => {
        const check = () => (hasReply(output.stdout, id) || hasReply(output.stderr, id)) && resolve();
        for (const stream of [child.stdout, child.stderr]) stream.on("data", check);
      }),
    ]);
  if (!options.isStateless) {
    send(child, { id: 1, method: "initialize", params: CLIENT });
    await replyTo(1);
    send(child, { method: "notifications/initialized" });
  }
  const params = { name: "echo", arguments: {}, _meta: options.isStateless ? ENVELOPE : undefined };
  send(child, { id: 2, method: "tools/call", params });
  await replyTo(2);
  if (!options.endsItself) child.kill("SIGKILL");
  await closed;
  const stray = output.stdout.split("\n").filter((line) => line !== "" && !isMessage(line));
  return { stdout: stray.join("\n"), stderr: output.stderr, isAnswered: hasReply(output.stdout, 2) };
}

/** Applies the best remedy of each report in turn, and returns the reports that it was taken from. */
export async function applyRemedies(root, options) {
  const applied = [];
  for (;;) {
    const message = (await lint(root, options)).find(({ fix, suggestions }) => fix ?? suggestions);
    if (!message) return applied;
    if (applied.push(message) > 50) throw new Error(`The remedy does not end the report "${message.message}"`);
    const file = path.join(root, message.file);
    fs.writeFileSync(file, applyFix(fs.readFileSync(file, "utf8"), message.fix ?? message.suggestions[0].fix));
  }
}
