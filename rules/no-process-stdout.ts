import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findProcessWrites } from "../src/writes/process-stdout.js";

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
