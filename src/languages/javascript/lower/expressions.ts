/** Lowers expressions. What they call becomes instructions, and the rest an expression. */
import type { TSESTree } from "@typescript-eslint/utils";
import { STDOUT_METHODS } from "../../../catalog/javascript/console.js";
import { TRACED } from "../../../catalog/javascript/globals.js";
import type { Condition, Part } from "../../../ir/builder.js";
import {
  binary,
  concat,
  constant,
  DATA,
  either,
  global,
  member,
  ordered,
  positional,
  typed,
  unary,
  UNDEFINED,
  UNKNOWN,
  word,
} from "../../../ir/expressions.js";
import { type Argument, CONSTRUCTOR, type Entry, type Expression, SETTER_PREFIX } from "../../../ir/ir.js";
import { type Call, keyOf, lastName, type Node, stringOf, unwrap } from "../syntax/nodes.js";
import { forEachChild } from "../tree.js";
import { lowerClass, lowerFunction, typeOf } from "./definitions.js";
import { lowerHelper } from "./helpers.js";
import type { Lowering } from "./lowering.js";
import { assignPattern } from "./patterns.js";

const IS_MAIN: Expression = { kind: "module", part: "is-main" };
const SHORT_CIRCUITS = { "&&": "and", "||": "or", "??": "absent" } as const;

/** For its effects alone. */
export function evaluate(lowering: Lowering, node: Node): void {
  const value = lowerExpression(lowering, node);
  if (node.type !== "AssignmentExpression") lowering.builder.keep(value);
}

/** `name` is what the value is given to. An `isReceiver` is only looked into, so a stream there is handed to nobody. */
export function lowerExpression(lowering: Lowering, node: Node, name?: string, isReceiver = false): Expression {
  const { builder } = lowering;
  switch (node.type) {
    case "Identifier":
      return !isReceiver && TRACED.globals.test(node.name)
        ? builder.mention(node.range, lowering.read(node.name))
        : lowering.read(node.name);
    case "Literal": {
      const value = "regex" in node || "bigint" in node ? UNKNOWN : constant(node.value);
      return node.value === TRACED.word ? builder.mention(node.range, value) : value;
    }
    case "MemberExpression":
      return lowerMember(lowering, node, isReceiver);
    case "CallExpression":
    case "NewExpression":
      return lowerCall(lowering, node, false);
    case "AwaitExpression": {
      const argument = unwrap(node.argument);
      const value =
        argument.type === "CallExpression" ? lowerCall(lowering, argument, true) : lowerExpression(lowering, argument);
      if (builder.isTopLevel) builder.emit({ kind: "await" });
      return value;
    }
    case "ThisExpression":
      return lowering.read("this");
    case "Super":
      return lowering.read("super");
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return node.id ? namedFunction(lowering, node, node.id.name) : lowerFunction(lowering, node, { name });
    case "ClassExpression":
      return lowerClass(lowering, node, name);
    case "ObjectExpression":
      return lowerRecord(lowering, node);
    case "ArrayExpression":
      return { kind: "list", items: argumentsOf(lowering, node.elements) };
    case "TemplateLiteral":
      return lowerTemplate(lowering, node);
    case "BinaryExpression":
      return lowerBinary(lowering, node);
    case "LogicalExpression":
      return builder.shortCircuit(
        SHORT_CIRCUITS[node.operator],
        lowerExpression(lowering, node.left),
        node.left.range[1],
        partOf(lowering, node.right, name),
      );
    case "ConditionalExpression":
      return builder.choose(
        conditionOf(lowering, node.test),
        node.test.range[1],
        partOf(lowering, node.consequent, name),
        partOf(lowering, node.alternate, name),
      );
    case "UnaryExpression":
      return lowerUnary(lowering, node);
    case "AssignmentExpression":
      return lowerAssignment(lowering, node);
    case "UpdateExpression":
      assignPattern(lowering, node.argument, DATA);
      return UNKNOWN;
    case "TSAsExpression":
      return typed(lowerExpression(lowering, node.expression, name, isReceiver), typeOf(lowering, node));
    case "ChainExpression":
    case "TSInstantiationExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return lowerExpression(lowering, node.expression, name, isReceiver);
    case "SequenceExpression":
      for (const each of node.expressions.slice(0, -1)) evaluate(lowering, each);
      return lowerExpression(lowering, node.expressions.at(-1) as Node, name, isReceiver);
    case "ImportExpression":
      return lowerLoad(lowering, node, node.source);
    case "TaggedTemplateExpression":
      return builder.call(node.range, lowerExpression(lowering, node.tag), [
        { value: UNKNOWN },
        ...argumentsOf(lowering, node.quasi.expressions),
      ]);
    case "YieldExpression": {
      const value = node.argument ? lowerExpression(lowering, node.argument) : UNDEFINED;
      if (lowering.yieldsToAwait) return value;
      builder.emit({ kind: "yield", value: node.delegate ? unary("element", value) : value });
      return UNKNOWN;
    }
    case "JSXIdentifier":
      return builder.lookUp(node.name) ? lowering.read(node.name) : UNKNOWN;
    default:
      return lowerOpaque(lowering, node);
  }
}

