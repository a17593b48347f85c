import type { ESLint, Rule } from "eslint";
import { type Configs, defineConfigs } from "./configs.js";
import { prepareForCommand } from "./eslint/prepare.js";
import { NAMESPACE } from "./eslint/settings.js";
import { PRESETS, RULES } from "./presets/index.js";
import { ownManifest } from "./util/package.js";

export type { Settings } from "./eslint/settings.js";

const { name, version } = ownManifest();
const presets = Object.values(PRESETS);

export const meta = { name, version, namespace: NAMESPACE };
// typescript-eslint's rule type is not assignable to ESLint's, though the rules are the same at run time.
export const rules = RULES as unknown as Record<string, Rule.RuleModule>;
export const languages = Object.assign({}, ...presets.map((preset) => preset.languages)) as NonNullable<
  ESLint.Plugin["languages"]
>;
export const configs = {} as Configs;

const plugin = { meta, rules, languages, configs } satisfies ESLint.Plugin;
defineConfigs(configs, plugin);
prepareForCommand();

export default plugin;
export { plugin as "module.exports" };
