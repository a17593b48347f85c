/** Lets the engine start on another core before any write is found, since ESLint must wait for its first answer. */
import { isEngineBusy, notifyEngine } from "../worker/client.js";
import { endLongPause, lintAheadOfEngine } from "../worker/optimiser.js";
import { freezeDisk } from "../workspace/disk.js";
import { findRoot } from "../workspace/root.js";
import { type Context, fileKeyOf, lastFileKey, pathOf, setupAt } from "./file-key.js";

const ESLINT_COMMAND = /[\\/](?:bin[\\/]eslint\.js|\.bin[\\/]eslint)$/;

let isCommand = false;

/** The `eslint` command nearly always lints the project that it is run in, and takes a second to reach its first file. */
export function prepareForCommand(): void {
  const [, script = "", ...args] = process.argv;
  // With --concurrency, other threads lint, each with an engine of its own.
  if (!ESLINT_COMMAND.test(script) || args.some((argument) => argument.startsWith("--concurrency"))) return;
  isCommand = true;
  freezeDisk();
  notifyEngine("freeze");
  try {
    const { root, entries } = setupAt(findRoot(process.cwd(), process.cwd()), {});
    notifyEngine("prepare", { root, entries }, "javascript", true);
  } catch {
    // A wrong configuration is for the rules to report, if it is that of a linted file.
  }
}

/** Several rules ask for each tree. */
const prepared = new WeakSet<object>();

/** The first file names the project. When one is linted again, it and the disk are read while ESLint walks its tree. */
export function prepareForFile(context: Context): void {
  if (prepared.has(context.sourceCode.ast)) return;
  prepared.add(context.sourceCode.ast);
  endLongPause();
  const last = lastFileKey();
  if (!last) {
    if (isCommand && isEngineBusy()) lintAheadOfEngine();
    const { root, entries, language } = fileKeyOf(context, "javascript");
    notifyEngine("prepare", { root, entries }, language);
  } else if (last.file === pathOf(context)) notifyEngine("verdicts", fileKeyOf(context, "javascript"), []);
}
