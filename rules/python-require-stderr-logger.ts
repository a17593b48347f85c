import { hintOf, LOGGERS } from "../src/catalog/python/leaks.js";
import { LOADER_HINT } from "../src/catalog/python/log-configs.js";
import { reportLogConfigs } from "../src/checks/logging/index.js";
import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "python-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the Python loggers of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: new RegExp(`stdout|RichHandler|${LOADER_HINT.source}|${hintOf(LOGGERS).source}`),
  create: (context) => ({
    Text(node: never) {
      reportInspected(context, "python", "loggers").Text?.(node);
      reportLogConfigs(context);
    },
  }),
});
