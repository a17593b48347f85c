import type { ESLint, Linter } from "eslint";
import type { RuleName } from "../rules/index.js";
import { NAMESPACE } from "./lint/settings.js";

export type PresetName = "recommended" | "strict";

const RECOMMENDED: RuleName[] = [
  "no-console-stdout",
  "no-process-stdout",
  "no-system-stdout",
  "no-inherited-stdio",
  "require-stderr-logger",
  "no-noisy-dependency",
];

export function createConfigs(plugin: ESLint.Plugin): Record<PresetName, Linter.Config[]> {
  const forScripts = (name: PresetName, rules: RuleName[]): Linter.Config[] => [
    // Naming the extensions makes a missing TypeScript parser fail loudly instead of skipping the server.
    { name: `${NAMESPACE}/${name}/files`, files: ["**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}"] },
    { name: `${NAMESPACE}/${name}`, plugins: { [NAMESPACE]: plugin }, rules: asErrors(rules) },
  ];
  return {
    recommended: forScripts("recommended", RECOMMENDED),
    strict: forScripts("strict", [...RECOMMENDED, "require-stderr-redirect"]),
  };
}

function asErrors(rules: RuleName[]): Linter.RulesRecord {
  return Object.fromEntries(rules.map((rule) => [`${NAMESPACE}/${rule}`, "error"]));
}
