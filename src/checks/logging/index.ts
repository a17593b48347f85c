import { createRequire } from "node:module";
import type { TSESLint } from "@typescript-eslint/utils";
import { LOADER_HINT, LOG_CONFIG_LOADERS } from "../../catalog/python/log-configs.js";
import type { MessageId } from "../../eslint/judge.js";
import type * as Report from "./report.js";

const require = createRequire(import.meta.url);

/** Checks an INI file, or the configs that a source loads. The parsers of configs are loaded only then. */
export function reportLogConfigs(context: Readonly<TSESLint.RuleContext<MessageId, readonly unknown[]>>): void {
  const { filename, sourceCode } = context;
  const isConfig = Object.values(LOG_CONFIG_LOADERS).some(({ file, takesData }) => !takesData && file.test(filename));
  if (!isConfig && !(/\.py$/i.test(filename) && LOADER_HINT.test(sourceCode.text))) return;
  const { reportHandlers, reportLoads } = require("./report.js") as typeof Report;
  (isConfig ? reportHandlers : reportLoads)(context);
}
