import { CONFIG_MESSAGES, onJavaConfig } from "../src/checks/spring/config-rule.js";
import { createRule } from "../src/eslint/create-rule.js";

export default createRule({
  name: "kotlin-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the loggers of a Kotlin stdio server to keep off stdout" },
    schema: [],
    messages: CONFIG_MESSAGES,
  },
  hint: /StdioServerTransport|(?:Spring|run)Application|KotlinLogging|\b(?:SIMPLE|printLogger|StdOutSqlLogger)\b/,
  create: (context) =>
    onJavaConfig(context.filename, /\.kt$/, ({ reportEarlyLogs, reportKotlinLoggers }) => {
      reportEarlyLogs(context);
      reportKotlinLoggers(context);
    }),
});
