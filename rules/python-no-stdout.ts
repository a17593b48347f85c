import { createRule } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { reportInspected } from "../src/lint/located.js";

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
  hint: /print|stdout|\b(?:s?echo|input|rich|tqdm|console|os\.write)\b/,
  create: (context) => reportInspected(context, "python", "writes"),
});