/** JSX, and whatever else there may be, hands its parts to code out of sight. */
function lowerOpaque(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const parts: Expression[] = [];
  forEachChild(node, (child) => parts.push(lowerExpression(lowering, child)));
  const given = parts.filter(({ kind }) => kind !== "unknown" && kind !== "global");
  if (given.length === 0) return UNKNOWN;
  // Loading a module renders nothing: an element made there only holds its components, until it is handed on.
  return builder.isTopLevel && node.type.startsWith("JSX")
    ? { kind: "list", items: given.flatMap((value) => (value.kind === "list" ? value.items : { value })) }
    : builder.call(undefined, UNKNOWN, positional(...given));
}

function lowerTemplate(lowering: Lowering, { quasis, expressions }: TSESTree.TemplateLiteral): Expression {
  const pieces: Expression[] = [];
  for (const [index, { value, tail }] of quasis.entries()) {
    if (value.cooked || (index === 0 && tail)) pieces.push(constant(value.cooked));
    if (!tail) pieces.push(lowerExpression(lowering, expressions[index] as Node));
  }
  return concat(pieces);
}

/** Kept out of its hot caller, where the closure would cost every call an allocation. */
function lowerRecord(lowering: Lowering, { properties }: TSESTree.ObjectExpression): Expression {
  return { kind: "record", entries: properties.map((property) => entryOf(lowering, property)) };
}

export function conditionOf(lowering: Lowering, test: Node): Condition {
  const node = unwrap(test);
  if (node.type === "UnaryExpression" && node.operator === "!") return { not: conditionOf(lowering, node.argument) };
  if (node.type !== "LogicalExpression" || node.operator === "??")
    return () => lowerExpression(lowering, node, undefined, true);
  const operands = [conditionOf(lowering, node.left), conditionOf(lowering, node.right)];
  return node.operator === "&&" ? { all: operands } : { any: operands };
}

export function keyExpression(lowering: Lowering, node: Parameters<typeof keyOf>[0]): Expression {
  const key = "key" in node ? node.key : node.property;
  const name = keyOf(node) ?? wellKnownSymbol(key);
  return name === undefined ? lowerExpression(lowering, key) : word(name);
}

/** `[Symbol.iterator]` names the member `Symbol.iterator`. */
function wellKnownSymbol(key: Node): string | undefined {
  const isSymbol = key.type === "MemberExpression" && key.object.type === "Identifier" && key.object.name === "Symbol";
  return isSymbol ? `Symbol.${keyOf(key)}` : undefined;
}

function partOf(lowering: Lowering, node: Node, name: string | undefined): Part<Expression> {
  return { range: node.range, lower: () => lowerExpression(lowering, node, name) };
}

function namedFunction(
  lowering: Lowering,
  node: TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression,
  name: string,
): Expression {
  const { builder } = lowering;
  return builder.inScope(() => {
    const variable = builder.declare(name);
    builder.assign(variable, lowerFunction(lowering, node));
    return variable;
  });
}

function lowerMember(lowering: Lowering, node: TSESTree.MemberExpression, isReceiver: boolean): Expression {
  const name = keyOf(node);
  if (node.object.type === "MetaProperty")
    return name === "main"
      ? IS_MAIN
      : /^dir(?:name)?$/.test(name ?? "")
        ? lowering.folder
        : /^(?:url|filename|path)$/.test(name ?? "")
          ? lowering.path
          : UNKNOWN;
  if (name === "parent" && lastName(node.object) === "module") return unary("not", IS_MAIN);

  const object = lowerExpression(lowering, node.object, undefined, name !== "bind");
  if (name === undefined) return { kind: "index", object, key: lowerExpression(lowering, node.property) };
  if (node.computed && node.property.type === "Literal") return { kind: "index", object, key: word(name) };
  const owner = isReceiver ? undefined : lastName(node.object);
  const isTraced = owner !== undefined && TRACED.members.test(`${owner}.${name}`);
  return isTraced ? lowering.builder.mention(node.range, member(object, name)) : member(object, name);
}

function lowerCall(lowering: Lowering, node: Call, isAwaited: boolean): Expression {
  const { builder } = lowering;
  const callee = unwrap(node.callee);
  const [first] = node.arguments;
  if (callee.type === "Identifier" && callee.name === "require" && first) return lowerLoad(lowering, node, first);

  const helped = lowering.isInstalled ? lowerHelper(lowering, node) : undefined;
  if (helped) return helped;

  const isInherited = callee.type === "Super" || (callee.type === "MemberExpression" && callee.object.type === "Super");
  const written = lowerExpression(lowering, callee, undefined, true);
  // `object["name"]()` is a call of a method, like `object.name()`.
  const method =
    written.kind === "index" && written.key.kind === "constant" && !/^\d+$/.test(String(written.key.value))
      ? member(written.object, String(written.key.value))
      : written;
  const args = argumentsOf(lowering, node.arguments);
  const target =
    callee.type === "Super" ? member(written, CONSTRUCTOR) : lowering.isInstalled ? method : asFixed(method);
  const result = builder.call(node.range, target, args, {
    receiver: isInherited ? lowering.read("this") : undefined,
    form: node.type === "NewExpression" ? "new" : "plain",
    isAwaited,
  });
  return method.kind === "member" && method.name === "next" && !first ? asStep(lowering, result) : result;
}

