/**
 * Lowers a call of a compiler's helper as the syntax that it stands for. Read as functions, the helpers would mix the
 * values of every module that uses them.
 */
import type { TSESTree } from "@typescript-eslint/utils";
import { type Helper, HELPERS } from "../../../catalog/javascript/dependencies.js";
import { constant, global, member, positional, unary, UNDEFINED } from "../../../ir/expressions.js";
import type { Entry, Expression } from "../../../ir/ir.js";
import { type Call, type FunctionNode, isFunction, keyOf, lastName, type Node, unwrap } from "../syntax/nodes.js";
import { lowerFunction } from "./definitions.js";
import { keyExpression, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { assignPattern } from "./patterns.js";

/** None if the call is of no helper, or does not have its usual form. */
export function lowerHelper(lowering: Lowering, call: Call): Expression | undefined {
  const written = unwrap(call.callee);
  if (isFunction(written)) return lowerEnum(lowering, written, call.arguments[0]);
  // `(0, tslib.__awaiter)(...)`, and the numbers that a bundler adds to a name that is taken.
  const callee = written.type === "SequenceExpression" ? (written.expressions.at(-1) as Node) : written;
  const helper = HELPERS.get(lastName(callee)?.replace(/\$?\d+$/, "") ?? "");
  const isPlain = call.arguments.length > 0 && call.arguments.every(({ type }) => type !== "SpreadElement");
  return helper && isPlain ? lowerAs(lowering, helper, call) : undefined;
}

function lowerAs(lowering: Lowering, helper: Helper, { range, arguments: args }: Call): Expression | undefined {
  const { builder } = lowering;
  const value = (index: number): Expression =>
    args[index] ? builder.keep(lowerExpression(lowering, args[index])) : UNDEFINED;
  const assign = (...values: Expression[]): Expression =>
    builder.call(range, member(global("Object"), "assign"), positional(...values));
  const stored = (object: Expression, key: Expression | string, given: Expression): Expression => {
    builder.store(object, key, given);
    return given;
  };
  const [first, second] = args;
  const privateName = second?.type === "Identifier" ? second.name : "";

  switch (helper) {
    case "same":
      return value(0);
    case "assign":
      return assign(...args.map((_, index) => value(index)));
    case "import": {
      const module = value(0);
      const entries = [undefined, constant("default")].map((key) => ({
        key,
        value: key ? unary("default", module) : module,
      }));
      return { kind: "record", entries };
    }
    case "export-all":
      return assign(lowering.read("exports"), value(0));
    case "export":
      if (!second) return assign(lowering.read("exports"), value(0));
      return second.type === "ObjectExpression" ? assign(value(0), gettersOf(lowering, second)) : undefined;
    case "field":
      return stored(value(0), value(1), value(2));
    case "get-private":
      // A method is given beside its name.
      return args.length > 3 ? value(3) : member(value(0), privateName);
    case "private-method":
      return value(2);
    case "set-private":
      return stored(value(0), privateName, value(2));
    case "extend":
      return stored(value(0), "prototype", member(value(1), "prototype"));
    case "class":
      return first && lowerMembers(lowering, value(0), args.slice(1));
    case "async": {
      const body = args.at(-1);
      return body?.type === "FunctionExpression" ? builder.call(range, lowerAsync(lowering, body), []) : undefined;
    }
  }
}

/** `(function (Level) { Level["Info"] = "info"; Level[Level["Warn"] = 1] = "Warn"; })(Level || (Level = {}))` */
function lowerEnum(
  lowering: Lowering,
  { params, body }: FunctionNode,
  argument: Node | undefined,
): Expression | undefined {
  if (argument?.type !== "LogicalExpression" || params.length !== 1 || body.type !== "BlockStatement") return undefined;
  const entries = body.body.filter(({ type }) => type !== "ReturnStatement").map((each) => enumEntryOf(each));
  if (entries.length === 0 || !entries.every((entry) => entry !== undefined)) return undefined;
  const record = lowering.builder.keep({ kind: "record", entries });
  for (let holder = argument.right; holder.type === "AssignmentExpression"; holder = holder.right)
    assignPattern(lowering, holder.left, record);
  return record;
}

function enumEntryOf(node: Node): Entry | undefined {
  if (node.type === "ExpressionStatement") return enumEntryOf(node.expression);
  if (node.type !== "AssignmentExpression" || node.left.type !== "MemberExpression") return undefined;
  const [name, { right }] = [keyOf(node.left), node];
  if (name === undefined) return enumEntryOf(node.left.property);
  const isPlain = right.type === "Literal" && (typeof right.value === "string" || typeof right.value === "number");
  return isPlain ? { key: constant(name), value: constant(right.value) } : undefined;
}

/** `{ name: () => value }` */
function gettersOf(lowering: Lowering, { properties }: TSESTree.ObjectExpression): Expression {
  const entries = properties.flatMap((each): Entry | [] =>
    each.type === "Property" && isFunction(each.value)
      ? { key: keyExpression(lowering, each), value: lowerFunction(lowering, each.value, { isGetter: true }) }
      : [],
  );
  return { kind: "record", entries };
}

/** `[{ key: "name", value: function () {} }]`, for the objects and for the class. */
function lowerMembers(lowering: Lowering, type: Expression, lists: readonly Node[]): Expression {
  for (const descriptor of lists.flatMap((list) => (list.type === "ArrayExpression" ? list.elements : []))) {
    const properties = descriptor?.type === "ObjectExpression" ? descriptor.properties : [];
    const partOf = (name: string): Node | undefined =>
      properties.flatMap((each) => (each.type === "Property" && keyOf(each) === name ? each.value : []))[0];
    const [key, method, getter] = ["key", "value", "get"].map(partOf);
    const body = method ?? getter;
    if (key && body && isFunction(body)) {
      const closure = lowerFunction(lowering, body, { isGetter: !method });
      lowering.builder.store(member(type, "prototype"), lowerExpression(lowering, key), closure, true);
    }
  }
  return type;
}

/** The generator is the body of an async function, whose `this` it has. Each `yield` is an `await`. */
function lowerAsync(lowering: Lowering, body: TSESTree.FunctionExpression): Expression {
  const outer = lowering.yieldsToAwait;
  lowering.yieldsToAwait = true;
  const arrow = { ...body, type: "ArrowFunctionExpression", generator: false, async: true };
  const closure = lowerFunction(lowering, arrow as unknown as TSESTree.ArrowFunctionExpression);
  lowering.yieldsToAwait = outer;
  return closure;
}
