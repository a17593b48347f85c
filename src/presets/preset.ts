import type { ESLint, Linter } from "eslint";
import type { Hinted } from "../eslint/create-rule.js";
import { NAMESPACE } from "../eslint/settings.js";

/** In either case: Node runs `SERVER.JS` too. */
export const SCRIPT_FILES = "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}".replace(
  /[a-z]/g,
  (letter) => `[${letter}${letter.toUpperCase()}]`,
);

export interface Preset {
  rules: Readonly<Record<string, Hinted>>;
  /** Globs for every file that its rules can report on. `mcp-stdio check` lints those that match a rule's hint. */
  files: readonly string[];
  /** The ESLint languages that it adds to the plugin, by name. A preset that has the field needs ESLint 9. */
  languages?: ESLint.Plugin["languages"];
  /** The `SourceLanguage` whose servers it checks. */
  sourceLanguage?: string;
  /** Called when the preset is first used, so it may load what only this preset needs. */
  configs(plugin: ESLint.Plugin): Linter.Config[];
}

export function asErrors(rules: Preset["rules"]): Linter.RulesRecord {
  return Object.fromEntries(Object.keys(rules).map((rule) => [`${NAMESPACE}/${rule}`, "error"]));
}

/** A preset for JavaScript and TypeScript. It leaves the parser alone, and runs on any other script that the user selects. */
export function scriptPreset<Rules extends Preset["rules"]>(name: string, rules: Rules): Preset & { rules: Rules } {
  return {
    rules,
    files: [SCRIPT_FILES],
    configs: (plugin) => [
      // Naming the extensions makes a missing TypeScript parser fail loudly instead of skipping the server.
      { name: `${NAMESPACE}/${name}/files`, files: [SCRIPT_FILES] },
      { name: `${NAMESPACE}/${name}`, plugins: { [NAMESPACE]: plugin }, rules: asErrors(rules) },
    ],
  };
}
