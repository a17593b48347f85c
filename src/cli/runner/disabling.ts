/** `eslint-disable` comments, read as ESLint reads them. */
import type { DirectiveType } from "@eslint/plugin-kit";
import type { Linter } from "eslint";
import { nameOfRule } from "../../eslint/settings.js";
import { RULES } from "../../presets/index.js";
import { commentParser } from "./comments.js";
import { byPosition, unknownRule } from "./problems.js";
import type { Location, Source } from "./source.js";

/** One comment's say on one rule, or on all. */
interface Switch {
  type: DirectiveType;
  ruleId: string | undefined;
  justification: string;
  loc: Location;
}

export interface Sorted {
  messages: Linter.LintMessage[];
  suppressedMessages: Linter.SuppressedLintMessage[];
}

/** A comment that names a rule and hides nothing gets a warning, if that rule `isDecided` here. */
export function applyDisableComments(
  source: Source,
  problems: readonly Linter.LintMessage[],
  isDecided: (name: string) => boolean,
): Sorted {
  const switches = switchesIn(source);
  const unknown = switches.flatMap(({ ruleId, loc }) =>
    ruleId === undefined || Object.hasOwn(RULES, nameOfRule(ruleId) as string) ? [] : unknownRule(ruleId, loc),
  );
  const known = switches.filter(({ ruleId }) => !unknown.some((problem) => problem.ruleId === ruleId));
  const sorted: Sorted = { messages: [], suppressedMessages: [] };
  const used = new Set<Switch | undefined>();
  for (const problem of [...unknown, ...problems].sort(byPosition)) {
    const hiding = switchesHiding(problem, known);
    used.add(hiding.findLast(({ type }) => type === "disable") ?? hiding.at(-1));
    const suppressions = hiding.map(({ justification }) => ({ kind: "directive", justification }));
    if (hiding.length > 0) sorted.suppressedMessages.push({ ...problem, suppressions });
    else sorted.messages.push(problem);
  }
  for (const each of known) {
    const name = each.ruleId && nameOfRule(each.ruleId);
    if (name && isDecided(name) && each.type !== "enable" && !used.has(each)) sorted.messages.push(unusedWarning(each));
  }
  sorted.messages.sort(byPosition);
  return sorted;
}

function unusedWarning({ ruleId, loc: { start } }: Switch): Linter.LintMessage {
  const message = `Unused eslint-disable directive (no problems were reported from '${ruleId}').`;
  return { ruleId: null, message, line: start.line, column: start.column, severity: 1 };
}

/** Comments for other plugins' rules are no concern of ours. */
function switchesIn(source: Source): Switch[] {
  return source.getDisableDirectives().directives.flatMap(({ type, node, value, justification = "" }) => {
    const named = Object.keys(commentParser().parseListConfig(value));
    const ruleIds = named.length > 0 ? named.filter((ruleId) => nameOfRule(ruleId) !== undefined) : [undefined];
    return ruleIds.map((ruleId) => ({ type, ruleId, justification, loc: source.getLoc(node) }));
  });
}

function switchesHiding(problem: Linter.LintMessage, switches: readonly Switch[]): Switch[] {
  const own = switches.filter(({ ruleId }) => ruleId === undefined || ruleId === problem.ruleId);
  const before = own.filter(({ type, loc }) => !type.endsWith("line") && byPosition(loc.start, problem) <= 0);
  const onItsLine = own.filter(({ type, loc }) =>
    type === "disable-line"
      ? loc.start.line === problem.line
      : type === "disable-next-line" && loc.end.line + 1 === problem.line,
  );
  return [...before.slice(before.findLastIndex(({ type }) => type === "enable") + 1), ...onItsLine];
}
