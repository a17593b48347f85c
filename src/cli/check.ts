import { once } from "node:events";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import { STACK_MB } from "../worker/protocol.js";
import type { CheckOptions, CheckResult } from "./check-thread.js";
import { describeUnfixed, printNotes } from "./notes.js";

export const USAGE = `Usage: mcp-stdio check [paths] [options]

Lints the files and folders (by default the working folder) with every preset but "strict". It reads no ESLint config.

  --fix          Move the writes to stderr, where that is safe
  --format NAME  An ESLint format, such as stylish (the default) or json
  --entry FILE   A file that runs while serving, beyond those detected; may be repeated
  --strict       Also require the console to be redirected

Exits 0 when clean and 1 on findings. Exits 2 on misuse, when there is nothing to check, when a file that a server may
need cannot be read, or when a fix cannot be written.`;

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
  const result = await checkInThread(options);
  const { rewrites } = result;
  const failures =
    rewrites.length > 0 ? await (await import("./rewrite.js")).rewriteFiles(rewrites) : new Map<string, string>();
  // The first report takes every fix for made.
  const { report, notes, exitCode } = failures.size > 0 ? await checkInThread({ ...options, fix: false }) : result;
  printNotes([...describeUnfixed(failures), ...notes]);
  if (report !== "") console.log(report);
  return failures.size > 0 ? 2 : exitCode;
}

async function checkInThread(options: CheckOptions): Promise<CheckResult> {
  // ESLint and oxc both recurse as deep as the code nests, so they too need the engine's kind of stack.
  const thread = new Worker(new URL("./check-thread.js", import.meta.url), {
    workerData: options,
    resourceLimits: { stackSizeMb: STACK_MB },
  });
  const [result] = (await once(thread, "message")) as [CheckResult];
  thread.unref();
  return result;
}
