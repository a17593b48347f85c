import { NOISE_HINT } from "../src/catalog/jvm/spring.js";
import { CONFIG_MESSAGES, onJavaConfig } from "../src/checks/spring/config-rule.js";
import { createRule } from "../src/eslint/create-rule.js";

export default createRule({
  name: "spring-require-quiet-stdout",
  meta: {
    type: "problem",
    docs: { description: "Require a Spring stdio server to keep its banner and its console log off stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: CONFIG_MESSAGES,
  },
  hint: NOISE_HINT,
  create: (context) =>
    onJavaConfig(context.filename, /^(?:application|pom|build)\b/, ({ reportSpringNoise }) =>
      reportSpringNoise(context),
    ),
});
