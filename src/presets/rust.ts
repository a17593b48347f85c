import rustNoInheritedStdout from "../../rules/rust-no-inherited-stdout.js";
import rustNoStdout from "../../rules/rust-no-stdout.js";
import rustRequireStderrLogger from "../../rules/rust-require-stderr-logger.js";
import { textPreset } from "./text.js";

export const rust = textPreset("rust", [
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
]);
