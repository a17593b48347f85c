import { createRequire } from "node:module";
import type { ESLint, Linter, Rule } from "eslint";
import { type RuleName, RULES } from "../rules/index.js";
import { createConfigs, type PresetName } from "./configs.js";
import { NAMESPACE } from "./lint/settings.js";

export type { Settings } from "./lint/settings.js";

const { name, version } = createRequire(import.meta.url)("../../package.json") as { name: string; version: string };

export const meta = { name, version, namespace: NAMESPACE };
// typescript-eslint's rule type is not assignable to ESLint's, though the rules are the same at run time.
export const rules = RULES as unknown as Record<RuleName, Rule.RuleModule>;
export const configs = {} as Record<PresetName, Linter.Config[]>;

const plugin = { meta, rules, configs } satisfies ESLint.Plugin;
Object.assign(configs, createConfigs(plugin));

export default plugin;
export { plugin as "module.exports" };
