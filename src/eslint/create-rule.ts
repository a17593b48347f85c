import type { TSESLint } from "@typescript-eslint/utils";
import type { RuleWithMetaAndName } from "@typescript-eslint/utils/eslint-utils";
import { LintedFile, type Oracle } from "../languages/javascript/writes/linted-file.js";
import { withoutLosses } from "../languages/javascript/writes/losses.js";
import type { Write } from "../languages/javascript/writes/write.js";
import { inPackage } from "../util/package.js";
import { askEngine } from "../worker/client.js";
import { fileKeyOf, pathOf, setupOf } from "./file-key.js";
import { guarded } from "./guard.js";
import { judge, type MessageId } from "./judge.js";
import { prepareForFile, prepareForRelint } from "./prepare.js";

export interface Hinted {
  /** Text that every file with a finding holds. Other files cost nothing, and `mcp-stdio check` does not parse them. */
  hint: RegExp;
  /** For a rule that reads several formats: the answer for a file that `hint` is not written for. */
  concerns?: (file: string, text: string) => boolean | undefined;
  /** With the setting `dependencies`, any import or call may be a finding. */
  readsDependencies?: boolean;
}

export function mayReport(
  { hint, concerns, readsDependencies }: Hinted,
  file: string,
  text: string,
  dependencies = false,
): boolean {
  if (readsDependencies && dependencies) return true;
  return concerns?.(file, text) ?? hint.test(text);
}

/** A rule that is given options runs on every file, since they can name more than its hint does. */
export function createRule<Options extends readonly unknown[], Id extends string>({
  name,
  meta,
  create,
  ...hinted
}: RuleWithMetaAndName<Options, Id> & Hinted): TSESLint.RuleModule<Id, Options> & Hinted {
  const asksEngine = "serving" in meta.messages;
  const defaults = (meta.defaultOptions ?? []) as Readonly<Options>;
  const defaultsAsJson = JSON.stringify(defaults);
  // ESLint fills in the defaults, so they cannot be told from no options.
  const saysMore = (options: readonly unknown[] = []): boolean =>
    options.length > 0 && JSON.stringify(options) !== defaultsAsJson;
  // Each rule's page ships with the package.
  const url = inPackage(`docs/rules/${name}.md`).href;
  return {
    name,
    meta: { ...meta, docs: { ...meta.docs, url } },
    ...hinted,
    create(context) {
      const mayAsk = asksEngine && !!context.sourceCode.scopeManager;
      if (mayAsk) prepareForRelint(context);
      const { config, dependencies } = setupOf(context);
      const filed = config.rules.get(name);
      if (filed?.level === "off" || config.ignores(pathOf(context))) return {};
      if (mayAsk) prepareForFile(context);
      const options = [context.options, filed?.options].find(saysMore) as Readonly<Options> | undefined;
      return options || mayReport(hinted, context.filename, context.sourceCode.text, dependencies)
        ? create(guarded(context, meta.messages), options ?? defaults)
        : {};
    },
  };
}

/** Runs `check` once on a JavaScript or TypeScript file, and does nothing on another language's. */
export function onScript(
  context: Readonly<TSESLint.RuleContext<string, readonly unknown[]>>,
  check: (file: LintedFile) => void,
): TSESLint.RuleListener {
  const { sourceCode } = context;
  if (!sourceCode.scopeManager) return {};
  let truths: Map<number, boolean> | undefined;
  const truthAt: Oracle = (offset) => (truths ??= askEngine("truths", fileKeyOf(context, "javascript"))).get(offset);
  return { "Program:exit": () => check(LintedFile.of(sourceCode, pathOf(context), truthAt)) };
}

/** Reports those of the writes that can reach a client. */
export function reportWrites(
  context: Readonly<TSESLint.RuleContext<MessageId, readonly unknown[]>>,
  find: (file: LintedFile) => Write[],
): TSESLint.RuleListener {
  return onScript(context, (file) => {
    const writes = find(file).map((write) => withoutLosses(file, write));
    for (const [{ node }, problem] of judge(context, "javascript", writes, (write) => write.node.range[0]))
      context.report({ node, ...problem });
  });
}
