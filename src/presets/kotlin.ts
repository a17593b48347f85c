import noInheritedStdout from "../../rules/kotlin-no-inherited-stdout.js";
import noStdout from "../../rules/kotlin-no-stdout.js";
import requireStderrLogger from "../../rules/kotlin-require-stderr-logger.js";
import { JVM_CONFIGS, JVM_OUTPUT } from "./jvm.js";
import { textPreset } from "./text.js";

export const kotlin = textPreset("kotlin", [
  {
    name: "kotlin",
    syntax: "kotlin",
    files: ["**/*.kt"],
    ignores: JVM_OUTPUT,
    rules: {
      "kotlin-no-inherited-stdout": noInheritedStdout,
      "kotlin-no-stdout": noStdout,
      "kotlin-require-stderr-logger": requireStderrLogger,
    },
  },
  ...JVM_CONFIGS,
]);
