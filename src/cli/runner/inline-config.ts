/** Comments such as `eslint mcp-stdio/no-console-stdout: off`, read as ESLint reads them. */
import { createRequire } from "node:module";
import type { Linter } from "eslint";
import { nameOfRule } from "../../eslint/settings.js";
import type * as Schema from "../../formats/schema.js";
import { RULES } from "../../presets/index.js";
import { commentProblem, unknownRule } from "./problems.js";
import type { Source } from "./source.js";

export interface RuleSetting {
  severity: Linter.Severity;
  options: readonly unknown[];
}

/** By a rule's name without the prefix. */
export type RuleSettings = ReadonlyMap<string, RuleSetting>;

const SEVERITIES: readonly unknown[] = ["off", "warn", "error"];

const require = createRequire(import.meta.url);

export function withInlineConfig(
  source: Source,
  base: RuleSettings,
): { rules: RuleSettings; problems: Linter.LintMessage[] } {
  const inline = new Map<string, RuleSetting>();
  const problems: Linter.LintMessage[] = [];
  for (const { config, loc } of source.applyInlineConfig?.().configs ?? []) {
    for (const [ruleId, value] of Object.entries(config.rules)) {
      const name = nameOfRule(ruleId);
      // ESLint heeds only the first comment for a rule.
      if (name === undefined || inline.has(name)) continue;
      const setting = Object.hasOwn(RULES, name) ? settingOf(name, value, base) : undefined;
      if (typeof setting === "object") inline.set(name, setting);
      else if (setting === undefined) problems.push(unknownRule(ruleId, loc));
      else
        problems.push(commentProblem(ruleId, `Inline configuration for rule "${ruleId}" is invalid: ${setting}`, loc));
    }
  }
  return { rules: inline.size > 0 ? new Map([...base, ...inline]) : base, problems };
}

/** The setting, or what is wrong with it. */
function settingOf(name: string, value: unknown, base: RuleSettings): RuleSetting | string {
  const [level, ...options] = [value].flat();
  const severity = (typeof level === "number" ? level : SEVERITIES.indexOf(level)) as Linter.Severity;
  if (!(severity in SEVERITIES)) return 'its severity must be "off", "warn", "error", 0, 1 or 2.';
  if (options.length === 0 || severity === 0) return { severity, options: base.get(name)?.options ?? [] };
  const schema = { items: RULES[name]?.meta.schema, additionalItems: false };
  return (require("../../formats/schema.js") as typeof Schema).flawIn(options, schema) ?? { severity, options };
}
