import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { findSystemWrites } from "../src/languages/javascript/writes/system-stdout.js";

export default createRule({
  name: "no-system-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow writing to stdout below or beside Node's streams while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /\b(?:Bun|Deno|System|stdout|fd|WriteStream)\b|["'](?:bun|(?:node:)?util)["']|\b(?:write|append)(?:v|File)?(?:Sync)?\b/,
  create: (context) => reportWrites(context, findSystemWrites),
});
