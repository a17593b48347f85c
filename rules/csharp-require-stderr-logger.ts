import { createRequire } from "node:module";
import type * as NLog from "../src/checks/dotnet/nlog.js";
import { CONFIG_MESSAGES } from "../src/checks/spring/config-rule.js";
import { createRule } from "../src/eslint/create-rule.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";

const require = createRequire(import.meta.url);

export default createRule({
  name: "csharp-require-stderr-logger",
  meta: {
    type: "problem",
    docs: { description: "Require the C# loggers of a stdio server to write to stderr" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: { ...MESSAGES, setting: CONFIG_MESSAGES.serving },
  },
  hint: /Console(?:Exporter)?\s*\(|Console(?:Target|Appender|TraceListener)|Console"|(?:Create(?:Default|Slim)?|Application)Builder|ReadFrom\b|LogToStandardErrorThreshold/i,
  create: (context) =>
    /\.(?:config|nlog)$/i.test(context.filename)
      ? { Text: () => (require("../src/checks/dotnet/nlog.js") as typeof NLog).reportTargets(context) }
      : reportInspected(context, "csharp", "loggers"),
});
