import { ALL_LOGGERS, hintOf } from "../src/catalog/javascript/leaks.js";
import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { findLeaks } from "../src/languages/javascript/writes/leaks.js";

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
  hint: hintOf(ALL_LOGGERS),
  create: (context) => reportWrites(context, (file) => findLeaks(file, ALL_LOGGERS)),
});
