import type { Linter } from "eslint";
import type { Config, Level } from "../eslint/config-file.js";
import { PRESETS, RULES } from "../presets/index.js";
import type { RuleSetting, RuleSettings } from "./runner/inline-config.js";

const SEVERITIES: Record<Level, Linter.Severity> = { off: 0, warn: 1, error: 2 };

/** Each rule that this run has a say on. One that only the `strict` preset has is left out unless it is asked for. */
export function ruleSettingsOf({ rules }: Config, isStrict: boolean): RuleSettings {
  const presets = Object.values(PRESETS).filter((preset) => isStrict || preset !== PRESETS.strict);
  const names = Object.keys(RULES).filter((name) => rules.has(name) || presets.some((preset) => name in preset.rules));
  return new Map(
    names.map((name): [string, RuleSetting] => {
      const { level = "error", options = [] } = rules.get(name) ?? {};
      return [name, { severity: SEVERITIES[level], options }];
    }),
  );
}
