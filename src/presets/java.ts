import javaNoInheritedIo from "../../rules/java-no-inherited-io.js";
import javaNoStdout from "../../rules/java-no-stdout.js";
import javaRequireStderrLogger from "../../rules/java-require-stderr-logger.js";
import { JVM_CONFIGS, JVM_OUTPUT } from "./jvm.js";
import { textPreset } from "./text.js";

export const java = textPreset("java", [
  {
    name: "java",
    syntax: "java",
    files: ["**/*.java"],
    ignores: JVM_OUTPUT,
    rules: {
      "java-no-inherited-io": javaNoInheritedIo,
      "java-no-stdout": javaNoStdout,
      "java-require-stderr-logger": javaRequireStderrLogger,
    },
  },
  ...JVM_CONFIGS,
]);
