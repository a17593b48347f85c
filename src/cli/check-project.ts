import type { Linter } from "eslint";
import { printable } from "../eslint/printable.js";
import { NAMESPACE } from "../eslint/settings.js";
import { PRESETS, RULES } from "../presets/index.js";
import { BOM, type Disk, freezeDisk } from "../workspace/disk.js";
import { realPathIn } from "../workspace/links.js";
import { withParsers } from "../workspace/parsers.js";
import { locate } from "./location.js";
import { describeGaps, describeServers, describeSkipped, WITHOUT_GIT } from "./notes.js";
import type { CheckOptions, FileReport, Outcome, Rewrite } from "./outcome.js";
import { type Linted, lintInPasses } from "./passes.js";
import { selectFiles } from "./selection.js";
import { surveyOf } from "./survey.js";

/** Finds the reports and the fixes. It writes nothing. */
export async function checkProject(options: CheckOptions): Promise<Outcome> {
  const disk = freezeDisk();
  const { project, paths } = locate(options.paths, options.entry);
  const { root } = project;
  const presets = Object.values(PRESETS).filter((preset) => options.strict || preset !== PRESETS.strict);
  const survey = await surveyOf(project);
  const selection = selectFiles(disk, root, paths, presets, survey);
  const { linted, refused } = await lintInPasses(disk, project, selection.targets, () => options.fix);

  const skipped = new Map([...selection.skipped, ...survey.flaws, ...refused]);
  const notes = [...describeSkipped(skipped), ...(selection.mayMissTracked ? [WITHOUT_GIT] : [])];
  const rulesMeta = Object.fromEntries(
    Object.entries(RULES).map(([name, { meta }]) => [`${NAMESPACE}/${name}`, meta]),
  ) as Outcome["rulesMeta"];
  if (selection.covered.every((file) => (skipped.get(file) ?? "misparsed") !== "misparsed")) {
    const places = options.paths.map((item) => (item === "." ? "the working folder" : item)).join(", ");
    notes.push(`nothing to check: ${places} holds no readable file that a rule applies to.`);
    return { root, rulesMeta, notes, isComplete: false, rewrites: [] };
  }
  const { findGaps } = skipped.size > 0 ? await import("./gaps.js") : { findGaps: () => [] };
  const gaps = await withParsers(() => findGaps(project, survey, skipped));
  return {
    root,
    files: linted.map((item) => reportOf(disk, item)).sort((a, b) => (a.file < b.file ? -1 : 1)),
    rulesMeta,
    notes: [...notes, ...describeGaps(gaps), describeServers(survey.servers)],
    isComplete: gaps.length === 0,
    rewrites: rewritesOf(disk, root, linted),
  };
}

function reportOf(disk: Disk, { target: { file }, text, before, messages, suppressedMessages }: Linted): FileReport {
  // A parser's message may quote the file.
  const asText = (message: Linter.LintMessage): Linter.LintMessage => ({
    ...message,
    message: printable(message.message),
  });
  return {
    file,
    text: bomOf(disk, file) + text,
    isFixed: text !== before,
    messages: messages.map(asText),
    suppressedMessages,
  };
}

/** One for each real file, though it may have been linted under several names. */
function rewritesOf(disk: Disk, root: string, linted: readonly Linted[]): Rewrite[] {
  const rewrites = linted.flatMap(({ target: { file }, before, text }) => {
    const bom = bomOf(disk, file);
    return text === before ? [] : { file: realPathIn(root, file), before: bom + before, after: bom + text };
  });
  return [...new Map(rewrites.map((rewrite) => [`${rewrite.file}\0${rewrite.after}`, rewrite])).values()];
}

function bomOf(disk: Disk, file: string): string {
  const content = disk.read(file);
  return "text" in content && content.hasBom ? BOM : "";
}
