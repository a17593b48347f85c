import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { startDeepThread } from "../worker/thread.js";
import { locate } from "./location.js";
import { describeUnfixed, printNotes } from "./notes.js";
import type { Answer, CheckOptions, Outcome } from "./outcome.js";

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
  const options: CheckOptions = { ...values, paths: positionals.length > 0 ? positionals : ["."] };
  const { root } = locate(options.paths, options.entry).project;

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
  const { rewrites } = planned;
  const failures =
    rewrites.length > 0 ? await (await import("./rewrite.js")).rewriteFiles(rewrites) : new Map<string, string>();
  // The first outcome takes every fix for made.
  const outcome = failures.size > 0 ? await checkInThread({ ...options, fix: false }) : planned;
  const { files, notes, isComplete } = outcome;
  printNotes([...describeUnfixed(failures), ...notes]);
  const report = outcome === planned ? plannedReport : await reportOf(outcome);
  if (report !== "") console.log(report);

  if (failures.size > 0) return 2;
  return files?.some(({ messages }) => messages.length > 0) ? 1 : isComplete ? 0 : 2;
}

function checkInThread(options: CheckOptions, signal?: AbortSignal): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const onEnd = (cause: string): void => reject(new Error(`the analysis did not finish: ${cause}.`));
    const thread = startDeepThread(new URL("./check-thread.js", import.meta.url), { workerData: options }, onEnd);
    thread?.once("message", (answer: Answer) => ("outcome" in answer ? resolve(answer.outcome) : reject(answer.error)));
    signal?.addEventListener("abort", () => void thread?.terminate());
  });
}
