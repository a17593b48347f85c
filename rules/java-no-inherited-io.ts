import { createRule } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { reportInspected } from "../src/lint/located.js";

export default createRule({
  name: "java-no-inherited-io",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a Java child process" },
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\binheritIO\b|\bINHERIT\b/,
  create: (context) => reportInspected(context, "java", "children"),
});
