import { CHILD_HINT } from "../src/catalog/javascript/leaks.js";
import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { findHeirs } from "../src/languages/javascript/writes/children.js";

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
