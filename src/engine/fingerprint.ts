import { createHash } from "node:crypto";
import path from "node:path";
import picomatch from "picomatch";
import type { Flow, Summary } from "../reach/summary.js";
import type { Analysis } from "./analysis.js";
import type { Project } from "./project.js";
import type { Watched } from "./protocol.js";

/** These decide which version of a noisy package is loaded. */
const VERSION_FILE = /^(?:package\.json|package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;

/** A digest of all that one file's reports can owe to other files. It stays the same through an edit that changes no verdict. */
export async function fingerprint(project: Project, { files: globs, hints }: Watched): Promise<string> {
  const hash = createHash("sha256");
  const add = (...values: unknown[]): unknown => hash.update(JSON.stringify(values));
  const { all, disk, label } = project.files;

  const isWatched = picomatch([...globs], { dot: true });
  for (const file of all) {
    const isSource = project.parts.some(({ language }) => language.claims(file));
    if (!isSource && (VERSION_FILE.test(path.basename(file)) || isWatched(label(file))))
      add(label(file), disk.read(file));
  }

  for (const part of project.parts.filter(({ files }) => files.length > 0)) {
    const analysis = await part.analyse();
    add(analysis.reach.entries, part.usesTransport);
    const { codebase } = analysis;
    // A worker is reported only if its script prints.
    if (codebase.files.some((file) => codebase.scanOf(file).specifiers.some((name) => name.endsWith("worker_threads"))))
      add(codebase.files.filter((file) => codebase.scanOf(file).isQuiet).map(label));
    const hinted = (file: string): boolean => hints.some((hint) => hint.test(disk.text(file) ?? ""));
    // An ignored file gets no fix.
    add(analysis.reach.loadedFiles.filter((file) => project.files.isIgnored(file)).map(label));
    const verdicts = codebase.files.map((file) => [file, analysis.verdictOf(file, { at: 0 })] as const);
    const channels = [...new Set([...analysis.summaries.values()].flatMap(channelsIn))].sort();
    for (const [file, verdict] of verdicts) {
      if (verdict.kind === "unsure" && hinted(file)) add(label(file), verdict);
    }
    for (const file of [...analysis.summaries.keys()].filter(hinted).sort()) {
      const answers = answersOf(analysis, file, channels);
      if (answers.some((answer) => answer.includes("serving")))
        add(
          label(file),
          answers,
          analysis.startsIn(file).map((start) => ({ ...start, start: 0, end: 0 })),
        );
    }
  }
  return hash.digest("hex");
}

function channelsIn(summary: Summary | undefined): string[] {
  return (
    summary?.units.flatMap(({ marks }) => marks.flatMap((mark) => (mark.kind === "redirect" ? mark.channels : []))) ??
    []
  );
}

/** The verdicts at every place in the file where one can differ from the last. */
function answersOf(analysis: Analysis, file: string, channels: readonly string[]): string[] {
  const offsets = (analysis.summaryOf(file)?.units ?? []).flatMap(({ start, flow, uses, marks }) => [
    start,
    ...flow.flatMap(boundariesOf),
    ...[...uses.filter(({ how }) => how === "call"), ...marks].map(({ at }) => at + 1),
  ]);
  const answers = offsets
    .sort((a, b) => a - b)
    .map((at) => {
      const verdict = analysis.verdictOf(file, { at });
      const isCovered = (channel: string): boolean[] =>
        [false, true].map(
          (writesLater) => analysis.verdictOf(file, { at, stoppedBy: [channel], writesLater }).kind !== "serving",
        );
      return JSON.stringify([
        verdict,
        verdict.kind === "serving" ? channels.map((channel) => [channel, isCovered(channel)]) : [],
      ]);
    });
  return answers.filter((answer, index) => answer !== answers[index - 1]);
}

function boundariesOf(flow: Flow): number[] {
  if ("at" in flow) return [flow.at];
  const blocks =
    "arms" in flow
      ? flow.arms
      : "body" in flow
        ? [flow.body, ...flow.handlers, ...(flow.finalizer ? [flow.finalizer] : [])]
        : [flow];
  return [flow.end, ...blocks.flatMap((block) => [block.start, ...block.flow.flatMap(boundariesOf)])];
}
