import noConsoleStdout from "./no-console-stdout.js";
import noInheritedStdio from "./no-inherited-stdio.js";
import noNoisyDependency from "./no-noisy-dependency.js";
import noProcessStdout from "./no-process-stdout.js";
import noSystemStdout from "./no-system-stdout.js";
import requireStderrLogger from "./require-stderr-logger.js";
import requireStderrRedirect from "./require-stderr-redirect.js";

export const RULES = {
  "no-console-stdout": noConsoleStdout,
  "no-inherited-stdio": noInheritedStdio,
  "no-noisy-dependency": noNoisyDependency,
  "no-process-stdout": noProcessStdout,
  "no-system-stdout": noSystemStdout,
  "require-stderr-logger": requireStderrLogger,
  "require-stderr-redirect": requireStderrRedirect,
};

export type RuleName = keyof typeof RULES;
