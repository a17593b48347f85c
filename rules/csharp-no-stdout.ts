import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "csharp-no-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow `Console.WriteLine` and its kin while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /Console\s*\.\s*(?!Error\b)[A-Z]|(?<![\w.])Write(?:Line)?\s*\(/,
  create: (context) => reportInspected(context, "csharp", "writes"),
});
