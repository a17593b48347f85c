/** Lowers calls, and the making of objects. */
import * as loggers from "../../../catalog/csharp/loggers.js";
import * as runtime from "../../../catalog/csharp/runtime.js";
import * as ir from "../../../ir/expressions.js";
import type { Argument, Expression, Member } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { isConsole, payloadOfPrint, type Print, printOf } from "../console.js";
import { separateFactoryOf } from "../factories.js";
import { EXTENSION } from "../specifiers.js";
import {
  ACCESS,
  argumentsOf,
  nameOf,
  receiverOf,
  simpleNameOf,
  targetTypeOf,
  typeArgumentsOf,
  valueOf,
} from "../syntax.js";
import { assignTo, setMember } from "./assignments.js";
import type { Lowering } from "./lowering.js";
import { lowerType, placeOf, typeParameterOf, undeclared, withType } from "./names.js";
import { keyOf } from "./types.js";

const CONSOLE = ir.global("Console");

export function lowerArguments(lowering: Lowering, call: Node | undefined): Argument[] {
  return argumentsOf(call).map((argument) => {
    const value = valueOf(argument);
    const name = argument.get("name")?.text;
    if (argument.tokens.includes("ref") && nameOf(call) !== "Read") return { name, value: lend(lowering, value) };
    if (!argument.tokens.includes("out")) return { name, value: lowering.valueIn(argument, value) };
    assignTo(lowering, value, ir.UNKNOWN);
    return { name, value: ir.UNKNOWN };
  });
}

/** What is passed by reference may be anything afterwards. */
function lend(lowering: Lowering, place: Node | undefined): Expression {
  const before = lowering.builder.temporary();
  lowering.builder.assign(before, lowering.expression(place));
  if (place?.type === "identifier") assignTo(lowering, place, ir.either([before, ir.DATA]));
  return before;
}

export function lowerInvocation(lowering: Lowering, call: Node): Expression {
  const { builder } = lowering;
  const method = call.get("function") ?? call;
  const print = printOf(method);
  if (print?.console) return lowerPrint(lowering, method, print, () => lowerArguments(lowering, call));
  const idiom = lowerIdiom(lowering, call);
  if (idiom) return idiom;

  const name = nameOf(call);
  const callee = calleeOf(lowering, method, print);
  const [type] = typeArgumentsOf(call);
  const isInert = runtime.INERT_GENERIC.test(name) || runtime.TYPED_RESULT.test(name);
  const args = [...lowerArguments(lowering, call), ...(isInert ? [] : classesOf(lowering, call))];
  if (name === "CreateInstance" && type) return make(lowering, call, lowerType(lowering, type), []);
  if (loggers.SETS_SWITCH.test(name) && separateFactoryOf(call)) return ir.UNKNOWN;
  lowerImplied(lowering, call);
  const result = builder.call(call.range, callee, args, {
    receiver: method.tokens[0] === "base" ? lowering.self : undefined,
    isAwaited: call.parent?.type === "await_expression" || runtime.SAME_METHOD.test(nameOf(call.parent)),
  });
  if (name === "GetServices" && type) return ir.list([withType(lowering, ir.UNKNOWN, type)]);
  return runtime.TYPED_RESULT.test(name) ? withType(lowering, result, type) : result;
}

/** Type arguments are arguments too, so that a container can be given a class, or asked for one. */
function classesOf(lowering: Lowering, node: Node): Argument[] {
  return typeArgumentsOf(node).map((type, index) => ({
    name: typeParameterOf(String(index)),
    value: lowerType(lowering, type),
  }));
}

/** What a call means beyond its own effect. */
function lowerImplied(lowering: Lowering, call: Node): void {
  const { builder } = lowering;
  const name = nameOf(call);
  if (loggers.LOG_CALL.test(name)) builder.call(undefined, ir.member(ir.global(loggers.LOGGER), "log"), []);
  const ownText = `${simpleNameOf(call)?.text}${call.get("arguments")?.text}`;
  if (loggers.SILENCING_FILTER.test(ownText) && !separateFactoryOf(call))
    builder.call(call.range, ir.global(loggers.COVERS_ALL), []);
  if (runtime.ASKS_FOR_TOOLS.test(ownText)) builder.call(call.range, ir.global(runtime.ALL_TOOLS), []);
  if (!runtime.ASKS_FOR_HEIRS.test(name)) return;

  // A program that asks which types implement one goes on to make them.
  const asked = [receiverOf(call), valueOf(argumentsOf(call)[0])].find((each) => each?.type === "typeof_expression");
  const base = lowerType(lowering, asked?.children[0] ?? typeArgumentsOf(call)[0]);
  const heirs = builder.call(call.range, ir.global(runtime.SUBCLASSES), ir.positional(base));
  builder.call(call.range, ir.global(runtime.MAKE), ir.positional(heirs));
}

