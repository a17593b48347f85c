import noInheritedStdout from "../../rules/csharp-no-inherited-stdout.js";
import noStdout from "../../rules/csharp-no-stdout.js";
import requireStderrLogger from "../../rules/csharp-require-stderr-logger.js";
import { textPreset } from "./text.js";

const BUILD_OUTPUT = ["**/{bin,obj}/{Debug,Release}/**"];

export const csharp = textPreset("csharp", [
  {
    name: "csharp",
    syntax: "csharp",
    files: ["**/*.cs"],
    ignores: BUILD_OUTPUT,
    rules: {
      "csharp-no-inherited-stdout": noInheritedStdout,
      "csharp-no-stdout": noStdout,
      "csharp-require-stderr-logger": requireStderrLogger,
    },
  },
  {
    name: "csharp/loggers",
    syntax: "text",
    files: ["**/{NLog,Nlog,nlog}.config"],
    ignores: BUILD_OUTPUT,
    rules: { "csharp-require-stderr-logger": requireStderrLogger },
  },
]);
