import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { REPOSITORY } from "./project.ts";

export const COMMAND = path.join(REPOSITORY, "dist/src/cli/main.js");

/** Runs a program to its end. The variables that npm and git set for their own scripts would redirect it. */
export function run(cwd, command, args, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(?:npm_|GIT_|FORCE_COLOR)/.test(name));
  const options = {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...Object.fromEntries(inherited), NO_COLOR: "1", ...env },
  };
  const { status, stdout, stderr } = spawnSync(command, args, options);
  return { status, stdout, stderr };
}

/** As `run`, for a step that has to work. */
export function mustRun(...parameters) {
  const { status, stdout, stderr } = run(...parameters);
  if (status !== 0)
    throw new Error(`${parameters[1]} ${parameters[2].join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}

export function runCommand(cwd, ...args) {
  return run(cwd, process.execPath, [COMMAND, ...args]);
}

export function read(root, file) {
  return fs.readFileSync(path.join(root, file), "utf8");
}
