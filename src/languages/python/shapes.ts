import { NEVER, type Shape } from "../tree-sitter/guards.js";
import { type Node, unwrap } from "../tree-sitter/nodes.js";
import { calleeOf, lastName, positionalsOf, soleResult, stringOf } from "./syntax.js";
import type { Values } from "./values.js";

const SAME_VALUE = /^(?:lower|upper|strip|casefold)$/;
const LOOKUP = /^(?:get|getenv)$/;

/** Shows Python's expressions to `Guards`. */
export function shapeOf(values: Values, expression: Node): Shape | undefined {
  const node = unwrap(expression);
  const [first, second] = node.children;
  switch (node.type) {
    case "string": {
      const text = stringOf(node);
      return text === undefined ? undefined : { kind: "text", text };
    }
    case "true":
    case "false":
      return { kind: "boolean", value: node.type === "true" };
    case "not_operator":
      return first && { kind: "not", operand: first };
    case "boolean_operator":
      return { kind: node.tokens.includes("and") ? "all" : "any", operands: node.children };
    case "list":
    case "set":
    case "tuple":
      return { kind: "list", operands: node.children };
    case "comparison_operator":
      return first && second && node.children.length === 2
        ? comparison(first, node.tokens.join(" "), second)
        : undefined;
    case "subscript": {
      const key = stringOf(second);
      return key === undefined ? first && { kind: "element", list: first } : { kind: "name", name: key };
    }
    case "call":
      return call(values, node);
    case "dotted_name":
      return { kind: "name", name: node.children.at(-1)?.text ?? "", owner: second && first };
    case "identifier":
    case "attribute":
      return variable(values, node);
    default:
      return undefined;
  }
}

function comparison(left: Node, operator: string, right: Node): Shape | undefined {
  const isNegated = /!|not/.test(operator);
  if (operator.endsWith("in")) return { kind: "contains", left: right, right: left, isNegated };
  return /^(?:[=!]=|is)/.test(operator) ? { kind: "equals", left, right, isNegated } : undefined;
}

function variable(values: Values, node: Node): Shape | undefined {
  const name = lastName(node) ?? "";
  const owner = node.get("object");
  if (name === "TYPE_CHECKING") return { kind: "known", condition: NEVER };
  // An enum's member and its value are one.
  if (owner && name === "value") return shapeOf(values, owner);
  const definition = values.definitionOf(node);
  const value = definition?.kind === "value" ? definition.value : undefined;
  // A field may be set again from outside its class, and a module's variable from another module.
  const isFixed = /^[A-Z_\d]+$/.test(name) || value?.type !== "string";
  return { kind: "name", name, owner, value: isFixed ? value : undefined };
}

function call(values: Values, node: Node): Shape | undefined {
  const callee = calleeOf(node);
  const name = lastName(callee) ?? "";
  const owner = callee.get("object");
  const key = stringOf(positionalsOf(node)[0]);
  if (owner && SAME_VALUE.test(name)) return shapeOf(values, owner);
  if (key !== undefined && LOOKUP.test(name)) return { kind: "name", name: key };
  // stderr is often the user's terminal while stdin and stdout are pipes.
  if (/^sys\.std(?:in|out)\.isatty$/.test(values.apiOf(callee) ?? ""))
    return { kind: "known", condition: { kind: "fact", fact: "terminal" } };
  const definition = values.definitionOf(callee);
  const value = definition?.kind === "declaration" ? soleResult(definition.node) : undefined;
  return { kind: "name", name, value, target: values.referenceOf(callee), callAt: node.range[1] - 1 };
}
