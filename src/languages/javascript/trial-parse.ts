import { spawnSync } from "node:child_process";
import type * as Crypto from "node:crypto";
import { createRequire } from "node:module";
import os from "node:os";
import type { ParserOptions } from "oxc-parser";
import { memo } from "../../util/collections.js";

/** The engine's stack holds any text up to this length, even if each character opens a bracket. */
const ALWAYS_SAFE_LENGTH = 1_000_000;
const TIMEOUT_MS = 60_000;
const TRIAL = `const [, parser, options] = process.argv;
require(parser).parseSync("trial", require("node:fs").readFileSync(0, "utf8"), JSON.parse(options));`;

const require = createRequire(import.meta.url);

/** By a digest of the text. A bundle may be parsed for the analysis, for the rules and for its launches. */
const outcomes = new Map<string, boolean>();

/** A stack overflow in oxc cannot be caught, so a long text is first parsed in a process that may die of it. */
export function survivesParsing(text: string, options: ParserOptions): boolean {
  if (text.length <= ALWAYS_SAFE_LENGTH) return true;
  const digest = (require("node:crypto") as typeof Crypto).hash("sha256", text);
  return memo(outcomes, `${options.lang} ${digest}`, () => survivesTrial(text, options));
}

function survivesTrial(text: string, options: ParserOptions): boolean {
  const parser = require.resolve("oxc-parser");
  const { status } = spawnSync(process.execPath, ["-e", TRIAL, parser, JSON.stringify(options)], {
    input: text,
    stdio: ["pipe", "ignore", "ignore"],
    timeout: TIMEOUT_MS,
    // A core dump must not land in the project.
    cwd: os.tmpdir(),
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
  });
  return status === 0;
}
