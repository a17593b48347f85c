import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import os from "node:os";
import type { ParserOptions } from "oxc-parser";

/** The engine's stack holds any text up to this length, even if each character opens a bracket. */
const ALWAYS_SAFE_LENGTH = 1_000_000;
const TIMEOUT_MS = 60_000;
const TRIAL = `const [, parser, options] = process.argv;
require(parser).parseSync("trial", require("node:fs").readFileSync(0, "utf8"), JSON.parse(options));`;

let last: { text: string; survives: boolean } | undefined;

/** A stack overflow in oxc cannot be caught, so a long text is first parsed in a process that may die of it. */
export function survivesParsing(text: string, options: ParserOptions): boolean {
  if (text.length <= ALWAYS_SAFE_LENGTH) return true;
  if (last?.text === text) return last.survives;
  const parser = createRequire(import.meta.url).resolve("oxc-parser");
  const { status } = spawnSync(process.execPath, ["-e", TRIAL, parser, JSON.stringify(options)], {
    input: text,
    stdio: ["pipe", "ignore", "ignore"],
    timeout: TIMEOUT_MS,
    // A core dump must not land in the project.
    cwd: os.tmpdir(),
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
  });
  last = { text, survives: status === 0 };
  return last.survives;
}
