import { clientHint } from "../src/catalog/javascript/client.js";
import { findSwallowers } from "../src/checks/client/errors.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-swallowed-errors",
  meta: {
    type: "problem",
    docs: { description: "Disallow an `onerror` that hides what a server wrote to stdout" },
    schema: [],
    messages: {
      everything: "This onerror drops every error, which can be the only clue to a lost reply. Log the error.",
      syntaxErrors:
        "This onerror drops every SyntaxError, which in version 1 of the SDK is the only clue that stray output cost a reply. Log it, and fix the server.",
    },
  },
  hint: clientHint(/\bonerror\b/),
  create: (context) =>
    onScript(context, (file) => {
      for (const { node, drops } of findSwallowers(Objects.of(file))) context.report({ node, messageId: drops });
    }),
});
