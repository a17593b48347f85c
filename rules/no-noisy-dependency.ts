import { createRule, reportWrites } from "../src/lint/create-rule.js";
import { MESSAGES } from "../src/lint/judge.js";
import { findNoisyPackages, NOISY_HINT } from "../src/writes/noisy.js";

export default createRule({
  name: "no-noisy-dependency",
  meta: {
    type: "problem",
    docs: { description: "Disallow letting a dependency print to a stdio server's stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: NOISY_HINT,
  create: (context) => reportWrites(context, findNoisyPackages),
});
