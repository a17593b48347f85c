import type { Shape } from "../tree-sitter/guards.js";
import { type Node, unwrap } from "../tree-sitter/nodes.js";
import { argumentsOf, hasModifier, nameOf, soleResult, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

const SAME_VALUE = /^(?:to(?:Lower|Upper)Case|trim|strip|name|toString)$/;
const LOOKUP = /^(?:get|getenv|getProperty|getBoolean|getOrDefault)$/;

/** Shows Java's expressions to `Guards`. */
export function shapeOf(values: Values, expression: Node): Shape | undefined {
  const node = unwrap(expression);
  const [left, right] = node.children;
  const [operator] = node.tokens;
  switch (node.type) {
    case "string_literal":
      return { kind: "text", text: stringOf(node) as string };
    case "true":
    case "false":
      return { kind: "boolean", value: node.type === "true" };
    case "unary_expression":
      return left && operator === "!" ? { kind: "not", operand: left } : undefined;
    case "binary_expression":
      return left && right && binary(left, operator, right);
    case "array_access":
      return left && { kind: "element", list: left };
    case "method_invocation":
      return call(values, node);
    case "identifier":
    case "field_access":
      return { kind: "name", name: nameOf(node), owner: node.get("object"), value: valueOf(values, node) };
    default:
      return undefined;
  }
}

function binary(left: Node, operator: string | undefined, right: Node): Shape | undefined {
  if (operator === "&&" || operator === "||")
    return { kind: operator === "&&" ? "all" : "any", operands: [left, right] };
  if (operator !== "==" && operator !== "!=") return undefined;
  const isNegated = operator === "!=";
  if (left.text !== "System.console()") return { kind: "equals", left, right, isNegated };
  const terminal = { kind: "fact", fact: "terminal" } as const;
  return { kind: "known", condition: isNegated ? terminal : { kind: "not", operand: terminal } };
}

/** A field that is not final may be set from another file. */
function valueOf(values: Values, node: Node): Node | undefined {
  const variable = values.scopes.variableOf(node);
  const declaration = variable?.declaration.parent;
  const isOpen = declaration?.type === "field_declaration" && !hasModifier(declaration, "final");
  return variable?.values.length === 1 && !isOpen ? variable.values[0] : undefined;
}

function call(values: Values, node: Node): Shape | undefined {
  const name = nameOf(node);
  const object = node.get("object");
  const [first, second] = argumentsOf(node);
  if (object && first && /^equals(?:IgnoreCase)?$/.test(name))
    return { kind: "equals", left: first, right: second ?? object };
  if (object && first && name === "contains") return { kind: "contains", left: object, right: first };
  if (object && SAME_VALUE.test(name)) return shapeOf(values, object);
  if (first && (name === "parseBoolean" || (name === "asList" && !second))) return shapeOf(values, first);
  if (name === "of" || name === "asList") return { kind: "list", operands: argumentsOf(node) };
  const key = LOOKUP.test(name) ? stringOf(first) : undefined;
  if (key !== undefined) return { kind: "name", name: key.replace(/\W/g, "_") };

  const [method, overload] = (object ? undefined : values.scopes.find("methods", name, node)?.methods.get(name)) ?? [];
  const value = method && !overload ? soleResult(method) : undefined;
  return { kind: "name", name, owner: object, value, target: values.calleesOf(node)[0], callAt: node.range[1] - 1 };
}
