import { CHILD_HINT } from "../src/catalog/leaks.js";
import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findHeirs } from "../src/writes/children.js";

export default createRule({
  name: "no-inherited-stdio",
  meta: {
    type: "problem",
    docs: { description: "Disallow giving a stdio server's stdout or stdin to a child process" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: CHILD_HINT,
  create: (context) => reportWrites(context, findHeirs),
});
