import pythonNoInheritedStdout from "../../rules/python-no-inherited-stdout.js";
import pythonNoNoisyDependency from "../../rules/python-no-noisy-dependency.js";
import pythonNoStdout from "../../rules/python-no-stdout.js";
import pythonRequireStderrLogger from "../../rules/python-require-stderr-logger.js";
import { LINTED_LOG_CONFIGS } from "../catalog/python/log-configs.js";
import { textPreset } from "./text.js";

const PYTHON_INSTALLS = ["**/{.venv,site-packages}/**"];

export const python = textPreset("python", [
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
]);
