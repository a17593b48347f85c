import { createRequire } from "node:module";
import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import type * as JavaConfig from "./report.js";
import { MESSAGES } from "../../eslint/judge.js";

const require = createRequire(import.meta.url);

/** A setting has no phase and no route. */
export const CONFIG_MESSAGES = {
  serving: "{{fact}} in a stdio server, where only MCP messages may go. {{action}}",
  remedy: MESSAGES.remedy,
};

/** Runs `check` on a plain-text file with a matching name. The parsers of Java's settings are loaded only then. */
export function onJavaConfig(
  file: string,
  name: RegExp,
  check: (checks: typeof JavaConfig) => void,
): TSESLint.RuleListener {
  if (!name.test(path.basename(file))) return {};
  return { Text: () => check(require("./report.js") as typeof JavaConfig) };
}
