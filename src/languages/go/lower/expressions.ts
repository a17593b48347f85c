/** Lowers expressions. */
import { DECODER, PLAIN, PREDECLARED_TYPE, READS_ONCE, SERVES_STDIO } from "../../../catalog/go/runtime.js";
import { PRINT, STDIN, STDOUT } from "../../../catalog/go/writers.js";
import { constant, DATA, either, member, positional, TEXT, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { fieldGiven, sinkOf, STREAM } from "../sinks.js";
import { isHandedOn } from "../streams.js";
import { argumentsOf, lastName, listIn, stringIn } from "../syntax.js";
import { lowerCall } from "./calls.js";
import { lowerFunction } from "./functions.js";
import { lowerLiteral } from "./literals.js";
import type { GoLowering } from "./lowering.js";
import { zeroOf } from "./types.js";

/** A stream that a library will write to is written to here, so that the analysis need not know each such library. */
export function lowerExpression(lowering: GoLowering, node: Node): Expression {
  const { builder, file } = lowering;
  const value = valueOf(lowering, node);
  if (!STREAM.test(node.type)) return value;
  const [api, sink] = [file.apiOf(node), sinkOf(file, node)];
  if (sink) {
    const [stream, isText] = [builder.keep(value), sink.payload !== "opaque"];
    builder.call([node.range[1] - 1, node.range[1]], member(stream, "write"), positional(isText ? TEXT : DATA));
    return node.field === "operand" ? stream : DATA;
  }
  // A start that is kept in a variable is noticed only among the arguments of a call.
  if (SERVES_STDIO.test(api) && node.field !== "function") return lowering.callRuntime(PLAIN, value);
  if (api === STDIN) return isForOthers(lowering, node) ? DATA : builder.mention(node.range, value);
  const isTraced = api === STDOUT ? isHandedOn(file, node) : PRINT.test(api) && node.field !== "function";
  return isTraced ? builder.mention(node.range, value) : value;
}

/** Stdin goes to a child, or a function with no loop asks a person one question. */
function isForOthers({ file }: GoLowering, stdin: Node): boolean {
  const isAssigned = fieldGiven(stdin)[1] === "Stdin" && stdin.parent?.field === "right";
  return isAssigned || file.isInFunctionWith(READS_ONCE, stdin);
}

function valueOf(lowering: GoLowering, node: Node): Expression {
  const { builder, file } = lowering;
  const [first, second] = node.children;
  switch (node.type) {
    case "identifier":
    case "type_identifier":
    case "package_identifier":
      return lowering.name(node.text);
    case "selector_expression":
    case "qualified_type":
      return lowering.selector(node);
    case "true":
    case "false":
    case "nil":
      return constant(node.type === "nil" ? null : node.type === "true");
    case "int_literal":
      return /^\d+$/.test(node.text) ? constant(Number(node.text)) : DATA;
    case "interpreted_string_literal":
    case "raw_string_literal":
      return node.ofType("escape_sequence").length > 0 ? TEXT : constant(stringIn(node));
    case "parenthesized_expression":
    case "literal_element":
    case "variadic_argument":
    case "type_instantiation_expression":
    case "generic_type":
      return lowering.expression(first);
    case "type_assertion_expression":
      // A library gives back what it was given, as a context or a `sync.Map` does.
      return lowering.typed(either([lowering.expression(first), UNKNOWN]), second);
    case "unary_expression":
      return lowerUnary(lowering, node);
    case "binary_expression":
      // A file's mode has this bit on a terminal.
      return file.apiOf(second) === "os.ModeCharDevice" && node.tokens[0] === "&"
        ? lowering.expression(second)
        : lowering.binary(node);
    case "index_expression":
      return lowerIndex(lowering, node);
    case "slice_expression":
      return builder.call(
        undefined,
        member(lowering.expression(first), "slice"),
        positional(lowering.expression(second)),
      );
    case "func_literal":
      return lowerFunction(lowering, node);
    case "composite_literal":
      return lowerLiteral(lowering, node.get("body") as Node, node.get("type"));
    case "call_expression":
    case "type_conversion_expression":
      return lowerCall(lowering, node);
    default:
      return DATA;
  }
}

/** A map gives a zero value for a key that it lacks. That is left out where a second result tells, or a call would panic. */
function lowerIndex(lowering: GoLowering, node: Node): Expression {
  const [object = UNKNOWN, key = UNKNOWN] = node.children.map((each) => lowering.expression(each));
  const { parent } = node;
  const isTarget = parent?.type === "expression_list" && parent.field === "left";
  const statement = parent?.type === "expression_list" ? parent.parent : undefined;
  const targets = statement ? [...listIn(statement, "left"), ...statement.getAll("name")] : [];
  const isChecked = targets.length === 2 && parent?.children.length === 1;
  const type = isTarget || isChecked || node.field === "function" ? undefined : valueTypeOf(lowering, node.children[0]);
  if (!type || !(/^(?:bool|string)$/.test(type.text) || /^(?:pointer|function)_type$/.test(type.type)))
    return { kind: "index", object, key };
  return lowering.builder.call(undefined, member(object, "getOrDefault"), positional(key, zeroOf(lowering, type)));
}

/** Of a variable that this file declares as a map. */
function valueTypeOf({ file }: GoLowering, variable: Node | undefined): Node | undefined {
  const declaration = variable?.type === "identifier" ? file.declarationOf(variable.text, variable) : undefined;
  if (!declaration) return undefined;
  const [value, other] = [...listIn(declaration, "right"), ...listIn(declaration, "value")];
  const made =
    value?.type === "call_expression" && lastName(value.get("function")) === "make"
      ? argumentsOf(value)[0]
      : value?.get("type");
  const type = declaration.get("type") ?? (other ? undefined : made);
  return type?.type === "map_type" ? type.get("value") : undefined;
}

function lowerUnary(lowering: GoLowering, node: Node): Expression {
  const [[operator], [operand]] = [node.tokens, node.children];
  const value = lowering.expression(operand);
  if (operator === "<-") return UNKNOWN;
  if (operator === "&" && operand && !isStruct(lowering, node, operand)) lowering.assign(value, either([value, DATA]));
  return operator === "&" || operator === "*" ? value : lowering.unary(operator, value);
}

/** Whoever gets the address of anything else may set it out of our sight. */
function isStruct({ file }: GoLowering, address: Node, operand: Node): boolean {
  const taker = lastName(address.parent?.parent?.get("function"));
  if (operand.type !== "identifier" || DECODER.test(taker) || /Var|^As$/.test(taker)) return false;
  const declaration = file.declarationOf(operand.text, operand);
  const type = declaration?.get("type");
  if (type) return /^(?:type_identifier|qualified_type)$/.test(type.type) && !PREDECLARED_TYPE.test(type.text);
  return !!declaration && listIn(declaration, "right")[0]?.type === "composite_literal";
}
