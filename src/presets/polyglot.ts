import type { ESLint, Linter } from "eslint";
import javaNoInheritedIo from "../../rules/java-no-inherited-io.js";
import javaNoStdout from "../../rules/java-no-stdout.js";
import javaRequireStderrLogger from "../../rules/java-require-stderr-logger.js";
import pythonNoInheritedStdout from "../../rules/python-no-inherited-stdout.js";
import pythonNoNoisyDependency from "../../rules/python-no-noisy-dependency.js";
import pythonNoStdout from "../../rules/python-no-stdout.js";
import pythonRequireStderrLogger from "../../rules/python-require-stderr-logger.js";
import rustNoInheritedStdout from "../../rules/rust-no-inherited-stdout.js";
import rustNoStdout from "../../rules/rust-no-stdout.js";
import rustRequireStderrLogger from "../../rules/rust-require-stderr-logger.js";
import springRequireQuietStdout from "../../rules/spring-require-quiet-stdout.js";
import { BUILD_FILES } from "../catalog/java/spring.js";
import { LINTED_LOG_CONFIGS } from "../catalog/python/log-configs.js";
import { createTextLanguage, text } from "../eslint/text/language.js";
import { findJavaComments, findPythonComments, findRustComments } from "../tree-sitter/comments.js";
import { NAMESPACE } from "../eslint/settings.js";
import { asErrors, type Part, type Preset } from "./preset.js";

interface NamedPart extends Part {
  name: string;
  ignores: readonly string[];
  syntax: keyof typeof LANGUAGES;
}

const LANGUAGES = {
  java: createTextLanguage(findJavaComments),
  python: createTextLanguage(findPythonComments),
  rust: createTextLanguage(findRustComments),
  text,
};
const JAVA_OUTPUT = ["**/target/{classes,test-classes,generated-sources}/**", "**/build/{resources,generated}/**"];
const PYTHON_INSTALLS = ["**/{.venv,site-packages}/**"];

function presetOf(sourceLanguage: string, parts: readonly NamedPart[]): Preset {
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

export const POLYGLOT_PRESETS = {
  java: presetOf("java", [
    {
      name: "java",
      syntax: "java",
      files: ["**/*.java"],
      ignores: JAVA_OUTPUT,
      rules: {
        "java-no-inherited-io": javaNoInheritedIo,
        "java-no-stdout": javaNoStdout,
        "java-require-stderr-logger": javaRequireStderrLogger,
      },
    },
    {
      name: "java/loggers",
      syntax: "text",
      files: ["**/{logback,log4j2}{,-*}.xml"],
      ignores: JAVA_OUTPUT,
      rules: { "java-require-stderr-logger": javaRequireStderrLogger },
    },
    {
      name: "java/spring",
      syntax: "text",
      files: ["**/application{,-*}.{properties,yml,yaml}", ...BUILD_FILES.map((name) => `**/${name}`)],
      ignores: JAVA_OUTPUT,
      rules: {
        "java-require-stderr-logger": javaRequireStderrLogger,
        "spring-require-quiet-stdout": springRequireQuietStdout,
      },
    },
  ]),
  python: presetOf("python", [
    {
      name: "python",
      syntax: "python",
      files: ["**/*.[pP][yY]"],
      ignores: PYTHON_INSTALLS,
      rules: {
        "python-no-inherited-stdout": pythonNoInheritedStdout,
        "python-no-noisy-dependency": pythonNoNoisyDependency,
        "python-no-stdout": pythonNoStdout,
        "python-require-stderr-logger": pythonRequireStderrLogger,
      },
    },
    {
      name: "python/loggers",
      syntax: "text",
      files: [LINTED_LOG_CONFIGS],
      ignores: PYTHON_INSTALLS,
      rules: { "python-require-stderr-logger": pythonRequireStderrLogger },
    },
  ]),
  rust: presetOf("rust", [
    {
      name: "rust",
      syntax: "rust",
      files: ["**/*.rs"],
      ignores: ["**/target/{debug,release,package}/**"],
      rules: {
        "rust-no-inherited-stdout": rustNoInheritedStdout,
        "rust-no-stdout": rustNoStdout,
        "rust-require-stderr-logger": rustRequireStderrLogger,
      },
    },
  ]),
};
