import noConsoleStdout from "../../rules/no-console-stdout.js";
import noInheritedStdio from "../../rules/no-inherited-stdio.js";
import noNoisyDependency from "../../rules/no-noisy-dependency.js";
import noProcessStdout from "../../rules/no-process-stdout.js";
import noSystemStdout from "../../rules/no-system-stdout.js";
import requireStderrLogger from "../../rules/require-stderr-logger.js";
import requireStderrRedirect from "../../rules/require-stderr-redirect.js";
import { scriptPreset } from "./preset.js";

const RECOMMENDED = {
  "no-console-stdout": noConsoleStdout,
  "no-inherited-stdio": noInheritedStdio,
  "no-noisy-dependency": noNoisyDependency,
  "no-process-stdout": noProcessStdout,
  "no-system-stdout": noSystemStdout,
  "require-stderr-logger": requireStderrLogger,
};

export const SERVER_PRESETS = {
  recommended: { ...scriptPreset("recommended", RECOMMENDED), sourceLanguage: "javascript" },
  strict: scriptPreset("strict", { ...RECOMMENDED, "require-stderr-redirect": requireStderrRedirect }),
};
