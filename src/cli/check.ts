import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { startDeepThread } from "../worker/thread.js";
import { locate } from "./location.js";
import { describeFailures, printNotes } from "./notes.js";
import type { Answer, CheckOptions, Outcome, Rewrite } from "./outcome.js";

export const USAGE = `Usage: mcp-stdio check [paths] [options]

Reports what can corrupt a stdio server in the files and folders (by default the working folder), and in all that a
server there runs. It reads mcp-stdio.json and eslint-suppressions.json, and no ESLint config.

  --fix                 Move the writes within the paths to stderr, where that is safe
  --format NAME         An ESLint format, such as stylish (the default) or json
  --entry GLOB          Files that run while serving, beyond those detected; may be repeated
  --strict              Also require the console to be redirected
  --suppress-all        Allow today's errors, in eslint-suppressions.json
  --prune-suppressions  Remove from it the errors that no longer occur

Exits 0 with no errors and 1 with some. Exits 2 on misuse, when there is nothing to check, when a file that a server may
need cannot be read, or when a file cannot be written.`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      fix: { type: "boolean", default: false },
      format: { type: "string", default: "stylish" },
      entry: { type: "string", multiple: true, default: [] },
      strict: { type: "boolean", default: false },
      "suppress-all": { type: "boolean", default: false },
      "prune-suppressions": { type: "boolean", default: false },
    },
  });
  const options: CheckOptions = { ...values, paths: positionals.length > 0 ? positionals : ["."] };
  const { root } = locate(options.paths);

  // The run is over before inlining pays off: without it the compiler takes a quarter less of the whole time.
  setFlagsFromString("--no-turbo-inlining");
  const stop = new AbortController();
  const [planned, reporter] = await Promise.all([
    checkInThread(options, stop.signal),
    import("./reporters/index.js").then(({ loadReporter }) => loadReporter(values.format, root)),
  ]).finally(() => stop.abort());
  const reportOf = async ({ files, ...rest }: Outcome): Promise<string> => (files ? reporter({ ...rest, files }) : "");
  // A format that fails does so before any file is changed.
  const plannedReport = await reportOf(planned);
  const unfixed = await write(planned.rewrites);
  // The first outcome takes every fix for made.
  const outcome = unfixed.size > 0 ? await checkInThread({ ...options, fix: false }) : planned;
  const report = outcome === planned ? plannedReport : await reportOf(outcome);
  const { files = [], notes, isComplete, baseline } = outcome;
  const unwritten = await write(baseline ? [baseline] : []);
  printNotes([...describeFailures("fix", unfixed), ...describeFailures("write", unwritten), ...notes]);
  if (report !== "") console.log(report);

  if (unfixed.size + unwritten.size > 0) return 2;
  if (files.some(({ messages }) => messages.some(({ severity }) => severity === 2))) return 1;
  return isComplete ? 0 : 2;
}

/** Says why some files stayed as they were. */
async function write(rewrites: readonly Rewrite[]): Promise<Map<string, string>> {
  return rewrites.length > 0 ? (await import("./rewrite.js")).rewriteFiles(rewrites) : new Map();
}

function checkInThread(options: CheckOptions, signal?: AbortSignal): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const onEnd = (cause: string): void => reject(new Error(`the analysis did not finish: ${cause}.`));
    const thread = startDeepThread(new URL("./check-thread.js", import.meta.url), { workerData: options }, onEnd);
    thread?.once("message", (answer: Answer) => ("outcome" in answer ? resolve(answer.outcome) : reject(answer.error)));
    signal?.addEventListener("abort", () => void thread?.terminate());
  });
}
