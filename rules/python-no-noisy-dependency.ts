import type { DependencyPrint } from "../src/analysis/verdict.js";
import { hintOf, NOISY_PACKAGES } from "../src/catalog/python/leaks.js";
import { CHANNELS } from "../src/catalog/python/redirects.js";
import { createRule } from "../src/eslint/create-rule.js";
import { reportDependencies } from "../src/eslint/dependencies.js";
import { type Context, fileKeyOf } from "../src/eslint/file-key.js";
import { MESSAGES } from "../src/eslint/judge.js";
import { reportInspected } from "../src/eslint/located.js";
import type { Cover } from "../src/findings/finding.js";
import { askEngine } from "../src/worker/client.js";

export default createRule({
  name: "python-no-noisy-dependency",
  meta: {
    type: "problem",
    docs: { description: "Disallow letting a Python package print to a stdio server's stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [],
    messages: MESSAGES,
  },
  hint: hintOf(NOISY_PACKAGES),
  readsDependencies: true,
  create(context) {
    const listener = reportInspected(context, "python", "packages");
    const report = (): void => reportDependencies(context, "python", (print) => coverOf(context, print));
    return listener.Text ? { ...listener, "Text:exit": report } : {};
  },
});

function coverOf(context: Context, { stoppedBy, range }: DependencyPrint): Cover {
  if (!stoppedBy.includes(CHANNELS.stream))
    return {
      action: "Turn its output off: it does not look up sys.stdout, so no redirect here stops it.",
      remedies: [],
    };
  return {
    action: "Turn its output off, or put this inside `with contextlib.redirect_stdout(sys.stderr)`.",
    remedies: askEngine("covers", fileKeyOf(context, "python"), range[0]),
  };
}
