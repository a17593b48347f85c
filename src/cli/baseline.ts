import path from "node:path";
import type { Disk } from "../workspace/disk.js";
import { counted, nameOf } from "./notes.js";
import type { CheckOptions, FileReport, Outcome } from "./outcome.js";
import type { IsKnown } from "./suppressions.js";

const NAME = "eslint-suppressions.json";

/** Hides the errors that the suppressions allow, once the options have had their say on those. */
export async function applyBaseline(
  disk: Disk,
  root: string,
  files: FileReport[],
  options: CheckOptions,
  isKnown: IsKnown,
): Promise<Required<Pick<Outcome, "files" | "notes">> & Pick<Outcome, "baseline">> {
  const existing = [path.resolve(NAME), path.join(root, NAME)].find((file) => disk.exists(file));
  if (existing === undefined && !options["suppress-all"]) return { files, notes: [] };

  const { Suppressions } = await import("./suppressions.js");
  const place = existing ?? path.resolve(NAME);
  const suppressions = new Suppressions(disk, place, new Map(files.map((report) => [report.file, report])));
  if (options["suppress-all"]) suppressions.addAll(isKnown);
  if (options["prune-suppressions"]) suppressions.prune(isKnown);

  const left = files.map((report) => ({ ...report, ...suppressions.applyTo(report.file, report) }));
  const total = (reports: FileReport[]): number => reports.reduce((sum, { messages }) => sum + messages.length, 0);
  const hidden = total(files) - total(left);
  const notes = hidden > 0 ? [`${nameOf(place)} hides ${counted(hidden, "error")}.`] : [];
  if (!options.diff && suppressions.stale(isKnown).length > 0)
    notes.push(`${nameOf(place)} allows errors that no longer occur; --prune-suppressions removes them.`);
  return { files: left, notes, baseline: suppressions.rewrite };
}
