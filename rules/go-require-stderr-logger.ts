import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

export default createRule({
  name: "go-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the Go loggers of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: /log"|logrus|zerolog|klog|zap|gin-gonic|gorm|progressbar|tint"|df\/dl"|SetOutput/,
  create: (context) => reportInspected(context, "go", "loggers"),
});
