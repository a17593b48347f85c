import { clientHint } from "../src/catalog/javascript/client.js";
import { findRemovals } from "../src/checks/client/listeners.js";
import { Objects } from "../src/checks/client/objects.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-remove-all-listeners",
  meta: {
    type: "problem",
    docs: { description: "Disallow removing every listener from a transport's streams or process" },
    schema: [],
    messages: {
      replies:
        "This removes the listener through which the SDK reads replies, so every later call times out. Remove only your own, with off().",
      close:
        "This removes the listener through which the SDK sees the server end, so onclose never fires. Remove only your own, with off().",
      others: "This also removes the listeners that other code has added. Remove only your own, with off().",
    },
  },
  hint: clientHint(/\bremoveAllListeners\b/),
  create: (context) =>
    onScript(context, (file) => {
      for (const { node, loses } of findRemovals(Objects.of(file))) context.report({ node, messageId: loses });
    }),
});
