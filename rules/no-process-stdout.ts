import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { findProcessWrites } from "../src/languages/javascript/writes/process-stdout.js";

export default createRule({
  name: "no-process-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow writing to `process.stdout` while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\bstdout\b/,
  create: (context) => reportWrites(context, findProcessWrites),
});
