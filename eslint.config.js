import js from "@eslint/js";
import eslintPlugin from "eslint-plugin-eslint-plugin";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The folders of src, each of which may import only from those after it. */
const LAYERS = "cli probe presets launch client lint engine languages writes project syntax catalog reach".split(" ");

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
  LAYERS.slice(1).map((layer, index) => ({
    files: [`src/${layer}/**/*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: `^(?:\\.\\./)+(?:${LAYERS.slice(0, index + 1).join("|")})/` }] },
      ],
    },
  })),
  {
    files: ["rules/**/*.ts"],
    extends: [eslintPlugin.configs.recommended],
    // Reports are built in src/lint, where this rule cannot see their suggestions.
    rules: { "eslint-plugin/require-meta-has-suggestions": "off" },
  },
);
