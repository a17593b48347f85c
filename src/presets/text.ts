import type { ESLint, Linter } from "eslint";
import { NAMESPACE } from "../eslint/settings.js";
import { createTextLanguage, text } from "../eslint/text/language.js";
import {
  findCSharpComments,
  findGoComments,
  findJavaComments,
  findKotlinComments,
  findPythonComments,
  findRustComments,
} from "../tree-sitter/comments.js";
import { asErrors, type Part, type Preset } from "./preset.js";

interface NamedPart extends Part {
  name: string;
  ignores: readonly string[];
  syntax: keyof typeof LANGUAGES;
}

const LANGUAGES = {
  csharp: createTextLanguage(findCSharpComments),
  go: createTextLanguage(findGoComments),
  java: createTextLanguage(findJavaComments),
  kotlin: createTextLanguage(findKotlinComments),
  python: createTextLanguage(findPythonComments),
  rust: createTextLanguage(findRustComments),
  text,
};

/** A preset for a language that ESLint sees only as text and comments. */
export function textPreset(sourceLanguage: string, parts: readonly NamedPart[]): Preset {
  return {
    sourceLanguage,
    rules: Object.fromEntries(parts.flatMap(({ rules }) => Object.entries(rules))),
    parts,
    languages: Object.fromEntries(parts.map(({ syntax }) => [syntax, LANGUAGES[syntax]])),
    configs: (plugin: ESLint.Plugin): Linter.Config[] =>
      parts.map(({ name, syntax, files, ignores, rules }) => ({
        name: `${NAMESPACE}/${name}`,
        files: [...files],
        ignores: [...ignores],
        plugins: { [NAMESPACE]: plugin },
        language: `${NAMESPACE}/${syntax}`,
        rules: asErrors(rules),
      })),
  };
}
