/** Lowers the targets of assignments, and the patterns of `match`. */
import type { Condition } from "../../../ir/builder.js";
import { binary, constant, member, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { capturedBy } from "./bindings.js";
import { keyOf, lowerExpression } from "./expressions.js";
import { type Lowering, memberName } from "./lowering.js";

export function assignTarget(lowering: Lowering, target: Node | undefined, value: Expression): void {
  const { builder } = lowering;
  switch (target?.type) {
    case "identifier":
      return lowering.assign(target.text, value);
    case "attribute":
      return builder.store(
        lowerExpression(lowering, target.get("object")),
        memberName(target.get("attribute")?.text ?? ""),
        value,
      );
    case "subscript":
      return builder.store(lowerExpression(lowering, target.get("value")), keyOf(lowering, target), value);
    case "as_pattern_target":
    case "parenthesized_expression":
      return assignTarget(lowering, target.children[0], value);
    default:
      if (target) unpack(lowering, target.children, builder.keep(value));
  }
}

function unpack(lowering: Lowering, targets: readonly Node[], object: Expression): void {
  const star = targets.findIndex(({ type }) => type.startsWith("list_splat"));
  for (const [index, target] of targets.entries()) {
    const key = constant(star >= 0 && index > star ? index - targets.length : index);
    if (index !== star) assignTarget(lowering, target, { kind: "index", object, key });
    else assignTarget(lowering, target.children[0], sliceOf(lowering, object, constant(index)));
  }
}

export function sliceOf({ builder }: Lowering, object: Expression, start: Expression): Expression {
  return builder.call(undefined, member(object, "slice"), [{ value: start }]);
}

/** Whether the pattern takes any subject. */
export function isCatchAll({ children: [pattern] }: Node): boolean {
  return !pattern || (pattern.type === "dotted_name" && pattern.children.length === 1);
}

export function matching(lowering: Lowering, pattern: Node, subject: Expression): Condition {
  const [first] = pattern.children;
  if (pattern.type === "union_pattern")
    return { any: pattern.children.map((each) => matching(lowering, each, subject)) };
  if (first && (pattern.type === "case_pattern" || pattern.type === "as_pattern"))
    return matching(lowering, first, subject);
  if (pattern.type === "none") return () => unary("is-absent", subject);
  if (/^(?:string|true|false)$/.test(pattern.type))
    return () => binary("equals", subject, lowerExpression(lowering, pattern));
  if (pattern.type !== "dotted_name" || !first || pattern.children.length === 1) return () => UNKNOWN;
  const path = pattern.children.slice(1).map(({ text }) => text);
  return () => binary("equals", subject, path.reduce(member, lowering.read(first.text)));
}

/** A name that stands for the whole pattern is the subject. Any other is some part of it. */
export function bindCaptures(lowering: Lowering, pattern: Node, subject: Expression): void {
  const name = capturedBy(pattern);
  if (name !== undefined) lowering.assign(name, subject);
  const isWhole = pattern.type === "case_pattern" || pattern.type === "as_pattern";
  for (const part of pattern.children) bindCaptures(lowering, part, isWhole ? subject : UNKNOWN);
}
