import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findConsoleWrites } from "../src/writes/console.js";

export default createRule({
  name: "no-console-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow console methods that write to stdout while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\bconsole\b(?!\.(?:error|warn)\()/,
  create: (context) => reportWrites(context, findConsoleWrites),
});
