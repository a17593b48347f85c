import noInheritedStdout from "../../rules/go-no-inherited-stdout.js";
import noStdout from "../../rules/go-no-stdout.js";
import requireStderrLogger from "../../rules/go-require-stderr-logger.js";
import { textPreset } from "./text.js";

export const go = textPreset("go", [
  {
    name: "go",
    syntax: "go",
    files: ["**/*.go"],
    ignores: ["**/vendor/*.*/**"],
    rules: {
      "go-no-inherited-stdout": noInheritedStdout,
      "go-no-stdout": noStdout,
      "go-require-stderr-logger": requireStderrLogger,
    },
  },
]);
