/** Which rules apply to a file, and whether any of them could report there. */
import picomatch from "picomatch";
import { mayReport } from "../eslint/create-rule.js";
import { NAMESPACE } from "../eslint/settings.js";
import { PRESETS, RULES } from "../presets/index.js";
import type { Part, Rules, Syntax } from "../presets/preset.js";
import { append, memo } from "../util/collections.js";
import type { RuleSetting, RuleSettings } from "./runner/inline-config.js";

export interface Claim {
  syntax: Syntax;
  rules: RuleSettings;
}

/** The rules that report only what a server runs, once one is known. */
const WRITE_RULES: ReadonlySet<string> = new Set(
  Object.values(PRESETS).flatMap(({ sourceLanguage, rules }) => (sourceLanguage ? Object.keys(rules) : [])),
);

/** Gives the claim on a path, if there is one. `holds` says whether the file's text matches. */
export function claimFinder(
  settings: RuleSettings,
): (label: string, holds: (text: RegExp) => boolean) => Claim | undefined {
  const parts = Object.values(PRESETS).flatMap((preset) => preset.parts);
  // Several presets have the same files.
  const groups = new Map<string, Part[]>();
  for (const part of parts) append(groups, JSON.stringify([part.files, part.ignores]), part);
  const matchers = [...groups.values()].map((group) => ({ group, matches: matcherOf(group[0] as Part) }));
  const claims = new Map<string, Claim>();
  return (label, holds) => {
    const claiming = matchers
      .flatMap(({ group, matches }) => (matches(label) ? group : []))
      .filter(({ holding }) => !holding || holds(holding));
    if (claiming.length === 0) return undefined;
    return memo(claims, claiming.map((part) => parts.indexOf(part)).join(), () => ({
      syntax: (claiming.at(-1) as Part).syntax,
      rules: new Map([...settings].filter(([name]) => claiming.some((part) => name in part.rules))),
    }));
  };
}

/** A project has few kinds of file, so most `ignores` are never compiled. */
function matcherOf({ files, ignores = [] }: Part): (label: string) => boolean {
  const isNamed = picomatch([...files], { dot: true });
  let isIgnored: picomatch.Matcher | undefined;
  return (label) => isNamed(label) && !(isIgnored ??= picomatch([...ignores], { dot: true }))(label);
}

export function writeRulesOf(rules: RuleSettings): RuleSettings {
  return new Map([...rules].filter(([name]) => WRITE_RULES.has(name)));
}

/** What could be reported in a text: only `writes`, which need a server, or `more`. */
export function prospectOf(
  { rules }: Claim,
  file: string,
  text: string,
  dependencies: boolean,
): "writes" | "more" | undefined {
  // A comment that names one of our rules may switch it on, or hide nothing.
  if (text.includes(`${NAMESPACE}/`) && text.includes("eslint")) return "more";
  const isHinted = ([name, { severity, options }]: [string, RuleSetting]): boolean =>
    severity > 0 && (options.length > 0 || mayReport(RULES[name] as Rules[string], file, text, dependencies));
  if ([...rules].some((rule) => !WRITE_RULES.has(rule[0]) && isHinted(rule))) return "more";
  return [...writeRulesOf(rules)].some(isHinted) ? "writes" : undefined;
}
