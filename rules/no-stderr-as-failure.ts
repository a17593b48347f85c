import { clientHint } from "../src/catalog/javascript/client.js";
import { findFailures } from "../src/checks/client/failures.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-stderr-as-failure",
  meta: {
    type: "problem",
    docs: { description: "Disallow treating any output on a server's stderr as a failure" },
    schema: [],
    messages: {
      failure:
        "This gives up on any stderr output, but that is where a healthy server logs. Log the output, and let connect() and onclose report failures.",
    },
  },
  hint: clientHint(/\bstderr\b/),
  create: (context) =>
    onScript(context, (file) => {
      for (const node of findFailures(Objects.of(file))) context.report({ node, messageId: "failure" });
    }),
});
