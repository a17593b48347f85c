import { clientHint } from "../src/catalog/javascript/client.js";
import { findManualStarts } from "../src/checks/client/connect.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";
import { dropsComment } from "../src/languages/javascript/writes/losses.js";

export default createRule({
  name: "no-manual-transport-start",
  meta: {
    type: "problem",
    docs: { description: "Disallow starting a transport that `connect()` starts" },
    hasSuggestions: true,
    schema: [],
    messages: {
      startedTwice: "connect() starts this transport itself, and a second start is refused. Remove this call.",
      remove: "Remove the call.",
    },
  },
  hint: clientHint(/\bstart\b\W*\(/),
  create: (context) =>
    onScript(context, (file) => {
      for (const node of findManualStarts(Objects.of(file))) {
        const { parent } = node.parent.type === "AwaitExpression" ? node.parent : node;
        const isRemovable =
          parent.type === "ExpressionStatement" &&
          /^(?:BlockStatement|Program)$/.test(parent.parent.type) &&
          !dropsComment(file, { range: parent.range, text: "" });
        context.report({
          node,
          messageId: "startedTwice",
          suggest: isRemovable ? [{ messageId: "remove", fix: (fixer) => fixer.removeRange(parent.range) }] : [],
        });
      }
    }),
});
