import type { TSESLint } from "@typescript-eslint/utils";
import type { ESLint, Linter } from "eslint";
import type { Hinted } from "../eslint/create-rule.js";
import { NAMESPACE } from "../eslint/settings.js";

/** In either case: Node runs `SERVER.JS` too. */
export const SCRIPT_FILES = "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}".replace(
  /[a-z]/g,
  (letter) => `[${letter}${letter.toUpperCase()}]`,
);

/** How a file is read. */
export type Syntax = "script" | "json" | "jsonc" | "text" | "csharp" | "go" | "java" | "kotlin" | "python" | "rust";

export type Rules = Readonly<Record<string, TSESLint.RuleModule<string, readonly unknown[]> & Hinted>>;

/** Some files, how they are read, and the rules that run on them. */
export interface Part {
  files: readonly string[];
  /** What a build copies or an installer writes. */
  ignores?: readonly string[];
  /** Of files that are mostly about other things: the text that tells those that count. */
  holding?: RegExp;
  syntax: Syntax;
  rules: Rules;
}

export interface Preset {
  rules: Rules;
  /** Every file that its rules can report on. `mcp-stdio check` lints those that match a rule's hint. */
  parts: readonly Part[];
  /** The ESLint languages that it adds to the plugin, by name. A preset that has the field needs ESLint 9. */
  languages?: ESLint.Plugin["languages"];
  /** The `SourceLanguage` whose servers it checks. */
  sourceLanguage?: string;
  /** Called when the preset is first used, so it may load what only this preset needs. */
  configs(plugin: ESLint.Plugin): Linter.Config[];
}

export function asErrors(rules: Rules): Linter.RulesRecord {
  return Object.fromEntries(Object.keys(rules).map((rule) => [`${NAMESPACE}/${rule}`, "error"]));
}

/** A preset for JavaScript and TypeScript. It leaves the parser alone, and runs on any other script that the user selects. */
export function scriptPreset(name: string, rules: Rules): Preset {
  return {
    rules,
    parts: [{ files: [SCRIPT_FILES], syntax: "script", rules }],
    configs: (plugin) => [
      // Naming the extensions makes a missing TypeScript parser fail loudly instead of skipping the server.
      { name: `${NAMESPACE}/${name}/files`, files: [SCRIPT_FILES] },
      { name: `${NAMESPACE}/${name}`, plugins: { [NAMESPACE]: plugin }, rules: asErrors(rules) },
    ],
  };
}
