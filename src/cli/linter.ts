import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { ESLint, type Linter, loadESLint } from "eslint";
import type { ProjectKey } from "../engine/protocol.js";
import plugin from "../index.js";
import { NAMESPACE } from "../lint/settings.js";
import { PRESETS } from "../presets/index.js";
import { type Preset, SCRIPT_FILES } from "../presets/preset.js";
import type { CheckOptions } from "./check-thread.js";
import { type SkipReason, WHY } from "./notes.js";
import { oxcParser } from "./oxc-parser.js";
import type { Selection } from "./selection.js";
import { UsageError } from "./usage-error.js";

/** The first ESLint 9 whose interface for languages is the one that ours are written for. */
const FIRST_WITH_LANGUAGES = 15;
const REFUSALS: readonly SkipReason[] = ["unparsable", "too-deep"];

export interface Outcome {
  report: string;
  problems: number;
  /** The files that the parser would not take. */
  refused: Map<string, SkipReason>;
}

export function choosePresets(isStrict: boolean): { presets: Preset[]; tooNew?: string } {
  const [major = 0, minor = 0] = ESLint.version.split(".").map(Number);
  const hasLanguages = major > 9 || (major === 9 && minor >= FIRST_WITH_LANGUAGES);
  const wanted = Object.entries(PRESETS).filter(([name]) => isStrict || name !== "strict");
  const dropped = wanted.filter(([, { languages }]) => languages && !hasLanguages).map(([name]) => name);
  return {
    presets: wanted.filter(([name]) => !dropped.includes(name)).map(([, preset]) => preset),
    tooNew:
      dropped.length > 0
        ? `skipped the presets ${dropped.join(", ")}: they need ESLint 9.${FIRST_WITH_LANGUAGES} or later, and this is ${ESLint.version}.`
        : undefined,
  };
}

/** The same rules through ESLint, with oxc as the parser and none of the project's configuration. */
export async function lintFiles(
  project: ProjectKey,
  presets: readonly Preset[],
  candidates: Selection["candidates"],
  options: CheckOptions,
): Promise<Outcome> {
  // ESLint 8 and 9 take the option; 10 has only flat config.
  const FlatESLint = await (loadESLint as (options: object) => Promise<typeof ESLint>)({ useFlatConfig: true });
  const bareScripts = new Set(candidates.filter(({ isBareScript }) => isBareScript).map(({ file }) => file));
  const files = candidates.map(({ file }) => file);
  const isNeeded = (preset: Preset): boolean => candidates.some((candidate) => candidate.presets.includes(preset));
  const eslint = new FlatESLint({
    cwd: project.root,
    overrideConfigFile: true,
    globInputPaths: false,
    warnIgnored: false,
    fix: options.fix && isOurs,
    overrideConfig: [
      ...presets.filter(isNeeded).flatMap((preset) => preset.configs(plugin)),
      // Only a function names a file whatever characters its path has.
      {
        files: [SCRIPT_FILES, ((file: string) => bareScripts.has(file)) as unknown as string],
        languageOptions: { parser: oxcParser },
      },
      { settings: { [NAMESPACE]: project }, linterOptions: { reportUnusedDisableDirectives: "off" } },
    ],
  });
  const formatter = await eslint.loadFormatter(options.format).catch(() => {
    throw new UsageError(
      `there is no format "${options.format}". ESLint has stylish, json, json-with-metadata and html.`,
    );
  });

  const results = files.length > 0 ? await eslint.lintFiles(files) : [];
  const damaged = results.find(({ filePath, output }) => output !== undefined && !isUtf8(fs.readFileSync(filePath)));
  if (damaged) throw new UsageError(`${damaged.filePath} is not UTF-8, so --fix would damage it. No file was changed.`);
  await FlatESLint.outputFixes(results);
  const refused = new Map(
    results.flatMap(({ filePath, messages }) =>
      REFUSALS.filter((reason) => messages[0]?.message.endsWith(WHY[reason])).map(
        (reason) => [filePath, reason] as const,
      ),
    ),
  );
  const linted = results.filter(({ filePath }) => !refused.has(filePath)).map(withOurMessages);
  return {
    report: await formatter.format(linted, { color: options.hasColors || undefined }),
    problems: linted.reduce((sum, { messages }) => sum + messages.length, 0),
    refused,
  };
}

function isOurs({ ruleId }: Linter.LintMessage): boolean {
  return ruleId?.startsWith(`${NAMESPACE}/`) ?? false;
}

/** Comments meant for the project's own ESLint name rules that are unknown here, or switch on ones that are not ours. */
function withOurMessages(result: ESLint.LintResult): ESLint.LintResult {
  // A config file that does not parse has a message with its place; a comment that does not is no concern of ours.
  const messages = result.messages.filter((message) => isOurs(message) || message.message.startsWith("Parsing error"));
  const count = (severity: number, needsFix = false): number =>
    messages.filter((message) => message.severity === severity && (message.fix || !needsFix)).length;
  return Object.assign(result, {
    messages,
    suppressedMessages: result.suppressedMessages.filter(isOurs),
    errorCount: count(2),
    warningCount: count(1),
    fatalErrorCount: messages.filter(({ fatal }) => fatal).length,
    fixableErrorCount: count(2, true),
    fixableWarningCount: count(1, true),
  });
}
