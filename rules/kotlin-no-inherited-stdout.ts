import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "kotlin-no-inherited-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a Kotlin child process" },
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:inheritIO|redirectOutput)\b/,
  create: (context) => reportInspected(context, "kotlin", "children"),
});
