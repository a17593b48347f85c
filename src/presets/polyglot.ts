import type { ESLint, Linter } from "eslint";
import javaNoInheritedIo from "../../rules/java-no-inherited-io.js";
import javaNoStdout from "../../rules/java-no-stdout.js";
import javaRequireStderrLogger from "../../rules/java-require-stderr-logger.js";
import pythonNoInheritedStdout from "../../rules/python-no-inherited-stdout.js";
import pythonNoStdout from "../../rules/python-no-stdout.js";
import pythonRequireStderrLogger from "../../rules/python-require-stderr-logger.js";
import springRequireQuietStdout from "../../rules/spring-require-quiet-stdout.js";
import { BUILD_FILES } from "../catalog/java/spring.js";
import { createTextLanguage, text } from "../eslint/text/language.js";
import { findJavaComments, findPythonComments } from "../tree-sitter/comments.js";
import { NAMESPACE } from "../eslint/settings.js";
import { asErrors, type Preset } from "./preset.js";

/** Some files, the language that reads them, and the rules that run on them. */
interface Part extends Pick<Preset, "rules"> {
  name: string;
  language: keyof typeof LANGUAGES;
  files: string[];
  /** What a build copies or an installer writes. */
  ignores: string[];
}

const LANGUAGES = { java: createTextLanguage(findJavaComments), python: createTextLanguage(findPythonComments), text };
const JAVA_OUTPUT = ["**/target/{classes,test-classes,generated-sources}/**", "**/build/{resources,generated}/**"];

function presetOf(sourceLanguage: string, parts: readonly Part[]): Preset {
  return {
    sourceLanguage,
    rules: Object.fromEntries(parts.flatMap(({ rules }) => Object.entries(rules))),
    files: parts.flatMap(({ files }) => files),
    languages: Object.fromEntries(parts.map(({ language }) => [language, LANGUAGES[language]])),
    configs: (plugin: ESLint.Plugin): Linter.Config[] =>
      parts.map(({ name, language, files, ignores, rules }) => ({
        name: `${NAMESPACE}/${name}`,
        files,
        ignores,
        plugins: { [NAMESPACE]: plugin },
        language: `${NAMESPACE}/${language}`,
        rules: asErrors(rules),
      })),
  };
}

export const POLYGLOT_PRESETS = {
  java: presetOf("java", [
    {
      name: "java",
      language: "java",
      files: ["**/*.java"],
      ignores: JAVA_OUTPUT,
      rules: { "java-no-inherited-io": javaNoInheritedIo, "java-no-stdout": javaNoStdout },
    },
    {
      name: "java/loggers",
      language: "text",
      files: ["**/{logback,log4j2}{,-*}.xml"],
      ignores: JAVA_OUTPUT,
      rules: { "java-require-stderr-logger": javaRequireStderrLogger },
    },
    {
      name: "java/spring",
      language: "text",
      files: ["**/application{,-*}.{properties,yml,yaml}", ...BUILD_FILES.map((name) => `**/${name}`)],
      ignores: JAVA_OUTPUT,
      rules: { "spring-require-quiet-stdout": springRequireQuietStdout },
    },
  ]),
  python: presetOf("python", [
    {
      name: "python",
      language: "python",
      files: ["**/*.[pP][yY]"],
      ignores: ["**/{.venv,site-packages}/**"],
      rules: {
        "python-no-inherited-stdout": pythonNoInheritedStdout,
        "python-no-stdout": pythonNoStdout,
        "python-require-stderr-logger": pythonRequireStderrLogger,
      },
    },
  ]),
};
