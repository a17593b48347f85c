import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "kotlin-no-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow `println` and other writes to `System.out` while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:print(?:ln)?|echo|setOut)\b|\b(?:System|FileDescriptor)\s*\.\s*(?:out\b|\*)/,
  create: (context) => reportInspected(context, "kotlin", "writes"),
});
