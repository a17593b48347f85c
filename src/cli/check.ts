import { inPackage } from "../util/package.js";
import { startDeepThread } from "../worker/thread.js";
import { realPathIn } from "../workspace/links.js";
import { parseOptions } from "./check-options.js";
import { locate } from "./location.js";
import { describeFailures, printNotes } from "./notes.js";
import type { Answer, CheckOptions, FileReport, Outcome, Rewrite } from "./outcome.js";
import { Progress } from "./progress.js";
import { loadReporter } from "./reporters/index.js";
import { describeBottlenecks, describeFixes } from "./summary.js";

export { USAGE } from "./check-options.js";

export async function run(args: string[]): Promise<number> {
  const options = parseOptions(args);
  return options.diff ? showPatch(options) : report(options);
}

async function showPatch(options: CheckOptions): Promise<number> {
  const [outcome, { patchOf }] = await checkWhile(options, () => import("./patch.js"));
  const { root, files, notes, rewrites } = outcome;
  printNotes(files ? [...notes, describeFixes("the patch fixes", files.filter(isFixed), files)] : notes);
  if (rewrites.length > 0) console.log(patchOf(root, rewrites));
  return rewrites.length > 0 ? 1 : exitCodeOf(outcome);
}

async function report(options: CheckOptions & { format: string }): Promise<number> {
  const { root } = locate(options.paths);
  const [planned, reporter] = await checkWhile(options, () => loadReporter(options.format, root));
  if (!planned.files) {
    printNotes(planned.notes);
    return 2;
  }
  const render = async ({ files = [], ...outcome }: Outcome, fixed: FileReport[]): Promise<[string, string[]]> => {
    const fixes = options.fix ? [describeFixes("fixed", fixed, files)] : [];
    const notes = [...outcome.notes, ...describeBottlenecks(root, files), ...fixes];
    return [await reporter.format({ ...outcome, files, notes }), reporter.showsNotes ? [] : notes];
  };

  // A format that fails does so before any file is changed.
  const fixed = planned.files.filter(isFixed);
  let [outcome, [text, notes]] = [planned, await render(planned, fixed)];
  const unfixed = await write(planned.rewrites);
  if (unfixed.size > 0) {
    // The first outcome takes every fix for made.
    [outcome] = await checkWhile({ ...options, fix: false }, () => undefined);
    [text, notes] = await render(
      outcome,
      fixed.filter(({ file }) => !unfixed.has(realPathIn(root, file))),
    );
  }
  const unwritten = await write(outcome.baseline ? [outcome.baseline] : []);

  printNotes([...describeFailures("fix", unfixed), ...describeFailures("write", unwritten), ...notes]);
  if (text !== "") console.log(text);
  return unfixed.size + unwritten.size > 0 ? 2 : exitCodeOf(outcome);
}

function isFixed({ fixedCount }: FileReport): boolean {
  return fixedCount > 0;
}

function exitCodeOf({ files = [], isComplete }: Outcome): number {
  if (files.some(({ messages }) => messages.some(({ severity }) => severity === 2))) return 1;
  return isComplete ? 0 : 2;
}

/** Says why some files stayed as they were. */
async function write(rewrites: readonly Rewrite[]): Promise<Map<string, string>> {
  return rewrites.length > 0 ? (await import("./rewrite.js")).rewriteFiles(rewrites) : new Map();
}

/** Checks in another thread, while this one loads what it will need next. */
async function checkWhile<Loaded>(options: CheckOptions, load: () => Loaded): Promise<[Outcome, Awaited<Loaded>]> {
  const progress = options.showsProgress ? new Progress() : undefined;
  let thread: ReturnType<typeof startDeepThread>;
  const checking = new Promise<Outcome>((resolve, reject) => {
    const onEnd = (cause: string): void => reject(new Error(`the analysis did not finish: ${cause}.`));
    thread = startDeepThread(inPackage("dist/src/cli/check-thread.cjs"), { workerData: options }, onEnd);
    thread?.on("message", (answer: Answer) => {
      if ("outcome" in answer) resolve(answer.outcome);
      else if ("error" in answer) reject(answer.error);
      else if (progress) progress.task = answer.progress;
    });
  });
  try {
    return await Promise.all([checking, load()]);
  } finally {
    progress?.end();
    void thread?.terminate();
  }
}
