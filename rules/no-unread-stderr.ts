import { clientHint } from "../src/catalog/javascript/client.js";
import { findUnreadPipes } from "../src/checks/client/stderr.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-unread-stderr",
  meta: {
    type: "problem",
    docs: { description: "Disallow piping a server's stderr without reading it" },
    hasSuggestions: true,
    schema: [],
    messages: {
      unread:
        'Nothing reads this pipe, so a server that writes to stderr synchronously blocks once it is full. Read transport.stderr, or use "inherit" or "ignore".',
      replace: 'Use "{{value}}".',
    },
  },
  hint: clientHint(/\bstderr\b/),
  create: (context) =>
    onScript(context, (file) => {
      for (const node of findUnreadPipes(Objects.of(file))) {
        context.report({
          node,
          messageId: "unread",
          suggest: ["inherit", "ignore"].map((value) => ({
            messageId: "replace",
            data: { value },
            fix: (fixer) => fixer.replaceTextRange([node.range[0] + 1, node.range[1] - 1], value),
          })),
        });
      }
    }),
});
