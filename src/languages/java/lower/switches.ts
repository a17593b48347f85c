/** Lowers `switch`, and the patterns that it shares with `instanceof`. */
import type { Case, Condition } from "../../../ir/builder.js";
import { binary, member, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { lowerType, placeOf, withType } from "./names.js";

/** The name of the block that `yield` leaves, and of the temporary that takes its value. */
const YIELD = "<yield>";

export function lowerSwitch(lowering: Lowering, node: Node, isValue: boolean): Expression {
  const { builder } = lowering;
  const subject = lowerExpression(lowering, node.get("condition"));
  const clauses = node.get("body")?.children ?? [];
  const cases = clauses.map((clause): Case => {
    const labels = clause.ofType("switch_label");
    const isDefault = labels.some(({ text }) => /\bdefault$/.test(text));
    const statements = clause.children.filter(({ type }) => type !== "switch_label");
    const [result] = isValue && clause.type === "switch_rule" ? clause.ofType("expression_statement") : [];
    return {
      range: clause.range,
      test:
        isDefault || labels.length === 0 ? undefined : { any: labels.map((label) => testOf(lowering, subject, label)) },
      lower: () => (result ? lowerYield(lowering, result) : statements.forEach((each) => lowering.statement(each))),
    };
  });
  const fallsThrough = clauses[0]?.type !== "switch_rule";
  return builder.inScope(() => {
    const result = isValue ? builder.alias(YIELD, builder.temporary()) : UNKNOWN;
    builder.breakable(isValue ? YIELD : undefined, () => builder.switch(cases, fallsThrough));
    return result;
  });
}

export function lowerYield(lowering: Lowering, statement: Node): void {
  const { builder } = lowering;
  const [value, result] = [lowerExpression(lowering, statement.children[0]), builder.lookUp(YIELD)];
  if (result?.kind === "temporary") builder.assign(result, value);
  builder.leaveBlock("break", YIELD);
}

function testOf(lowering: Lowering, subject: Expression, label: Node): Condition {
  const [guard] = label.ofType("guard");
  const choices = label.children
    .filter((child) => child !== guard)
    .map(
      (choice) => () =>
        choice.type === "pattern"
          ? lowerPattern(lowering, subject, choice.children[0] ?? choice)
          : binary("equals", subject, constantOf(lowering, subject, choice)),
    );
  return guard ? { all: [{ any: choices }, lowering.condition(guard.children[0])] } : { any: choices };
}

/** A bare name is a constant of the subject's enum, unless it is a string or a number that the file can see. */
function constantOf(lowering: Lowering, subject: Expression, choice: Node): Expression {
  const { scopes, imports } = lowering.file;
  const type = scopes.variableOf(choice)?.type;
  const isInSight = type
    ? /^(?:String|int|char|short|byte)$/.test(type.text)
    : imports.named(choice.text) !== undefined;
  return choice.type !== "identifier" || isInSight ? lowerExpression(lowering, choice) : member(subject, choice.text);
}

/** Binds the pattern's names, and gives its test. The pattern may be the whole of `value instanceof Type name`. */
export function lowerPattern(lowering: Lowering, subject: Expression, pattern: Node): Expression {
  const { builder } = lowering;
  const isWhole = pattern.type === "instanceof_expression";
  const [type, name] = isWhole ? [pattern.get("right"), pattern.get("name")] : pattern.children;
  const place = name?.type === "identifier" ? placeOf(lowering, name) : undefined;
  if (place?.kind === "variable") builder.assign(place, withType(lowering, subject, type));
  if (name?.type !== "record_pattern_body") return binary("is-a", subject, lowerType(lowering, type));
  for (const component of name.children) lowerPattern(lowering, UNKNOWN, component);
  return UNKNOWN;
}
