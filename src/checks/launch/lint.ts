import { createRequire } from "node:module";
import type { TSESLint } from "@typescript-eslint/utils";
import { fileKeyOf } from "../../eslint/file-key.js";
import { fixOf } from "../../eslint/judge.js";
import type { Report } from "./follow.js";
import type * as Analysis from "./index.js";

export const LAUNCH_MESSAGES = {
  noise: "{{fact}}, in the launch of a stdio MCP server. {{action}}",
  unreadable: "This launch cannot be checked: {{fact}}.",
  remedy: "{{description}}",
};

type Context = Readonly<TSESLint.RuleContext<keyof typeof LAUNCH_MESSAGES, readonly unknown[]>>;

const require = createRequire(import.meta.url);

/** Both rules share one analysis of a file. */
const analysed = new WeakMap<object, Report[]>();

/** The analysis reads the text and not the tree, so it works whichever language the user's config gives a file. */
export function reportLaunches(context: Context, rule: Report["rule"]): TSESLint.RuleListener {
  const { sourceCode } = context;
  return {
    [`${sourceCode.ast.type}:exit`]() {
      const reports = analysed.get(sourceCode.ast) ?? analyse(context);
      analysed.set(sourceCode.ast, reports);
      for (const { range, messageId, fact, action, remedy } of reports.filter((report) => report.rule === rule)) {
        const fix = remedy && fixOf(remedy.edits);
        context.report({
          loc: { start: sourceCode.getLocFromIndex(range[0]), end: sourceCode.getLocFromIndex(range[1]) },
          messageId,
          data: { fact, action },
          fix: remedy?.isSafe ? fix : undefined,
          suggest:
            fix && !remedy.isSafe ? [{ messageId: "remedy", data: { description: remedy.description }, fix }] : [],
        });
      }
    },
  };
}

function analyse(context: Context): Report[] {
  const { reportsOf } = require("./index.js") as typeof Analysis;
  return reportsOf(fileKeyOf(context, "javascript"));
}
