import { createRule } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { reportInspected } from "../src/lint/located.js";

export default createRule({
  name: "python-no-inherited-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a Python child process" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /subprocess|\bsystem\b/,
  create: (context) => reportInspected(context, "python", "children"),
});
