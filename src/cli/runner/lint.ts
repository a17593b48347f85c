/** Runs our rules on one text, as ESLint would. It needs no walk: each rule listens for the root alone. */
import type { TSESLint } from "@typescript-eslint/utils";
import { NAMESPACE, type Settings } from "../../eslint/settings.js";
import { RULES } from "../../presets/index.js";
import type { Rules, Syntax } from "../../presets/preset.js";
import { applyDisableComments, type Sorted } from "./disabling.js";
import { type RuleSettings, withInlineConfig } from "./inline-config.js";
import { type Descriptor, problemOf } from "./problems.js";
import { readSource, type Refusal } from "./source.js";

/** A file to lint. */
export interface Target {
  file: string;
  syntax: Syntax;
  rules: RuleSettings;
  /** The file lies outside the given paths, and is linted only for what the servers with these entries run. */
  entries?: readonly string[];
}

export function lintText(
  { file, syntax, rules: base, entries }: Target,
  text: string,
  settings: Settings & { root: string },
): Sorted | Refusal {
  const reading = readSource(syntax, file, text);
  if ("refusal" in reading) return reading.refusal;
  if ("errors" in reading) return { messages: reading.errors, suppressedMessages: [] };

  const { source } = reading;
  const { rules, problems } = withInlineConfig(source, base);
  const shared = {
    cwd: settings.root,
    filename: file,
    settings: { [NAMESPACE]: settings },
    sourceCode: source,
    inquiry: { entries, explains: true },
  };
  const listeners = [...rules].flatMap(([name, { severity, options }]) => {
    if (severity === 0) return [];
    const rule = RULES[name] as Rules[string];
    const origin = { ruleId: `${NAMESPACE}/${name}`, severity };
    const report = (found: Descriptor): void =>
      void problems.push(problemOf(source, origin, rule.meta.messages, found));
    const context = { ...shared, options, report };
    return [rule.create(context as unknown as TSESLint.RuleContext<string, unknown[]>)];
  });
  for (const event of [source.ast.type, `${source.ast.type}:exit`])
    for (const listener of listeners) listener[event]?.(source.ast as never);
  // A comment may be there for the sake of a server that was not asked about.
  return applyDisableComments(source, problems, (name) => !entries && rules.has(name));
}