/** The analysis takes `next` to give an element, but an iterator's gives `{ value, done }`. */
function asStep({ builder }: Lowering, element: Expression): Expression {
  const entries = Object.entries({ value: element, done: DATA }).map(([key, value]) => ({ key: constant(key), value }));
  return builder.keep(either([element, { kind: "record", entries }]));
}

/** A direct print is for the rules to find. Lowering it as its fix would spell it lets an analysis outlive that fix. */
function asFixed(callee: Expression): Expression {
  if (callee.kind !== "member") return callee;
  const { object, name } = callee;
  if (isGlobal(object, "console") && STDOUT_METHODS.get(name)?.moves === "error") return member(object, "error");
  const isStdout = object.kind === "member" && object.name === "stdout" && isGlobal(object.object, "process");
  return isStdout && name === "write" ? member(member(object.object, "stderr"), name) : callee;
}

function isGlobal(expression: Expression, name: string): boolean {
  return expression.kind === "global" && expression.name === name;
}

function lowerLoad(lowering: Lowering, node: Node, source: Node): Expression {
  const { builder } = lowering;
  const specifier = stringOf(source);
  if (specifier === undefined)
    return builder.call(node.range, global("require"), positional(lowerExpression(lowering, source)));
  builder.locate(node.range);
  return builder.loaded(specifier);
}

/** A hole in an array is `null`. */
function argumentsOf(lowering: Lowering, nodes: readonly (Node | null)[]): Argument[] {
  return nodes.map((node) =>
    node?.type === "SpreadElement"
      ? { value: lowerExpression(lowering, node.argument), spread: "positional" }
      : { value: node ? lowerExpression(lowering, node) : UNDEFINED },
  );
}

function entryOf(lowering: Lowering, property: TSESTree.ObjectLiteralElement): Entry {
  if (property.type === "SpreadElement") return { key: undefined, value: lowerExpression(lowering, property.argument) };
  const { kind, value, range } = property;
  const name = keyOf(property);
  const key = kind === "set" ? word(SETTER_PREFIX + name) : keyExpression(lowering, property);
  const lower = (): Expression =>
    kind === "get" && value.type === "FunctionExpression"
      ? lowerFunction(lowering, value, { name, isGetter: true })
      : lowerExpression(lowering, value, name);
  return { key, value: lowering.builder.definition(range[0], lower) };
}

function lowerBinary(lowering: Lowering, { operator, left, right }: TSESTree.BinaryExpression): Expression {
  const isEquality = /^[!=]==?$/.test(operator);
  const asked = (test: Expression): Expression => (operator.startsWith("!") ? unary("not", test) : test);
  const names = isEquality ? [lastName(left), lastName(right)] : [];
  if (names.includes("module") && names.includes("main")) return asked(IS_MAIN);

  const [first, second] = [left, right].map((side) =>
    side.type === "PrivateIdentifier" ? UNKNOWN : lowerExpression(lowering, side, undefined, true),
  ) as [Expression, Expression];
  if (!isEquality)
    return (
      ordered(operator, first, second) ??
      binary(operator === "+" ? "concat" : operator === "instanceof" ? "is-a" : "other", first, second)
    );
  const isNull = second.kind === "constant" && second.value == null;
  if (isNull && operator.length === 2) return asked(unary("is-absent", first));
  return asked(isNull && second.value === undefined ? unary("is-undefined", first) : binary("equals", first, second));
}

function lowerUnary(lowering: Lowering, { operator, argument }: TSESTree.UnaryExpression): Expression {
  if (operator === "delete" && unwrap(argument).type === "MemberExpression") {
    assignPattern(lowering, argument, UNDEFINED);
    return UNKNOWN;
  }
  const operand = lowerExpression(lowering, argument, undefined, true);
  if (operator === "!" || operator === "typeof") return unary(operator === "!" ? "not" : "typeof", operand);
  return operator === "void" ? UNDEFINED : binary("other", operand, UNDEFINED);
}

function lowerAssignment(lowering: Lowering, { operator, left, right }: TSESTree.AssignmentExpression): Expression {
  const { builder } = lowering;
  const assign = (): Expression => {
    const given = lowerExpression(lowering, right, lastName(left));
    // A redirect is told from a copy of another method by the expression that is assigned.
    const value = given.kind === "member" || given.kind === "index" ? given : builder.keep(given);
    assignPattern(lowering, left, operator === "=" || operator.length > 2 ? value : binary("other", value, UNDEFINED));
    return value;
  };
  const short = operator.slice(0, -1);
  if (short !== "&&" && short !== "||" && short !== "??") return assign();
  return builder.shortCircuit(SHORT_CIRCUITS[short], lowerExpression(lowering, left, undefined, true), left.range[1], {
    range: right.range,
    lower: assign,
  });
}
