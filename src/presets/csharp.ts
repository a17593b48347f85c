import noInheritedStdout from "../../rules/csharp-no-inherited-stdout.js";
import noStdout from "../../rules/csharp-no-stdout.js";
import requireStderrLogger from "../../rules/csharp-require-stderr-logger.js";
import { textPreset } from "./text.js";

export const csharp = textPreset("csharp", [
  {
    name: "csharp",
    syntax: "csharp",
    files: ["**/*.cs"],
    ignores: [],
    rules: {
      "csharp-no-inherited-stdout": noInheritedStdout,
      "csharp-no-stdout": noStdout,
      "csharp-require-stderr-logger": requireStderrLogger,
    },
  },
]);
