import { channelsOf, STDOUT_METHODS } from "../src/catalog/javascript/console.js";
import { XMCP } from "../src/catalog/javascript/frameworks.js";
import { askEngine } from "../src/worker/client.js";
import { ANCHOR_HINT } from "../src/languages/javascript/scan.js";
import { createRule, onScript } from "../src/eslint/create-rule.js";
import { fileKeyOf } from "../src/eslint/file-key.js";
import { fixOf } from "../src/eslint/judge.js";
import { consoleRedirect } from "../src/languages/javascript/writes/redirect.js";

export default createRule({
  name: "require-stderr-redirect",
  meta: {
    type: "problem",
    docs: { description: "Require the console to be redirected to stderr before a stdio server loads anything" },
    hasSuggestions: true,
    schema: [],
    messages: {
      missing:
        "Serving starts here with the console on stdout, where any dependency can corrupt the stream. Redirect it first in {{entry}}.",
      late: "Serving starts here, but the console is redirected only after {{loadedBefore}} has loaded. Redirect it first in {{entry}}.",
      partial:
        "Serving starts here, but the console's redirect leaves {{methods}} on stdout. Redirect every method first in {{entry}}.",
      redirect: "Redirect every console method before anything else runs.",
    },
  },
  hint: ANCHOR_HINT,
  create: (context) =>
    onScript(context, (file) => {
      const reported = new Set<number>();
      for (const start of askEngine("starts", fileKeyOf(context, "javascript"))) {
        const leaking = [...STDOUT_METHODS.keys()].filter(
          (method) => !channelsOf(method).some((channel) => start.covered.includes(channel)),
        );
        const messageId =
          leaking.length === STDOUT_METHODS.size
            ? "missing"
            : start.loadedBefore
              ? "late"
              : leaking.length > 0
                ? "partial"
                : undefined;
        if (!messageId || reported.has(start.start)) continue;
        reported.add(start.start);
        context.report({
          loc: { start: file.sourceCode.getLocFromIndex(start.start), end: file.sourceCode.getLocFromIndex(start.end) },
          messageId,
          data: { entry: start.entry, loadedBefore: start.loadedBefore, methods: leaking.join(", ") },
          // xmcp's configuration runs in the build, not in the server.
          suggest:
            start.runsFirst && !XMCP.configFile.test(file.path)
              ? [{ messageId: "redirect", fix: fixOf([consoleRedirect(file, start.hoistsImports)]) }]
              : [],
        });
      }
    }),
});
