import { CODE_HINT } from "../src/catalog/launch/files.js";
import { concernsLaunch } from "../src/checks/launch/concerns.js";
import { LAUNCH_MESSAGES, reportLaunches } from "../src/checks/launch/lint.js";
import { createRule } from "../src/eslint/create-rule.js";

export default createRule({
  name: "no-wrapper-stdout",
  meta: {
    type: "problem",
    docs: { description: "Disallow printing to stdout in a script that launches a stdio server" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: LAUNCH_MESSAGES,
  },
  hint: CODE_HINT,
  concerns: concernsLaunch,
  create: (context) => reportLaunches(context, "no-wrapper-stdout"),
});
