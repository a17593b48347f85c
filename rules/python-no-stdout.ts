import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "python-no-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow `print` and its kin while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /print|stdout|\b(?:s?echo|input|rich|tqdm|console|os\.write)\b|\.(?:log|out|rule|line)\(/,
  create: (context) => reportInspected(context, "python", "writes"),
});
