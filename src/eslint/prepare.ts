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

/** The first file names the project. */
export function prepareForFile(context: Context): void {
  if (lastFileKey()) return endLongPause();
  if (isCommand && isEngineBusy()) lintAheadOfEngine();
  const { root, entries, language } = fileKeyOf(context, "javascript");
  notifyEngine("prepare", { root, entries }, language);
}

/** Several rules are given each tree. */
const seen = new WeakSet<object>();

/** When the last file is linted again, the engine reads it and checks the disk while ESLint walks its tree. */
export function prepareForRelint(context: Context): void {
  const [last, { ast, text }] = [lastFileKey(), context.sourceCode];
  if (!seen.has(ast) && last?.file === pathOf(context)) notifyEngine("verdicts", { ...last, text }, []);
  seen.add(ast);
}
