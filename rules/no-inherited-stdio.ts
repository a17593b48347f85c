import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findHeirs } from "../src/writes/children.js";

export default createRule({
  name: "no-inherited-stdio",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a child process" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:stdio|fork)\b/,
  create: (context) => reportWrites(context, findHeirs),
});
