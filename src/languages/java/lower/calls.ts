/** Lowers calls of methods and constructors. */
import { member, positional } from "../../../ir/expressions.js";
import { type Argument, CONSTRUCTOR, type Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { argumentsOf, basesOf, nameOf } from "../syntax.js";
import { lowerLocalClass } from "./classes.js";
import { lowerExpression } from "./expressions.js";
import { isStatic } from "./fields.js";
import { lowerIdiom } from "./idioms.js";
import type { Lowering } from "./lowering.js";
import { hiddenOwnersAt, lowerType } from "./names.js";

export function lowerArguments(lowering: Lowering, call: Node): Argument[] {
  return positional(...argumentsOf(call).map((argument) => lowerExpression(lowering, argument)));
}

export function lowerInvocation(lowering: Lowering, call: Node): Expression {
  return (
    lowerIdiom(lowering, call) ??
    callMethod(lowering, call, call.get("object"), nameOf(call), () => lowerArguments(lowering, call))
  );
}

/** The arguments are lowered after the object. */
export function callMethod(
  lowering: Lowering,
  node: Node,
  object: Node | undefined,
  name: string,
  args: () => Argument[],
): Expression {
  const { builder, file } = lowering;
  if (!object) return builder.call(node.range, calleeOf(lowering, node, name), args());
  if (node.ofType("super").length === 0)
    return builder.call(node.range, member(lowerExpression(lowering, object, true), name), args());
  const { node: body } = file.scopes.of(node).owner;
  const base = object.type === "super" ? baseOf(lowering, body) : lowerType(lowering, object);
  return builder.call(node.range, member(base, name), args(), { receiver: lowering.thisOf(body) });
}

/** For a call with no object. */
function calleeOf(lowering: Lowering, call: Node, name: string): Expression {
  const { scopes, imports } = lowering.file;
  const holder = scopes.find("methods", name, call);
  if (holder) {
    const isOnClass = holder.methods.get(name)?.every(isStatic);
    return member(isOnClass ? lowering.classOf(holder.node) : lowering.thisOf(holder.node), name);
  }
  const named = imports.named(name);
  return named ? lowering.imported(named) : member(hiddenOwnersAt(lowering, call), name);
}

export function lowerCreation(lowering: Lowering, node: Node): Expression {
  const [body] = node.ofType("class_body");
  // `outer.new Inner()`
  const outer = node.children.find(
    (child) => child.field === null && child !== body && !child.type.endsWith("annotation"),
  );
  const inner = outer && member(lowerExpression(lowering, outer), nameOf(node));
  const args = lowerArguments(lowering, node);
  const type = body ? lowerLocalClass(lowering, body) : (inner ?? lowerType(lowering, node.get("type")));
  return lowering.builder.call(node.range, type, args, { form: "new" });
}

/** `this(...)` or `super(...)` */
export function lowerDelegation(lowering: Lowering, call: Node): void {
  const { node: body } = lowering.file.scopes.of(call).owner;
  const args = lowerArguments(lowering, call);
  if (call.get("constructor")?.type === "super") return callBaseConstructor(lowering, body, call, args);
  lowering.callOwnConstructor(call.range, body, args);
}

export function callBaseConstructor(lowering: Lowering, body: Node, call: Node | undefined, args: Argument[]): void {
  if (body.parent?.get("superclass"))
    lowering.builder.call(call?.range, member(baseOf(lowering, body), CONSTRUCTOR), args, {
      receiver: lowering.thisOf(body),
    });
}

function baseOf(lowering: Lowering, { parent }: Node): Expression {
  if (parent?.type === "enum_constant") return lowering.classOf(lowering.file.scopes.of(parent).node);
  return lowerType(lowering, parent && basesOf(parent)[0]);
}
