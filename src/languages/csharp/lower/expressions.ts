/** Lowers expressions. What they call becomes instructions, and the rest an expression. */
import { COVERS_ALL, THRESHOLD } from "../../../catalog/csharp/loggers.js";
import { payloadOf } from "../../../findings/located.js";
import type { Part } from "../../../ir/builder.js";
import * as ir from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { isConsole, printOf, streamOf } from "../console.js";
import { literalsOf, NAME, nameOf, receiverOf, valueOf } from "../syntax.js";
import { assignTo, lowerAssignment } from "./assignments.js";
import { lowerCreation, lowerInvocation, lowerPrint } from "./calls.js";
import { lowerFunction } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { lowerName, lowerType, withType } from "./names.js";
import { lowerIs, lowerSwitchExpression } from "./patterns.js";
import { keyOf } from "./types.js";

export function lowerOperand(lowering: Lowering, expression: Node | undefined): Expression {
  if (!expression) return ir.UNKNOWN;
  const { builder } = lowering;
  const node = unwrap(expression);
  const [first] = node.children;
  const stream = streamOf(node);
  if (stream) {
    const value = ir.member(ir.global("Console"), stream);
    return stream === "in" || stream === "rawOut" ? builder.mention(node.range, value) : value;
  }
  if (NAME.test(node.type) && nameOf(node) !== "") return lowerReference(lowering, node);
  switch (node.type) {
    case "invocation_expression":
      return lowerInvocation(lowering, node);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return lowerCreation(lowering, node);
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
    case "interpolated_string_expression":
      return lowerString(lowering, node);
    case "integer_literal":
      return /^\d+$/.test(node.text) ? ir.constant(Number(node.text)) : ir.DATA;
    case "boolean_literal":
      return ir.constant(node.text === "true");
    case "null_literal":
      return ir.constant(null);
    case "predefined_type":
      return ir.global("String");
    case "typeof_expression":
      return lowerType(lowering, first);
    case "lambda_expression":
    case "anonymous_method_expression":
      return lowerFunction(lowering, node);
    case "binary_expression":
      return node.children.length === 2 ? lowering.binary(node) : lowerUnknown(lowering, node);
    case "prefix_unary_expression":
    case "postfix_unary_expression":
      if (/^(?:\+\+|--)$/.test(node.tokens[0] ?? "")) assignTo(lowering, first, ir.DATA);
      else if (node.type.startsWith("postfix")) return lowering.expression(first);
      else return lowering.unary(node.tokens[0], lowering.operand(first));
      return ir.DATA;
    case "conditional_expression":
      return lowering.choose(node.get("condition"), node.get("consequence"), node.get("alternative"));
    case "assignment_expression":
      return lowerAssignment(lowering, node);
    case "await_expression":
    case "checked_expression":
    case "ref_expression":
    case "expression_element":
    case "collection_element":
      return lowering.valueIn(node, first);
    case "cast_expression":
      return withType(lowering, lowering.valueIn(node, node.get("value")), node.get("type"));
    case "as_expression":
      return lowerAs(lowering, lowering.valueIn(node, node.get("left")), node.get("right"));
    case "is_pattern_expression":
      return builder.choose(lowerIs(lowering, node), -1, giving(ir.constant(true)), giving(ir.constant(false)));
    case "switch_expression":
      return lowerSwitchExpression(lowering, node);
    case "throw_expression":
      lowering.throw(first);
      return ir.UNKNOWN;
    case "element_access_expression":
    case "conditional_access_expression": {
      const object = lowering.valueIn(node, node.get("expression") ?? node.get("condition"));
      return { kind: "index", object, key: lowering.operand(valueOf(node.children.at(-1)?.children[0])) };
    }
    case "spread_element":
      return ir.unary("element", lowering.expression(first));
    case "array_creation_expression":
    case "implicit_array_creation_expression":
      return lowerList(lowering, node.ofType("initializer_expression")[0]?.children ?? []);
    case "initializer_expression":
    case "collection_expression":
      return lowerList(lowering, node.children);
    case "tuple_expression":
      return lowerTuple(lowering, node);
    default:
      return lowerUnknown(lowering, node);
  }
}

function lowerUnknown(lowering: Lowering, node: Node): Expression {
  for (const child of node.children) {
    if (/_statement$|^block$/.test(child.type)) lowering.statement(child);
    else if (!child.type.endsWith("_type") && child.type !== "identifier")
      lowering.builder.keep(lowering.operand(child));
  }
  return /_literal$|^(?:anonymous_object|default|sizeof)_/.test(node.type) ? ir.DATA : ir.UNKNOWN;
}

function lowerList(lowering: Lowering, items: readonly (Node | undefined)[]): Expression {
  return ir.list(items.map((item) => lowering.expression(item)));
}

/** An element with a name is a member too. */
function lowerTuple(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const values = node.children.map((element) => builder.keep(lowering.expression(valueOf(element))));
  const tuple = builder.keep(ir.list(values));
  for (const [index, element] of node.children.entries()) {
    const name = element.get("name");
    if (name) builder.store(tuple, keyOf(name.text), values[index] as Expression, true);
  }
  return tuple;
}

/** It gives null for an object of another class. Whether a value has a plain type is never known, so that is not asked. */
function lowerAs(lowering: Lowering, operand: Expression, type: Node | undefined): Expression {
  const { builder } = lowering;
  if (withType(lowering, operand, type) === operand) return operand;
  const value = builder.keep(operand);
  const fits = (): Expression => ir.binary("is-a", value, lowerType(lowering, type));
  const name = "name" in operand ? operand.name : undefined;
  return builder.choose(fits, -1, giving(withType(lowering, value, type)), giving(ir.constant(null)), name);
}

function giving(value: Expression): Part<Expression> {
  return { range: [0, 0], lower: () => value };
}

function lowerReference(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const print = printOf(node);
  if (/^Is(?:In|Out)putRedirected$/.test(nameOf(node)) && isConsole(receiverOf(node)))
    return ir.unary("not", ir.member(ir.global("Console"), "<terminal>"));
  if (!print?.console) return lowerName(lowering, node);
  return builder.function(node.range, {}, [{ name: "line", kind: "plain" }], (args) => {
    lowerPrint(lowering, node, print, () => ir.positional(...args));
  });
}

function lowerString(lowering: Lowering, node: Node): Expression {
  const holes = node.ofType("interpolation").map((hole) => lowering.operand(hole.children[1]));
  const text = literalsOf(node)
    .join("")
    .replace(/\\[nrt]/g, " ");
  // The key of the setting, for a configuration that the code fills.
  if (text.endsWith(`:${THRESHOLD}`)) lowering.builder.call(undefined, ir.global(COVERS_ALL), []);
  const isText = payloadOf([text]) === "text";
  if (holes.length > 0) return isText ? ir.TEXT : ir.binary("other", ir.either(holes), ir.UNDEFINED);
  return isText || text.length < 2 ? ir.constant(text) : ir.DATA;
}
