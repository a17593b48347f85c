import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "java-no-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow writing to `System.out` while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:System|FileDescriptor)\s*\.\s*(?:out\b|\*)|\bIO\s*[.:]+\s*print|\bsetOut\b/,
  create: (context) => reportInspected(context, "java", "writes"),
});
