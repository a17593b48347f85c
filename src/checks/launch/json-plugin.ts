import { createRequire } from "node:module";
import type * as EslintJson from "@eslint/json";
import type { ESLint } from "eslint";

// In a CommonJS bundle, a default import would be the whole module.
const json = (createRequire(import.meta.url)("@eslint/json") as typeof EslintJson).default;

type JsonLanguage = typeof json.languages.json;

/** The language with its options fixed. As config they would be merged into the user's, where `json/json` refuses them. */
function withOptions(language: JsonLanguage, allowTrailingCommas: boolean): JsonLanguage {
  return Object.assign(Object.create(language) as JsonLanguage, {
    validateLanguageOptions: () => undefined,
    parse: (file: Parameters<JsonLanguage["parse"]>[0]) =>
      language.parse(file, { languageOptions: { allowTrailingCommas } }),
    // A config with no `files` runs its JavaScript rules here too, and one of ESLint's recommended ones calls this.
    createSourceCode: (...parsed: Parameters<JsonLanguage["createSourceCode"]>) =>
      Object.assign(language.createSourceCode(...parsed), { getAllComments: () => [] }),
  });
}

/**
 * The languages of `@eslint/json`, to be registered under a name of our own: that leaves `json` to the user's copy,
 * whichever it is. The namespace tells ESLint that the user's `json/*` rules work on them.
 */
export const jsonPlugin: ESLint.Plugin = {
  meta: json.meta,
  languages: { json: withOptions(json.languages.json, false), jsonc: withOptions(json.languages.jsonc, true) },
};
