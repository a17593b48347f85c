/** Lowers expressions. What they call becomes instructions, and the rest an expression. */
import { STANDARD_STREAM, WRITE_METHOD } from "../../../catalog/jvm/runtime.js";
import { MAP_SOURCE } from "../../../catalog/kotlin/library.js";
import { USAGE_PROPERTY, WANTS_HELP } from "../../../catalog/kotlin/runtime.js";
import { payloadOf } from "../../../findings/located.js";
import {
  binary,
  constant,
  DATA,
  either,
  global,
  list,
  member,
  positional,
  TEXT,
  unary,
  UNKNOWN,
} from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { entryOf, type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { qualified } from "../../jvm/imports.js";
import { TYPES } from "../../jvm/lowering.js";
import { dottedName, literalsOf, nameOf } from "../syntax.js";
import { callOn, lowerCall, lowerReference } from "./calls.js";
import { lowerLocalClass } from "./classes.js";
import { lowerFunction, lowerLambda } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { lowerType, meaningOf, receiversAt, thisAt, undeclared, withType } from "./names.js";

const CONSTANTS = { true: constant(true), false: constant(false), null: constant(null) };
/** The properties of a map that Java has as methods. */
const VIEWS = { values: "values", keys: "keySet" };
const PACKAGE_ROOT = /^(?:java|javax|kotlin|kotlinx|com|org|io|net|dev)$/;

/** An `isReceiver` is only looked into, so a stream there is handed to nobody. */
export function lowerExpression(lowering: Lowering, expression: Node | undefined, isReceiver = false): Expression {
  if (!expression) return UNKNOWN;
  const { builder } = lowering;
  const node = unwrap(expression);
  const [first, second, third] = node.children;
  const inner = (child: Node | undefined): Expression => lowering.expression(child);
  switch (node.type) {
    case "identifier":
      if (/^(?:break|continue)$/.test(node.text)) return asValue(lowering, node);
      return entryOf(CONSTANTS, node.text) ?? streamOf(lowering, node, isReceiver) ?? lowerName(lowering, node);
    case "navigation_expression":
      if (node.tokens[0] === "::") return lowerReference(lowering, node);
      return streamOf(lowering, node, isReceiver) ?? lowerMember(lowering, node);
    case "callable_reference":
      return lowerReference(lowering, node);
    case "call_expression":
      return lowerCall(lowering, node);
    case "string_literal":
    case "multiline_string_literal":
      return lowerString(lowering, node);
    case "number_literal":
      return /^\d+$/.test(node.text) ? constant(Number(node.text)) : DATA;
    case "this_expression":
      return thisAt(lowering, node, first?.text);
    case "lambda_literal":
      return lowerLambda(lowering, node);
    case "anonymous_function":
      return lowerFunction(lowering, node);
    case "object_literal":
      return builder.call([node.range[0], node.range[0]], lowerLocalClass(lowering, node), []);
    case "binary_expression":
      return node.tokens[0] === "+" ? lowerSum(lowering, node) : lowering.binary(node);
    case "unary_expression":
      if (node.tokens[0] === "!!") return lowerExpression(lowering, first, isReceiver);
      if (!first || !/^(?:\+\+|--)$/.test(node.tokens[0] ?? "")) return lowering.unary(node.tokens[0], inner(first));
      for (const place of placesOf(lowering, first)) lowering.assign(place, DATA);
      return DATA;
    case "infix_expression":
      if (second?.text === "to") return list([inner(first), inner(third)]);
      return callOn(lowering, node, inner(first), nameOf(second), positional(inner(third)));
    case "index_expression":
      return mayMiss(lowering, node)
        ? builder.call(undefined, member(inner(first), "get"), positional(inner(second)))
        : { kind: "index", object: inner(first), key: inner(second) };
    case "as_expression": {
      const value = withType(lowering, inner(first), second);
      return node.tokens[0] === "as?" ? either([value, constant(null)]) : value;
    }
    case "is_expression":
    case "in_expression":
      return lowerTest(lowering, inner(first), node);
    case "spread_expression":
      return inner(first);
    case "labeled_expression":
      return /^(?:break|continue)@/.test(node.text) ? asValue(lowering, node) : inner(second);
    case "if_expression":
    case "when_expression":
    case "try_expression":
    case "return_expression":
    case "throw_expression":
      return asValue(lowering, node);
    default:
      if (node.type === "ERROR") lowering.statement(node);
      else node.children.forEach(inner);
      return /_literal$|^range_/.test(node.type) ? DATA : UNKNOWN;
  }
}

/** Whether `a[b]` reads a map, which gives null for a key that it lacks. A list would throw. */
function mayMiss({ file }: Lowering, index: Node): boolean {
  const [object = index, key] = index.children;
  const operator = index.parent?.children[0] === index ? index.parent.tokens[0] : undefined;
  if (/^(?:[-+*/%]?=|!!|\+\+|--)$/.test(operator ?? "")) return false;
  if (operator === "?:" && !key?.type.endsWith("_literal")) return true;
  const variable = file.variableOf(object);
  return MAP_SOURCE.test(nameOf(variable?.type ?? variable?.values[0]));
}

function asValue(lowering: Lowering, statement: Node): Expression {
  const result = lowering.builder.temporary();
  lowering.yieldTo(result, statement);
  lowering.statement(statement);
  return result;
}

/** `is Type` or `in values`, perhaps with `!`. */
export function lowerTest(lowering: Lowering, subject: Expression, node: Node): Expression {
  const [operator = "", other] = [node.tokens[0], node.children.at(-1)];
  const test = operator.endsWith("is")
    ? binary("is-a", subject, lowerType(lowering, other))
    : binary("contains", lowering.expression(other), subject);
  return operator.startsWith("!") ? unary("not", test) : test;
}

function lowerString(lowering: Lowering, node: Node): Expression {
  const pieces = literalsOf(node);
  for (const { children } of node.ofType("interpolation")) lowering.builder.keep(lowering.expression(children[0]));
  if (pieces.length === 1) return constant(pieces[0]?.replace(/\\[nrt]/g, " "));
  return payloadOf(pieces) === "text" && /\s/.test(pieces.join("")) ? TEXT : DATA;
}

/** Collections are added too, and the sum has the elements of both. */
function lowerSum(lowering: Lowering, node: Node): Expression {
  const operands = node.children.map((each) => lowering.expression(each));
  const isPlain = operands.some((each) => each === DATA || each.kind === "constant" || each.kind === "text");
  return isPlain ? DATA : either([DATA, ...operands]);
}

function streamOf(lowering: Lowering, node: Node, isReceiver: boolean): Expression | undefined {
  const { file } = lowering;
  const field = /^(?:out|err|in)$/.test(nameOf(node)) ? file.staticFieldOf(node) : undefined;
  if (field === undefined || !STANDARD_STREAM.test(field)) return undefined;
  const call = file.callOn(node);
  const isPrintedTo = call !== undefined && WRITE_METHOD.test(call.name) && file.isDiscarded(call.node);
  return lowering.stream(node.range, field, isReceiver && !file.isHandedOn(node), isPrintedTo);
}

function lowerName(lowering: Lowering, node: Node): Expression {
  const name = nameOf(node);
  const meaning = meaningOf(lowering, name, node, ["property", "extension-property", ...TYPES]);
  if (meaning?.kind === "extension-property")
    return lowering.builder.call(node.range, meaning.value, positional(thisAt(lowering, node, undefined, true)));
  const implicit = name === "it" || name === "field" ? lowering.builder.lookUp(name) : undefined;
  return (
    (name === "field" ? implicit : undefined) ??
    meaning?.value ??
    implicit ??
    undeclared(lowering, name, node, "property")
  );
}

function lowerMember(lowering: Lowering, node: Node): Expression {
  const { builder, outline } = lowering;
  const [name, object = node] = [nameOf(node), node.children[0]];
  if (USAGE_PROPERTY.test(name)) return global(WANTS_HELP);
  if (object.text.endsWith("::class") && name === "java") return lowering.expression(object);
  return (
    qualifiedName(lowering, node) ??
    accessing(lowering, node, (value) => {
      const isOwn = outline.hasMember("property", name) || lowering.file.declares(name, node);
      const extension = meaningOf(lowering, name, node, ["extension-property"])?.value;
      const view = isOwn ? undefined : entryOf(VIEWS, name);
      if (view) return builder.call(undefined, member(value, view), []);
      if (!extension) return member(value, name);
      const result = builder.call(node.range, extension, positional(value));
      return outline.hasMember("property", name) ? either([result, member(value, name)]) : result;
    })
  );
}

/** A name with its package before it. */
export function qualifiedName(lowering: Lowering, node: Node): Expression | undefined {
  const dotted = dottedName(node) ?? "";
  const [first = ""] = dotted.split(".");
  if (!/^\p{Ll}\w*\./u.test(dotted) || lowering.file.declares(first, node)) return undefined;
  const name = qualified(dotted);
  const [own] = lowering.outline.find(name.module, lowering.path);
  if (own && own.kind !== "file")
    return name.path.reduce(member, member({ kind: "import", specifier: own.file, loads: true }, own.name));
  const isLibrary = PACKAGE_ROOT.test(first) && (/\.\p{Lu}/u.test(dotted) || first.startsWith("kotlin"));
  return own || isLibrary ? lowering.imported(name) : undefined;
}

/** Lowers the object of `a.b` or `a?.b`, and then what is done with it. */
export function accessing(lowering: Lowering, node: Node, use: (object: Expression) => Expression): Expression {
  const { builder } = lowering;
  const [object = node] = node.children;
  const value = object.type === "super_expression" ? thisAt(lowering, object) : lowerExpression(lowering, object, true);
  if (node.tokens[0] !== "?.") return use(value);
  const isPure = value.kind === "member";
  const kept = isPure ? value : builder.keep(value);
  const absent = { range: [node.range[1], node.range[1]] as const, lower: () => constant(null) };
  const present = { range: [object.range[1], object.range[1]] as const, lower: () => use(kept) };
  return builder.choose(() => unary("is-absent", kept), -1, absent, present, nameOf(node));
}

/** What an assignment sets. Inside `apply`, a property of the class may be hidden by one of the receiver. */
export function placesOf(lowering: Lowering, target: Node): Expression[] {
  const name = nameOf(target);
  if (target.type === "navigation_expression" && target.children[0]?.text !== "this")
    return [member(lowerExpression(lowering, target.children[0], true), name)];
  const own = target.type === "navigation_expression" ? lowering.file.variableOf(target)?.declaration : undefined;
  if (own) return [member(lowering.expression(target.children[0]), lowering.keyOf(own))];
  const place = lowering.expression(target);
  const mayBeHidden = target.type === "identifier" && place.kind === "member" && lowering.file.declares(name, target);
  return mayBeHidden ? [place, ...receiversAt(lowering, target).map((each) => member(each, name))] : [place];
}
