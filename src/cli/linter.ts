import path from "node:path";
import { ESLint, loadESLint } from "eslint";
import type { ProjectKey } from "../worker/protocol.js";
import plugin from "../index.js";
import { NAMESPACE } from "../eslint/settings.js";
import { PRESETS } from "../presets/index.js";
import { type Preset, SCRIPT_FILES } from "../presets/preset.js";
import type { Flaw } from "../workspace/language.js";
import { realPathIn } from "../workspace/links.js";
import { isInside } from "../workspace/root.js";
import type { CheckOptions } from "./check-thread.js";
import { WHY } from "./notes.js";
import { oxcParser } from "./oxc-parser.js";
import { formatResults, isOurs, withOurMessages } from "./report.js";
import type { Rewrite } from "./rewrite.js";
import type { Candidate } from "./selection.js";
import { UsageError } from "./usage-error.js";

/** The first ESLint 9 whose interface for languages is the one that ours are written for. */
const FIRST_WITH_LANGUAGES = 15;
const REFUSALS: readonly Flaw[] = ["unparsable", "too-deep"];

export interface Outcome {
  report: string;
  problems: number;
  /** The files that the parser would not take. */
  refused: Map<string, Flaw>;
  rewrites: Rewrite[];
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

/** The same rules through ESLint, with oxc as the parser and none of the project's configuration. It writes nothing. */
export async function lintFiles(
  project: ProjectKey,
  presets: readonly Preset[],
  candidates: readonly Candidate[],
  options: CheckOptions,
): Promise<Outcome> {
  // ESLint 8 and 9 take the option; 10 has only flat config.
  const FlatESLint = await (loadESLint as (options: object) => Promise<typeof ESLint>)({ useFlatConfig: true });
  const bareScripts = new Set(candidates.filter(({ isBareScript }) => isBareScript).map(({ file }) => file));
  const isNeeded = (preset: Preset): boolean => candidates.some((candidate) => candidate.presets.includes(preset));
  const eslintIn = (cwd: string): ESLint =>
    new FlatESLint({
      cwd,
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
  const eslint = eslintIn(project.root);
  const formatter = await eslint.loadFormatter(options.format).catch(() => {
    throw new UsageError(
      `there is no format "${options.format}". ESLint has stylish, json, json-with-metadata and html.`,
    );
  });

  const files = candidates.map(({ file }) => file);
  const inside = files.filter((file) => isInside(project.root, file));
  const results = inside.length > 0 ? await eslint.lintFiles(inside) : [];
  // ESLint passes over what lies outside its working folder.
  for (const file of files.filter((other) => !isInside(project.root, other)))
    results.push(...(await eslintIn(path.dirname(file)).lintFiles(file)));

  const refused = new Map(
    results.flatMap(({ filePath, messages }) =>
      REFUSALS.filter((reason) => messages[0]?.message.endsWith(WHY[reason])).map(
        (reason) => [filePath, reason] as const,
      ),
    ),
  );
  const linted = results.filter(({ filePath }) => !refused.has(filePath)).map(withOurMessages);
  return {
    report: await formatResults(formatter, linted, options),
    problems: linted.reduce((sum, { messages }) => sum + messages.length, 0),
    refused,
    rewrites: rewritesOf(project.root, candidates, linted),
  };
}

/** One for each real file, though it may have been linted under several names. */
function rewritesOf(root: string, candidates: readonly Candidate[], results: readonly ESLint.LintResult[]): Rewrite[] {
  const texts = new Map(candidates.map(({ file, text }) => [file, text]));
  const rewrites = results.flatMap(({ filePath, output: after }) =>
    after === undefined ? [] : { file: realPathIn(root, filePath), before: texts.get(filePath) as string, after },
  );
  return [...new Map(rewrites.map((rewrite) => [`${rewrite.file}\0${rewrite.after}`, rewrite])).values()];
}
