/** Starts a project's entry as a client does. */
import { spawn } from "node:child_process";
import path from "node:path";
import { onTestFinished } from "vitest";
import { read } from "../support/run.ts";

export const CLEAN = { replied: true, stray: "" };

const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
};

/** Runs the project's entry and shakes hands. It ends with the command or, for a watcher, as soon as `isDone`. */
export function launch(root, isDone = () => false) {
  const { command, args, env } = JSON.parse(read(root, ".mcp.json")).mcpServers.notes;
  const bins = [path.join(import.meta.dirname, "node_modules/.bin"), path.dirname(process.execPath), process.env.PATH];
  const child = spawn(command, args, {
    cwd: root,
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
    env: {
      PATH: bins.join(path.delimiter),
      HOME: root,
      SHLVL: "1",
      NO_UPDATE_NOTIFIER: "1",
      npm_config_update_notifier: "false",
      npm_config_offline: "true",
      npm_config_audit: "false",
      TURBO_TELEMETRY_DISABLED: "1",
      PM2_DISABLE_VERSION_CHECK: "true",
      ...env,
    },
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  const stop = () => (child.exitCode ?? child.signalCode ?? process.kill(-child.pid, "SIGKILL"), closed);
  onTestFinished(stop);

  let output = "";
  const outcome = () => {
    const lines = output.split("\n").slice(0, output.endsWith("\n") || output === "" ? -1 : undefined);
    const isReply = (line) => /^\{.*"serverInfo".*\}$/.test(line);
    return {
      replied: lines.some(isReply),
      stray: lines
        .filter((line) => !isReply(line))
        .map((line) => `${line}\n`)
        .join(""),
    };
  };
  child.stdin.on("error", () => {}).write(`${JSON.stringify(INITIALIZE)}\n`);
  child.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
    if (outcome().replied) child.stdin.end();
    if (isDone(outcome())) stop();
  });
  return closed.then(outcome);
}
