import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "kotlin-no-inherited-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a Rust child process" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\bCommand\b|inherit_std/,
  create: (context) => reportInspected(context, "kotlin", "children"),
});
