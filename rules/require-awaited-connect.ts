import { clientHint } from "../src/catalog/javascript/client.js";
import { findFloatingConnects } from "../src/checks/client/connect.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";
import { enclosingFunction } from "../src/languages/javascript/syntax/nodes.js";

export default createRule({
  name: "require-awaited-connect",
  meta: {
    type: "problem",
    docs: { description: "Require waiting for a client's `connect()`" },
    hasSuggestions: true,
    schema: [],
    messages: {
      floating:
        "Nothing waits for connect(), so later code can run before the handshake ends, and a failed start is an unhandled rejection. Await it.",
      await: "Await the call.",
    },
  },
  hint: clientHint(/\bconnect\b(?<!\bawait [\w$.#?!]+)/),
  create: (context) =>
    onScript(context, (file) => {
      for (const node of findFloatingConnects(Objects.of(file))) {
        const mayAwait =
          node.parent.type === "ExpressionStatement" &&
          (enclosingFunction(node)?.async ?? file.sourceCode.ast.body.some(({ type }) => type === "ImportDeclaration"));
        context.report({
          node,
          messageId: "floating",
          suggest: mayAwait
            ? [{ messageId: "await", fix: (fixer) => fixer.insertTextBeforeRange(node.range, "await ") }]
            : [],
        });
      }
    }),
});
