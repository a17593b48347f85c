import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "python-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the Python loggers of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /stdout|RichHandler|structlog/,
  create: (context) => reportInspected(context, "python", "loggers"),
});
