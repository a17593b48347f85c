/** Lowers `switch`, and the patterns that it shares with `is`. */
import type { Case, Condition } from "../../../ir/builder.js";
import { binary, constant, member, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { nameOf } from "../syntax.js";
import type { Lowering } from "./lowering.js";
import { lowerType, withType } from "./names.js";
import { keyOf } from "./types.js";

const PATTERN = /_pattern$|^discard$/;
const ALWAYS: Condition = () => constant(true);

function isLogical({ type, tokens }: Node): boolean {
  return type === "binary_expression" && (tokens[0] === "&&" || tokens[0] === "||");
}

/** The grammar reads `a is null || b` as `a is (null || b)`, so the operands after the constant are taken back out. */
export function lowerIs(lowering: Lowering, node: Node): Condition {
  const [value, pattern] = [node.get("expression"), node.get("pattern") ?? node];
  let subject: Expression = UNKNOWN;
  const evaluate: Condition = () => {
    const given = value ? lowering.operand(value) : lowering.self;
    subject = given.kind === "member" ? given : lowering.builder.keep(given);
    return constant(true);
  };
  let last: Node | undefined = pattern;
  while (last && /^(?:negated|or|and|constant|relational)_pattern$/.test(last.type)) last = last.children.at(-1);
  const regrouped = (part: Node | undefined): Condition => {
    if (!part || !isLogical(part)) return { all: [evaluate, testOf(lowering, () => subject, pattern)] };
    const operands = [regrouped(part.get("left")), lowering.condition(part.get("right"))];
    return part.tokens[0] === "&&" ? { all: operands } : { any: operands };
  };
  return regrouped(last);
}

function testOf(lowering: Lowering, subject: () => Expression, pattern: Node): Condition {
  const inner = (): Condition[] => pattern.children.map((each) => testOf(lowering, subject, each));
  switch (pattern.type) {
    case "discard":
      return ALWAYS;
    case "negated_pattern":
      return { not: { all: inner() } };
    case "or_pattern":
      return { any: inner() };
    case "and_pattern":
    case "parenthesized_pattern":
      return { all: inner() };
    case "constant_pattern":
      return () => matchConstant(lowering, subject(), pattern.children[0]);
    case "declaration_pattern":
    case "recursive_pattern": {
      const parts = pattern
        .ofType("property_pattern_clause", "positional_pattern_clause")
        .flatMap(({ children }) => children);
      const tests = parts.map(({ children: [name, part] }) =>
        testOf(lowering, () => (part ? member(subject(), keyOf(nameOf(name))) : UNKNOWN), part ?? name ?? pattern),
      );
      return { all: [() => matchType(lowering, subject(), pattern), ...tests] };
    }
    default: {
      const parts = pattern.children.filter(({ type }) => PATTERN.test(type));
      return { all: [...parts.map((part) => testOf(lowering, () => UNKNOWN, part)), () => UNKNOWN] };
    }
  }
}

/** A bare name is a type, unless the file has a constant by it. */
function matchConstant(lowering: Lowering, subject: Expression, written: Node | undefined): Expression {
  let node = written;
  while (node && isLogical(node)) node = node.get("left");
  if (node?.type === "null_literal") return unary("is-absent", subject);
  const isName = node?.type === "identifier" || node?.type === "generic_name";
  return isName && !lowering.holderOf(nameOf(node)) && !lowering.builder.lookUp(nameOf(node))
    ? binary("is-a", subject, lowerType(lowering, node))
    : binary("equals", subject, lowering.operand(node));
}

function matchType(lowering: Lowering, subject: Expression, pattern: Node): Expression {
  const { builder } = lowering;
  const [type, name] = [pattern.get("type"), pattern.get("name")];
  if (name) builder.assign(builder.declare(name.text), withType(lowering, subject, type));
  if (type?.type === "implicit_type") return constant(true);
  return type ? binary("is-a", subject, lowerType(lowering, type)) : unary("not", unary("is-absent", subject));
}

function caseOf(lowering: Lowering, subject: Expression, clause: Node, lower: (body: Node[]) => void): Case {
  const [first] = clause.children;
  const [guard] = clause.ofType("when_clause");
  const label = clause.tokens[0] === "default" ? undefined : first;
  const test =
    label && !PATTERN.test(label.type)
      ? () => matchConstant(lowering, subject, label)
      : label && testOf(lowering, () => subject, label);
  return {
    range: clause.range,
    test: test && guard ? { all: [test, lowering.condition(guard.children[0])] } : test,
    lower: () => lower(clause.children.filter((child) => child !== label && child !== guard)),
  };
}

export function lowerSwitchStatement(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  const subject = lowering.operand(node.get("value"));
  const cases = (node.get("body")?.ofType("switch_section") ?? []).map((section) =>
    caseOf(lowering, subject, section, (body) => body.forEach((each) => lowering.statement(each))),
  );
  builder.breakable(undefined, () => builder.switch(cases, true));
}

export function lowerSwitchExpression(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const arms = node.ofType("switch_expression_arm");
  const subject = node.children[0] === arms[0] ? lowering.self : lowering.operand(node.children[0]);
  const result = builder.temporary();
  const cases = arms.map((arm) =>
    caseOf(lowering, subject, arm, ([value]) => builder.assign(result, lowering.valueIn(arm, value))),
  );
  builder.switch(cases, false);
  return result;
}
