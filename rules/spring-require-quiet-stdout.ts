import { CONFIG_MESSAGES, onJavaConfig } from "../src/checks/spring/config-rule.js";
import { createRule } from "../src/eslint/create-rule.js";

export default createRule({
  name: "spring-require-quiet-stdout",
  meta: {
    type: "problem",
    docs: { description: "Require a Spring AI stdio server to keep its banner and its console log off stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: CONFIG_MESSAGES,
  },
  hint: /stdio["']?[\s:=]|spring[-.]ai[-.](?:starter[-.])?mcp[-.]server/i,
  create: (context) =>
    onJavaConfig(context.filename, /^(?:application|pom|build)\b/, ({ reportSpringNoise }) =>
      reportSpringNoise(context),
    ),
});
