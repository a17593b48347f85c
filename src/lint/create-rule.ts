import type { TSESLint } from "@typescript-eslint/utils";
import { RuleCreator } from "@typescript-eslint/utils/eslint-utils";
import { LintedFile } from "../writes/linted-file.js";
import type { Write } from "../writes/write.js";
import { pathOf } from "./file-key.js";
import { judge, type MessageId } from "./judge.js";
import { readSettings } from "./settings.js";

/** Each rule's page ships with the package. */
export const createRule = RuleCreator((name) => new URL(`../../../docs/rules/${name}.md`, import.meta.url).href);

type AnyContext = Readonly<TSESLint.RuleContext<string, readonly unknown[]>>;

/** Runs `check` once on a JavaScript or TypeScript file whose text matches `hint`. */
export function onScript(context: AnyContext, hint: RegExp, check: (file: LintedFile) => void): TSESLint.RuleListener {
  readSettings(context.settings);
  const { sourceCode } = context;
  if (!sourceCode.scopeManager || !hint.test(sourceCode.text)) return {};
  return { "Program:exit": () => check(LintedFile.of(sourceCode, pathOf(context))) };
}

/** Reports those of the writes that can reach a client. */
export function reportWrites(
  context: Readonly<TSESLint.RuleContext<MessageId, readonly unknown[]>>,
  hint: RegExp,
  find: (file: LintedFile) => Write[],
): TSESLint.RuleListener {
  return onScript(context, hint, (file) => {
    for (const [{ node }, problem] of judge(context, "javascript", find(file), (write) => write.node.range[0]))
      context.report({ node, ...problem });
  });
}
