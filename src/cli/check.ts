import { once } from "node:events";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { STACK_MB } from "../engine/protocol.js";
import type { CheckOptions, CheckResult } from "./check-thread.js";

export const USAGE = `Usage: mcp-stdio check [paths] [options]

Lints the files and folders (by default the working folder) with every preset but "strict". It reads no ESLint config.

  --fix          Move the writes to stderr, where that is safe
  --format NAME  An ESLint format, such as stylish (the default) or json
  --entry FILE   A file that runs while serving, beyond those detected; may be repeated
  --strict       Also require the console to be redirected

Exits 0 when clean, 1 on findings, and 2 on misuse or when there is nothing to check.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      fix: { type: "boolean", default: false },
      format: { type: "string", default: "stylish" },
      entry: { type: "string", multiple: true, default: [] },
      strict: { type: "boolean", default: false },
    },
  });
  const options: CheckOptions = {
    ...values,
    paths: positionals.length > 0 ? positionals : ["."],
    hasColors: process.stdout.isTTY && process.stdout.hasColors(),
  };

  // The run is over before inlining pays off: without it the compiler takes a quarter less of the whole time.
  setFlagsFromString("--no-turbo-inlining");
  // ESLint and oxc both recurse as deep as the code nests, so they too need the engine's kind of stack.
  const thread = new Worker(new URL("./check-thread.js", import.meta.url), {
    workerData: options,
    resourceLimits: { stackSizeMb: STACK_MB },
  });
  const [{ report, notes, exitCode }] = (await once(thread, "message")) as [CheckResult];
  for (const note of notes) console.error(`mcp-stdio: ${note}`);
  if (report !== "") console.log(report);
  thread.unref();
  return exitCode;
}
