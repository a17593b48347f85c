import { parentPort, workerData } from "node:worker_threads";
import { askEngine, notifyEngine } from "../engine/client.js";
import { locate } from "./location.js";
import { describeServers, describeSkipped } from "./notes.js";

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
  const { candidates, skipped, isEmpty } = selectFiles(project.root, paths, presets);
  const languages = [...new Set(presets.flatMap(({ sourceLanguage }) => sourceLanguage ?? []))];
  const { report, problems, refused } = await lintFiles(project, presets, candidates, options);
  const servers = languages.flatMap((language) => askEngine("servers", project, language));
  for (const file of languages.flatMap((language) => askEngine("unparsable", project, language)))
    skipped.set(file, "unparsable");
  for (const [file, reason] of refused) skipped.set(file, reason);

  const notes = [...(tooNew ? [tooNew] : []), ...describeSkipped(skipped)];
  const places = options.paths.map((item) => (item === "." ? "the working folder" : item)).join(", ");
  if (isEmpty(skipped))
    return {
      report: "",
      notes: [...notes, `nothing to check: ${places} holds no readable file that a rule applies to.`],
      exitCode: 2,
    };
  return { report, notes: [...notes, describeServers(servers)], exitCode: problems > 0 ? 1 : 0 };
}

parentPort?.postMessage(await check(workerData as CheckOptions));
