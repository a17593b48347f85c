/** Lowers assignments, and what setting a member means beyond its value. */
import { COVERS_ALL, SETS_THRESHOLD, THRESHOLD } from "../../../catalog/csharp/loggers.js";
import { SUBSCRIBE } from "../../../catalog/csharp/runtime.js";
import * as ir from "../../../ir/expressions.js";
import type { Expression, Member } from "../../../ir/ir.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { letsLogsThrough, separateFactoryOf } from "../factories.js";
import { NAME, nameOf, valueOf } from "../syntax.js";
import { lowerCreation } from "./calls.js";
import type { Lowering } from "./lowering.js";
import { placeOf, withType } from "./names.js";
import { keyOf } from "./types.js";

export function lowerAssignment(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const [left, right] = [node.get("left"), node.get("right")];
  const operator = node.tokens.find((token) => token.endsWith("="));
  const declared = lowering.holderOf(nameOf(left))?.members.get(nameOf(left))?.type;
  const isCreation = right?.type === "implicit_object_creation_expression";
  let value = builder.keep(isCreation ? lowerCreation(lowering, right, declared) : lowering.valueIn(node, right));
  if (operator === "+=" && mayBeHandler(right)) {
    builder.call(node.range, ir.global(SUBSCRIBE), ir.positional(value));
    value = ir.either([value, ir.DATA]);
  } else if (operator !== "=" && operator !== "??=") value = ir.DATA;
  if (operator !== "=") value = builder.keep(ir.either([value, ir.unary("present", lowering.operand(left))]));
  const place = left && NAME.test(left.type) && nameOf(left) !== "" ? placeOf(lowering, left) : undefined;
  if (place?.kind === "member") setMember(lowering, node, place, value);
  else assignTo(lowering, left, value);
  return value;
}

function mayBeHandler(written: Node | undefined): boolean {
  const node = written && unwrap(written);
  if (node?.type === "cast_expression") return mayBeHandler(node.get("value"));
  return /lambda|method|identifier|access|creation/.test(node?.type ?? "");
}

export function setMember(lowering: Lowering, assignment: Node, place: Member, value: Expression): void {
  const { builder } = lowering;
  const name = nameOf(assignment.get("left"));
  if (name === THRESHOLD && !separateFactoryOf(assignment))
    builder.call(assignment.range, ir.global(letsLogsThrough(assignment) ? SETS_THRESHOLD : COVERS_ALL), []);
  // The SDK's options take a handler as its builder does.
  if (/^(?:List|Call|Get|Read)(?:Tool|Prompt|Resource)\w*Handler$/.test(name))
    builder.call(assignment.range, ir.member(ir.UNKNOWN, keyOf(`With${name}`)), ir.positional(value));
  else lowering.assign(place, value);
}

/** The target may declare its variables. */
export function assignTo(lowering: Lowering, target: Node | undefined, value: Expression): void {
  if (!target || target.type === "discard" || target.text === "_") return;
  const { builder } = lowering;
  if (target.type.startsWith("tuple_")) {
    const object = builder.keep(value);
    for (const [index, part] of target.children.entries())
      assignTo(lowering, part.type === "argument" ? valueOf(part) : part, {
        kind: "index",
        object,
        key: ir.constant(index),
      });
  } else if (target.type === "declaration_expression" || target.parent?.type === "tuple_pattern")
    builder.assign(builder.declare(nameOf(target)), withType(lowering, value, target.get("type")));
  else
    lowering.assign(
      NAME.test(target.type) && nameOf(target) ? placeOf(lowering, target) : lowering.operand(target),
      value,
    );
}
