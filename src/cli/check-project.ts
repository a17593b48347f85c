import type { Linter } from "eslint";
import { setupAt } from "../eslint/file-key.js";
import { printable } from "../eslint/printable.js";
import { NAMESPACE } from "../eslint/settings.js";
import { RULES } from "../presets/index.js";
import { hostEngine } from "../worker/client.js";
import { handlers } from "../worker/handlers.js";
import { BOM, type Disk, freezeDisk } from "../workspace/disk.js";
import { realPathIn } from "../workspace/links.js";
import { withParsers } from "../workspace/parsers.js";
import { applyBaseline } from "./baseline.js";
import { projectAt } from "./entries.js";
import { describeForeignServers } from "./foreign-servers.js";
import { locate } from "./location.js";
import { describeGaps, describeServers, describeSkipped, describeUnreadPackages, WITHOUT_GIT } from "./notes.js";
import type { CheckOptions, FileReport, Outcome, Rewrite } from "./outcome.js";
import { type Linted, lintInPasses } from "./passes.js";
import { ruleSettingsOf } from "./rule-settings.js";
import { lineEndOf } from "./runner/source.js";
import { selectFiles } from "./selection.js";
import { describeStrayConfigs } from "./stray-configs.js";
import { surveyOf, unreadPackagesOf } from "./survey.js";

/** Finds the reports and the fixes. It writes nothing. */
export async function checkProject(options: CheckOptions, tell: (progress: string) => void): Promise<Outcome> {
  hostEngine(handlers);
  const disk = freezeDisk();
  const { root, paths } = locate(options.paths);
  const project = { ...projectAt(root, options.entry), dependencies: options.dependencies };
  const setup = setupAt(root, project);
  const settings = ruleSettingsOf(setup.config, options.strict);
  const survey = await surveyOf(project);
  const unreadPackages = setup.dependencies ? await unreadPackagesOf(project) : [];
  const selection = selectFiles(disk, setup, paths, settings, survey);
  const { linted, refused } = await lintInPasses(disk, project, selection.targets, options.fix || options.diff, tell);

  const skipped = new Map([...selection.skipped, ...survey.flaws, ...refused]);
  const notes = [
    ...describeStrayConfigs(disk, root, paths),
    ...describeSkipped(skipped),
    ...describeUnreadPackages(unreadPackages),
    ...(selection.mayMissTracked ? [WITHOUT_GIT] : []),
  ];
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

  const read = new Set(selection.covered.filter((file) => !skipped.has(file)));
  const isKnown = (file: string, name: string): boolean =>
    gaps.length === 0 && read.has(file) && (settings.has(name) || !(name in RULES));
  const shown = linted.filter(({ target, messages }) => !target.entries || messages.length > 0);
  const reports = shown.map((item) => reportOf(disk, item)).sort((a, b) => (a.file < b.file ? -1 : 1));
  const allowed = await applyBaseline(disk, root, reports, options, isKnown);
  const foreign = await describeForeignServers(project, linted);
  return {
    ...allowed,
    root,
    rulesMeta,
    notes: [...notes, ...allowed.notes, ...describeGaps(gaps), ...foreign, describeServers(survey.entriesByServer)],
    isComplete: gaps.length === 0,
    rewrites: rewritesOf(disk, root, linted),
  };
}

function reportOf(
  disk: Disk,
  { target: { file, syntax, entries }, text, firstCount, messages, suppressedMessages }: Linted,
): FileReport {
  // A parser's message may quote the file.
  const asText = (message: Linter.LintMessage): Linter.LintMessage => ({
    ...message,
    message: printable(message.message),
  });
  return {
    file,
    text: bomOf(disk, file) + text,
    lineEnd: lineEndOf(syntax),
    fixedCount: firstCount === undefined ? 0 : Math.max(firstCount - messages.length, 1),
    isOutside: entries !== undefined,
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
