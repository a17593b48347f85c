/** Calls of libraries that other languages write as operators or literals, or that stand for a call of Java's. */
import { ROOT_COMMAND } from "../../../catalog/jvm/kotlin.js";
import { RUN_APPLICATION } from "../../../catalog/jvm/spring.js";
import { CONVERSION, ELEMENT_AT, LIST_MAKER, MAP_MAKER, THROWING } from "../../../catalog/kotlin/library.js";
import * as runtime from "../../../catalog/kotlin/runtime.js";
import { binary, constant, either, global, member, positional, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Entry, Expression } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import { qualified } from "../../jvm/imports.js";
import { type Invocation, invocationOf, nameOf } from "../syntax.js";
import { lowerArguments } from "./calls.js";
import { RECEIVER } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { lowerType, meaningOf } from "./names.js";

/** For a call with no receiver. None if it is no idiom. */
export function functionIdiom(
  lowering: Lowering,
  { node, name, args, lambda, typeArgument }: Invocation,
): Expression | undefined {
  const { builder, outline } = lowering;
  if (outline.hasMember("function", name) || meaningOf(lowering, name, node, ["property", "type", "file"]))
    return undefined;
  if (LIST_MAKER.test(name)) return { kind: "list", items: lowerArguments(lowering, node) };
  if (MAP_MAKER.test(name))
    return { kind: "dictionary", entries: args.map(({ value }) => entryIn(lowering.expression(value))) };
  if (entryOf(runtime.FUNCTIONAL_INTERFACES, name) && lambda) return lowering.expression(lambda);
  if (name === RUN_APPLICATION) {
    const spring = lowering.imported(qualified("org.springframework.boot.SpringApplication"));
    const given = [{ value: lowerType(lowering, node, typeArgument) }, ...lowerArguments(lowering, node)];
    return builder.call(node.range, member(spring, "run"), given);
  }
  if (!THROWING.test(name)) return undefined;
  lowering.throw(args[0]?.value);
  return UNKNOWN;
}

function entryIn(pair: Expression): Entry {
  const [key, value] = pair.kind === "list" ? pair.items : [];
  return { key: key?.value ?? UNKNOWN, value: value?.value ?? unary("element", pair) };
}

/** For a call on an object. None if it is no idiom. */
export function methodIdiom(lowering: Lowering, call: Invocation, object: Expression): Expression | undefined {
  const { builder, file, outline } = lowering;
  const { node, name, receiver, args, lambda } = call;
  const first = args[0]?.value;
  const lowerCased = (value: Expression): Expression => builder.call(undefined, member(value, "toLowerCase"), []);
  if (file.usesClikt || name === "subcommands") {
    const command = commandIdiom(lowering, call, object);
    if (command) return command;
  }
  // The thread is only a wrapper: its task runs at shutdown.
  const task = name === "addShutdownHook" && first && /^[tT]hread$/.test(nameOf(first)) && taskOf(first);
  if (task) return builder.call(node.range, member(object, name), positional(lowering.expression(task)));
  if (name === "console" && receiver?.text === "System") return member(object, name);
  if (name === "equals" && first)
    return args.length > 1
      ? binary("equals", lowerCased(object), lowerCased(lowering.expression(first)))
      : binary("equals", object, lowering.expression(first));
  if (
    name === "invoke" &&
    receiver &&
    /^[^(]*\.\(/.test(file.variableOf(receiver)?.type?.text.replace(/^\(/, "") ?? "")
  ) {
    const [self, ...rest] = lowerArguments(lowering, node);
    return builder.call(node.range, object, [...rest, { name: RECEIVER, value: self?.value ?? UNKNOWN }]);
  }
  if (outline.hasMember("function", name)) return undefined;
  if (name === "associate" && lambda) {
    const pairs = builder.call(node.range, member(object, "map"), lowerArguments(lowering, node));
    return builder.call(undefined, lowering.imported(qualified("java.util.HashMap")), positional(pairs));
  }
  // A `Result` is the value that it holds.
  if (name === "fold" && args.length === 2 && args.every(({ value }) => value.type === "lambda_literal")) {
    const held = builder.keep(object);
    const outcomes = lowerArguments(lowering, node).map(({ value }) => value);
    return builder.call(node.range, either(outcomes), positional(either([held, UNKNOWN])));
  }
  if (lambda) return undefined;
  if (!first && (CONVERSION.test(name) || runtime.WRAPPING_METHOD.test(name))) return object;
  if (name === "toBoolean") return binary("equals", lowerCased(object), constant("true"));
  if (name === "getOrDefault" && args.length === 1) return either([object, lowering.expression(first)]);
  if (!ELEMENT_AT.test(name)) return undefined;
  const element: Expression = { kind: "index", object, key: first ? lowering.expression(first) : constant(0) };
  return name.endsWith("OrNull") ? either([element, constant(null)]) : element;
}

function taskOf(thread: Node): Node | undefined {
  const { lambda, args } = invocationOf(thread);
  return thread.type === "call_expression" ? (lambda ?? args[0]?.value) : undefined;
}

/** clikt runs the root's `run` whichever subcommand is chosen. */
function commandIdiom(lowering: Lowering, { node, name }: Invocation, object: Expression): Expression | undefined {
  const { builder } = lowering;
  const isSetter = runtime.COMMAND_SETTER.test(name);
  if (!isSetter && !runtime.DISPATCHING_METHOD.test(name)) return undefined;
  const command = builder.keep(object);
  const result = builder.call(node.range, member(command, name), lowerArguments(lowering, node));
  if (!isSetter) builder.call(node.range, global(ROOT_COMMAND), positional(member(command, "run")));
  return isSetter ? command : result;
}

/** `readLine()` and its kin read `System.in`. None for any other name. */
export function readLine(lowering: Lowering, at: Node, name: string): Expression | undefined {
  if (!runtime.READ_LINE.test(name)) return undefined;
  return lowering.builder.call(at.range, member(lowering.stream(at.range, "System.in", true), "readLine"), []);
}
