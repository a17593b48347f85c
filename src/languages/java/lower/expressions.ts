/** Lowers expressions. What they call becomes instructions, and the rest an expression. */
import { binary, constant, DATA, list, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { stringOf } from "../syntax.js";
import { lowerCreation, lowerInvocation } from "./calls.js";
import { lowerFunction, lowerMethodReference } from "./functions.js";
import { type Lowering } from "./lowering.js";
import { lowerName, lowerType, placeOf, withType } from "./names.js";
import { lowerPattern, lowerSwitch } from "./switches.js";

/** An `isReceiver` is only looked into, so a stream there is handed to nobody. */
export function lowerExpression(lowering: Lowering, expression: Node | undefined, isReceiver = false): Expression {
  if (!expression) return UNKNOWN;
  const { builder, file } = lowering;
  const node = unwrap(expression);
  const inner = (child: Node | undefined): Expression => lowerExpression(lowering, child);
  switch (node.type) {
    case "identifier":
    case "field_access":
      return lowerName(lowering, node, isReceiver);
    case "method_invocation":
      return lowerInvocation(lowering, node);
    case "string_literal":
      return constant(stringOf(node)?.replace(/\\[nrt]/g, " "));
    case "decimal_integer_literal":
      return constant(Number(node.text.replace(/\D/g, "")));
    case "true":
    case "false":
      return constant(node.type === "true");
    case "null_literal":
      return constant(null);
    case "this":
      return lowering.thisOf(file.scopes.of(node).owner.node);
    case "object_creation_expression":
      return lowerCreation(lowering, node);
    case "lambda_expression":
      return lowerFunction(lowering, node);
    case "method_reference":
      return lowerMethodReference(lowering, node);
    case "class_literal":
      return lowerType(lowering, node.children[0]);
    case "binary_expression":
      return lowering.binary(node);
    case "unary_expression":
      return lowering.unary(node.tokens[0], inner(node.get("operand")));
    case "ternary_expression":
      return lowering.choose(node.get("condition"), node.get("consequence"), node.get("alternative"));
    case "assignment_expression":
      return lowerAssignment(lowering, node);
    case "update_expression":
      assignTo(lowering, node.children[0], DATA);
      return DATA;
    case "cast_expression":
      return withType(lowering, inner(node.get("value")), node.get("type"));
    case "instanceof_expression":
      return lowerPattern(lowering, builder.keep(inner(node.get("left"))), node.get("pattern") ?? node);
    case "array_access":
      return { kind: "index", object: inner(node.get("array")), key: inner(node.get("index")) };
    case "array_creation_expression":
      for (const size of node.ofType("dimensions_expr")) inner(size.children[0]);
      return node.get("value") ? inner(node.get("value")) : list([]);
    case "array_initializer":
      return list(node.children.map(inner));
    case "switch_expression":
      return lowerSwitch(lowering, node, true);
    default:
      node.children.forEach((child) => inner(child));
      return node.type.endsWith("_literal") ? DATA : UNKNOWN;
  }
}

/** The target is a variable's name, also where it is declared, or a field or an element. */
export function assignTo(lowering: Lowering, target: Node | undefined, given: Expression): void {
  if (!target) return;
  const node = unwrap(target);
  const place =
    node.type === "identifier" || node.type === "field_access"
      ? placeOf(lowering, node)
      : lowerExpression(lowering, node);
  lowering.assign(place, withType(lowering, given, lowering.file.variableOf(node)?.type));
}

function lowerAssignment(lowering: Lowering, node: Node): Expression {
  const given = lowerExpression(lowering, node.get("right"));
  const value = lowering.builder.keep(node.tokens[0] === "=" ? given : binary("other", given, UNDEFINED));
  assignTo(lowering, node.get("left"), value);
  return value;
}
