import fs from "node:fs";
import js from "@eslint/js";
import eslintPlugin from "eslint-plugin-eslint-plugin";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The folders of src, each of which may import only from those after it. */
const LAYERS = [
  "cli",
  "probe",
  "presets",
  "checks",
  "eslint",
  "worker",
  "languages",
  "workspace",
  "tree-sitter",
  "formats",
  "findings",
  "analysis",
  "catalog",
  "ir",
  "util",
];

/** None of these imports another, but for what Java and Kotlin share. */
const LANGUAGES = fs.readdirSync(new URL("src/languages", import.meta.url)).filter((name) => !name.includes("."));

const SHARED = { java: "jvm", kotlin: "jvm" };

const above = (layer) => LAYERS.slice(0, LAYERS.indexOf(layer));

function mayNotImport(folder, folders) {
  return {
    files: [`src/${folder}/**/*.ts`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: `^(?:\\.\\./)+(?:${folders.join("|")})/` }] }],
    },
  };
}

export default defineConfig(
  { ignores: ["dist", "coverage"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "rules/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      // Node types are compared as strings: importing the enum would load a package that is slow to load.
      "@typescript-eslint/no-unsafe-enum-comparison": "off",
    },
  },
  LAYERS.slice(1).map((layer) => mayNotImport(layer, above(layer))),
  LANGUAGES.map((language) => {
    const others = LANGUAGES.filter((other) => other !== language && other !== SHARED[language]);
    return mayNotImport(`languages/${language}`, [
      ...above("languages"),
      ...others.map((other) => `(?:catalog/|languages/)?${other}`),
    ]);
  }),
  // The analysis names no language, and knows each only by the catalog that it is given.
  mayNotImport("analysis", [...above("analysis"), ...LANGUAGES.map((language) => `catalog/${language}`)]),
  {
    files: ["rules/**/*.ts"],
    extends: [eslintPlugin.configs.recommended],
    // Reports are built in src/eslint, where this rule cannot see their suggestions.
    rules: { "eslint-plugin/require-meta-has-suggestions": "off" },
  },
);