function calleeOf(lowering: Lowering, method: Node, print: Print | undefined): Expression {
  const name = nameOf(method);
  if (method.tokens[0] === "base") return ir.member(lowering.base, keyOf(name));
  const isBare = method.type === "identifier" || method.type === "generic_name";
  if (!isBare && (!ACCESS.test(method.type) || name === "")) return lowering.expression(method);
  const place = placeOf(lowering, method);
  if (place.kind !== "member" || (isBare && lowering.holderOf(name))) return place;
  if (!isBare) return { ...place, extendedBy: EXTENSION + name };
  // A `global using static System.Console` may stand in any file.
  const isPrint = print && (!lowering.owner?.isOpen || lowering.staticUsings.some(isConsole));
  return undeclared(lowering, place, isPrint ? ir.member(CONSOLE, place.name) : place);
}

/** A print to either stream is lowered alike, so that the analysis outlives its fix. Only one to stdout is asked about. */
export function lowerPrint(lowering: Lowering, method: Node, { console }: Print, args: () => Argument[]): Expression {
  const callee = ir.member(lowering.operand(console), keyOf(nameOf(method)));
  const given = args();
  const isText = payloadOfPrint(method) === "text";
  return lowering.builder.call(method.range, callee, isText ? [{ value: ir.TEXT }, ...given.slice(1)] : given);
}

/** Calls that other languages write as operators. None for any other. */
function lowerIdiom(lowering: Lowering, call: Node): Expression | undefined {
  const { builder } = lowering;
  const [name, receiver] = [nameOf(call), receiverOf(call)];
  const given = argumentsOf(call).map(valueOf);
  const [first, second] = given;
  if (name === "nameof" && !receiver) return ir.constant(nameOf(first));
  if (!receiver) return undefined;
  const isOnString = /^string$/i.test(receiver.text);

  if (runtime.SAME_METHOD.test(name) && (given.length === 0 || name === "ConfigureAwait"))
    return lowering.expression(receiver);
  if (isOnString && name.startsWith("IsNullOr")) return ir.unary("not", lowering.operand(first));
  if (name === "ReadLine" && isConsole(receiver)) {
    const stdin = builder.mention(receiver.range, ir.member(CONSOLE, "in"));
    return builder.call(call.range, ir.member(stdin, "readLine"), []);
  }
  if (name === "Equals" && (isOnString || call.text.includes("StringComparison"))) {
    const side = (node: Node | undefined): Expression =>
      given.at(-1)?.text.endsWith("IgnoreCase") && !/^"[^A-Z]*"$/.test(node?.text ?? "")
        ? builder.call(undefined, ir.member(lowering.operand(node), "toLowerCase"), [])
        : lowering.operand(node);
    return isOnString
      ? ir.binary("equals", side(first), side(second))
      : ir.binary("equals", side(receiver), side(first));
  }
  if (name === "TryGetValue" && second) {
    assignTo(lowering, second, { kind: "index", object: lowering.operand(receiver), key: lowering.operand(first) });
    return ir.DATA;
  }
  if (name === "ToDictionary" && first?.type === "lambda_expression") {
    const source = builder.keep(lowering.expression(receiver));
    const select = (lambda: Node): Expression =>
      builder.call(lambda.range, ir.member(source, "map"), ir.positional(lowering.expression(lambda)));
    const [keys, values] = [select(first), second?.type === "lambda_expression" ? select(second) : source];
    return { kind: "dictionary", entries: [{ key: ir.unary("element", keys), value: ir.unary("element", values) }] };
  }
  return undefined;
}

function make({ builder }: Lowering, node: Node, type: Expression, args: Argument[]): Expression {
  return builder.call(node.range, type, args, { form: "new" });
}

/** `declared` is the type of the place that a `new()` is assigned to. */
export function lowerCreation(lowering: Lowering, node: Node, declared?: Node): Expression {
  const written = node.get("type") ?? declared ?? targetTypeOf(node);
  const type = /^(?:Value)?Task$/.test(nameOf(written)) ? typeArgumentsOf(written)[0] : written;
  const classes = type && nameOf(type) === runtime.APP_WITH_COMMAND ? classesOf(lowering, type) : [];
  const made = make(lowering, node, lowerType(lowering, type), [...lowerArguments(lowering, node), ...classes]);
  const [initialiser] = node.ofType("initializer_expression");
  if (initialiser) initialise(lowering, made, initialiser);
  return made;
}

/** `{ Name = value, [key] = value, element, { key, value } }` */
function initialise(lowering: Lowering, object: Expression, initialiser: Node): void {
  const { builder } = lowering;
  for (const entry of initialiser.children) {
    const [left, right] = [entry.get("left"), entry.get("right")];
    if (entry.type === "initializer_expression") {
      const [key = ir.UNKNOWN, value = ir.UNKNOWN] = entry.children.map((each) => lowering.expression(each));
      builder.store(object, key, value);
    } else if (entry.type !== "assignment_expression" || !left) {
      builder.call(entry.range, ir.member(object, "add"), ir.positional(lowering.expression(entry)));
    } else if (left.type === "element_binding_expression") {
      builder.store(object, lowering.operand(valueOf(left.children[0])), lowering.valueIn(entry, right));
    } else {
      const place = ir.member(object, keyOf(nameOf(left))) as Member;
      if (right?.type === "initializer_expression") initialise(lowering, builder.keep(place), right);
      else setMember(lowering, entry, place, lowering.valueIn(entry, right));
    }
  }
}
