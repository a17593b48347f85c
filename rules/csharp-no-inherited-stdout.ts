import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "csharp-no-inherited-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout to a C# child process" },
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:Process\s*\.\s*Start|new\s+[\w.]*Process)\b|\bProcess\s+\w+\s*=\s*new\b/,
  create: (context) => reportInspected(context, "csharp", "children"),
});
