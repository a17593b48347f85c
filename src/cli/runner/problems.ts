/** Turns what a rule reports into a message, with the fields and their order that ESLint gives it. */
import type { TSESLint } from "@typescript-eslint/utils";
import type { Linter, Rule } from "eslint";
import type { Background } from "../../eslint/judge.js";
import type { Problem } from "../outcome.js";
import type { Location, Position, Source } from "./source.js";

export type Descriptor = TSESLint.ReportDescriptor<string> & Background & { message?: string };

type Data = Descriptor["data"];
type Fix = TSESLint.RuleFix;

/** As much of ESLint's fixer as our rules use. */
const FIXER: Partial<TSESLint.RuleFixer> = {
  insertTextBeforeRange: ([start], text) => ({ range: [start, start], text }),
  removeRange: (range) => ({ range, text: "" }),
  replaceTextRange: (range, text) => ({ range, text }),
};

export function problemOf(
  source: Source,
  origin: Pick<Linter.LintMessage, "ruleId" | "severity">,
  templates: Record<string, string>,
  { messageId, message, data, fix, suggest, steps, hangsOnGuess, saysWhy, ...place }: Descriptor,
): Problem {
  const loc = place.loc ?? source.getLoc("node" in place && place.node);
  // ESLint adds 1 to a bare position in a script, but no rule reports one there.
  const { start, end } = "start" in loc ? loc : { start: loc, end: undefined };
  const edit = editOf(source.text, fix);
  const suggestions = (suggest ?? []).flatMap((suggestion) => {
    const desc = interpolate(templates[suggestion.messageId] as string, suggestion.data);
    const made = editOf(source.text, suggestion.fix);
    return made ? { ...suggestion, desc, fix: made } : [];
  });
  const template = (message ?? templates[messageId]) as string;
  const headline = interpolate(template.replace(/ \{\{action\}\}| \(\{\{route\}\}\)/g, ""), data);
  return {
    ...origin,
    message: interpolate(template, data),
    line: start.line,
    column: start.column,
    ...(messageId && { messageId }),
    ...(end && { endLine: end.line, endColumn: end.column }),
    ...(edit && { fix: edit }),
    ...(suggestions.length > 0 && { suggestions }),
    details: { headline, action: data?.action as string | undefined, steps, hangsOnGuess, saysWhy },
  };
}

/** A problem with a comment that names a rule. */
export function commentProblem(ruleId: string, message: string, { start, end }: Location): Linter.LintMessage {
  return {
    ruleId,
    message,
    line: start.line,
    column: start.column,
    endLine: end.line,
    endColumn: end.column,
    severity: 2,
  };
}

export function unknownRule(ruleId: string, loc: Location): Linter.LintMessage {
  return commentProblem(ruleId, `Definition for rule '${ruleId}' was not found.`, loc);
}

export function byPosition(a: Position, b: Position): number {
  return a.line - b.line || a.column - b.column;
}

export function byRange({ range: a }: Fix, { range: b }: Fix): number {
  return a[0] - b[0] || a[1] - b[1];
}

function interpolate(template: string, data: Data = {}): string {
  return template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) =>
    name in data ? String(data[name]) : placeholder,
  );
}

/** A report's edits as one, which spans the text between them. */
function editOf(text: string, fix: Descriptor["fix"]): Rule.Fix | undefined {
  const edits = [(fix?.(FIXER as TSESLint.RuleFixer) ?? []) as Fix | Fix[]].flat().sort(byRange);
  const start = edits[0]?.range[0];
  if (start === undefined) return undefined;
  let [merged, end] = ["", start];
  for (const { range, text: replacement } of edits) {
    if (range[0] < end) throw new RangeError("The edits of one report overlap.");
    merged += text.slice(end, range[0]) + replacement;
    end = range[1];
  }
  return { range: [start, end], text: merged };
}
