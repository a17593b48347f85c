import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { findConsoleWrites } from "../src/languages/javascript/writes/console.js";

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
