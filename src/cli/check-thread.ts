import { parentPort, workerData } from "node:worker_threads";
import { notifyEngine } from "../worker/client.js";
import type { Survey } from "../worker/protocol.js";
import { locate } from "./location.js";
import { describeGaps, describeServers, describeSkipped, WITHOUT_GIT } from "./notes.js";
import type { Rewrite } from "./rewrite.js";
import { surveyOf } from "./survey.js";

export interface CheckOptions {
  paths: string[];
  entry: string[];
  format: string;
  fix: boolean;
  strict: boolean;
  hasColors: boolean;
}

export interface CheckResult {
  /** For stdout. */
  report: string;
  /** For stderr, a line each. */
  notes: string[];
  exitCode: number;
  /** The fixes, still to be written. */
  rewrites: Rewrite[];
}

async function check(options: CheckOptions): Promise<CheckResult> {
  const { project, paths } = locate(options.paths, options.entry);
  notifyEngine("freeze");
  // The engine works on the other core while this thread loads ESLint.
  notifyEngine("prepare", project, "javascript");
  const [{ choosePresets, lintFiles }, { selectFiles }] = await Promise.all([
    import("./linter.js"),
    import("./selection.js"),
  ]);

  const { presets, tooNew } = choosePresets(options.strict);
  const languages = [...new Set(presets.flatMap(({ sourceLanguage }) => sourceLanguage ?? []))];
  let surveyed: Survey | undefined;
  const survey = (): Survey => (surveyed ??= surveyOf(project, languages));
  const selection = selectFiles(project.root, paths, presets, survey);
  const { flaws, servers } = survey();
  const { report, problems, refused, rewrites } = await lintFiles(project, presets, selection.candidates, options);

  const skipped = new Map([...selection.skipped, ...flaws, ...refused]);
  const notes = [...(tooNew ? [tooNew] : []), ...describeSkipped(skipped)];
  if (selection.mayMissTracked) notes.push(WITHOUT_GIT);
  if (selection.covered.every((file) => (skipped.get(file) ?? "misparsed") !== "misparsed")) {
    const places = options.paths.map((item) => (item === "." ? "the working folder" : item)).join(", ");
    notes.push(`nothing to check: ${places} holds no readable file that a rule applies to.`);
    return { report: "", notes, exitCode: 2, rewrites };
  }
  const gaps = skipped.size > 0 ? (await import("./gaps.js")).findGaps(project, survey(), skipped) : [];
  notes.push(...describeGaps(gaps), describeServers(servers));
  return { report, notes, exitCode: problems > 0 ? 1 : gaps.length > 0 ? 2 : 0, rewrites };
}

parentPort?.postMessage(await check(workerData as CheckOptions));
