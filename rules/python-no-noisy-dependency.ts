import { hintOf, NOISY_PACKAGES } from "../src/catalog/python/leaks.js";
import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "python-no-noisy-dependency",
  meta: {
    type: "problem",
    docs: { description: "Disallow letting a Python package print to a stdio server's stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: hintOf(NOISY_PACKAGES),
  create: (context) => reportInspected(context, "python", "packages"),
});
