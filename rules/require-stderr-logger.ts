import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findStdoutLoggers, LOGGER_HINT } from "../src/writes/loggers.js";

export default createRule({
  name: "require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the loggers of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: LOGGER_HINT,
  create: (context) => reportWrites(context, findStdoutLoggers),
});
