import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "go-no-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow `fmt.Println` and its kin while a stdio server is serving" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /Print|Fprint|Stdout|\.(?:Write\w*|Encode|ReadFrom)\(|io\.Copy|fatih\/color|spew/,
  create: (context) => reportInspected(context, "go", "writes"),
});
