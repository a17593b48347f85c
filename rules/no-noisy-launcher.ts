import { CODE_HINT } from "../src/catalog/launch/files.js";
import { concernsLaunch } from "../src/checks/launch/concerns.js";
import { LAUNCH_MESSAGES, reportLaunches } from "../src/checks/launch/lint.js";
import { createRule } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-noisy-launcher",
  meta: {
    type: "problem",
    docs: { description: "Disallow launching a stdio server through a command that prints to stdout or takes stdin" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: LAUNCH_MESSAGES,
  },
  hint: CODE_HINT,
  concerns: concernsLaunch,
  create: (context) => reportLaunches(context, "no-noisy-launcher"),
});
