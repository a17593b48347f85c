import { LOGGER_HINT } from "../src/catalog/jvm/loggers.js";
import { LOGGER_FILE } from "../src/catalog/jvm/spring.js";
import { CONFIG_MESSAGES, onJavaConfig } from "../src/checks/spring/config-rule.js";
import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";

export default createRule({
  name: "java-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the logback and log4j2 console appenders of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: {
      ...CONFIG_MESSAGES,
      noServer: MESSAGES.noServer,
      outside: MESSAGES.outside,
      malformed: "This file is not well-formed XML, so its appenders cannot be checked: {{problem}}.",
    },
  },
  hint: LOGGER_HINT,
  create: (context) => ({
    ...onJavaConfig(context.filename, LOGGER_FILE, ({ reportAppenders }) => reportAppenders(context)),
    ...onJavaConfig(context.filename, /^(?:pom\.xml|build\.gradle)/, ({ reportDefaultLoggers }) =>
      reportDefaultLoggers(context),
    ),
    ...onJavaConfig(context.filename, /\.java$/, ({ reportEarlyLogs }) => reportEarlyLogs(context)),
  }),
});
