/** Lowers calls and references to functions. Only the outline tells an extension from a method. */
import { METHODS } from "../../../catalog/kotlin/library.js";
import { ECHO, PRINT, TYPED_RESULT } from "../../../catalog/kotlin/runtime.js";
import type { Condition } from "../../../ir/builder.js";
import { binary, constant, either, member, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Argument, Expression, Parameter } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import { REST, spread, TYPES } from "../../jvm/lowering.js";
import * as syntax from "../syntax.js";
import { type Invocation, nameOf } from "../syntax.js";
import { accessing, lowerExpression, qualifiedName } from "./expressions.js";
import { emit, RECEIVER } from "./functions.js";
import { functionIdiom, methodIdiom, readLine } from "./idioms.js";
import { lowerInline } from "./inline.js";
import type { Lowering } from "./lowering.js";
import {
  hiddenOwnersAt,
  lowerType,
  type Meaning,
  meaningOf,
  receiversAt,
  thisAt,
  undeclared,
  withType,
} from "./names.js";

export function lowerArguments(lowering: Lowering, call: Node): Argument[] {
  return syntax.argumentsOf(call).map(({ name, value }) => ({
    name,
    value: lowering.expression(value),
    spread: value.type === "spread_expression" || value.parent?.tokens.includes("*") ? "positional" : undefined,
  }));
}

export function lowerCall(lowering: Lowering, node: Node): Expression {
  const call = syntax.invocationOf(node);
  const result = lowerInvocation(lowering, call);
  return TYPED_RESULT.test(call.name) ? withType(lowering, result, node, call.typeArgument) : result;
}

function lowerInvocation(lowering: Lowering, call: Invocation): Expression {
  const { builder, file } = lowering;
  const { node, callee, name, receiver } = call;
  const args = (): Argument[] => lowerArguments(lowering, node);
  const isStandard = (): boolean => !meaningOf(lowering, name, node, ["function", "extension"]);
  if (name === "") return builder.call(node.range, lowering.expression(callee), args());
  if (!receiver || /^kotlin(?:x\.coroutines|\.\w+)?$/.test(receiver.text))
    return (
      (isStandard() ? (lowerInline(lowering, call, undefined) ?? functionIdiom(lowering, call)) : undefined) ??
      callNamed(lowering, node, name, args(), receiver !== undefined)
    );
  if (receiver.type === "super_expression") {
    const [owner = node] = file.ownersOf(node);
    const base = either(syntax.basesOf(owner).map((each) => lowerType(lowering, syntax.typeOfBase(each))));
    return builder.call(node.range, member(base, name), args(), { receiver: lowering.thisOf(owner) });
  }
  const whole = qualifiedName(lowering, callee);
  if (whole && !qualifiedName(lowering, receiver)) return builder.call(node.range, whole, args());
  return accessing(lowering, callee, (object) => {
    const isOpen = !meaningOf(lowering, name, node, ["extension"]);
    const special = isOpen ? (lowerInline(lowering, call, object) ?? methodIdiom(lowering, call, object)) : undefined;
    return special ?? callOn(lowering, node, object, name, args());
  });
}

/** `object.name(args)` */
export function callOn(lowering: Lowering, at: Node, object: Expression, name: string, args: Argument[]): Expression {
  const { builder, outline } = lowering;
  const held = meaningOf(lowering, name, at, ["property"]);
  if (held && takesReceiver(lowering, held))
    return builder.call(at.range, held.value, [...args, { name: RECEIVER, value: object }]);
  const isMethod = outline.hasMember("function", name);
  const extension = extensionOf(lowering, name, at);
  if (!extension)
    return builder.call(at.range, member(object, isMethod ? name : (entryOf(METHODS, name) ?? name)), args);

  // Where a class has a method of that name too, the receiver's type chooses, as it does among overloads.
  const method = (): Expression =>
    lambda(lowering, at, [{ name: "first", kind: "plain" }, REST], ([first = UNKNOWN, rest]) =>
      builder.call(at.range, member(first, name), spread(rest), { form: "optional" }),
    );
  return builder.call(at.range, isMethod ? either([extension, method()]) : extension, [{ value: object }, ...args]);
}

/** It may be a member of an object in sight, or be imported from one. */
function extensionOf(lowering: Lowering, name: string, at: Node): Expression | undefined {
  const { file, outline } = lowering;
  const declared = meaningOf(lowering, name, at, ["extension"])?.value;
  if (declared || !outline.hasMember("extension", name)) return declared;
  const isInSight =
    file.imports.named(name)?.path.length ??
    (!outline.hasMember("function", name) && hiddenOwnersAt(lowering, at).length);
  return isInSight ? undeclared(lowering, name, at, "extension") : undefined;
}

/** `name(args)`. One that `isStandard` is spelt with its package. */
function callNamed(lowering: Lowering, at: Node, name: string, args: Argument[], isStandard = false): Expression {
  const { builder, file, outline } = lowering;
  if (PRINT.test(name) || (name === ECHO && file.usesClikt)) return callPrint(lowering, at, name, args, isStandard);
  const [method, type] = [meaningOf(lowering, name, at, ["function"]), meaningOf(lowering, name, at, TYPES)];
  // A function may be named after the type that it makes.
  const declared =
    method && type && /^\p{Lu}/u.test(name)
      ? { ...method, value: either([method.value, type.value]) }
      : (method ?? type);
  const held = meaningOf(lowering, name, at, ["property"]);
  const extension = extensionOf(lowering, name, at);
  if (held && (isFunction(held) || !(declared ?? extension ?? outline.hasMember("function", name))))
    return callValue(lowering, at, held, args);
  const implicit = name === "it" && !declared ? builder.lookUp(name) : undefined;
  if (implicit) return builder.call(at.range, implicit, args);

  const results: Expression[] = [];
  const receiver = extension && thisAt(lowering, at, undefined, true);
  if (extension && receiver && (!declared || receiver !== UNKNOWN))
    results.push(builder.call(at.range, extension, [{ value: receiver }, ...args]));
  if (declared) {
    const [only] = args;
    if (declared.kind === "functional" && only) return only.value;
    // The receiver of `apply` may have a method of that name too.
    const mayBeHidden =
      declared.kind === "function" && declared.value.kind === "member" && outline.hasMember("function", name);
    for (const each of mayBeHidden ? receiversAt(lowering, at) : [])
      builder.call(at.range, member(each, name), args, { form: "optional" });
    results.push(builder.call(at.range, declared.value, args));
    // An interface of Java's is made from a lambda.
    if (declared.kind === "file" && only?.value.kind === "function" && args.length === 1) results.push(only.value);
  } else if (!extension || outline.hasMember("function", name)) {
    const input = file.imports.named(name) ? undefined : readLine(lowering, at, name);
    results.push(input ?? builder.call(at.range, undeclared(lowering, name, at, "function"), args));
  }
  return either(results);
}

/** The print's own position is reached only where nothing of the project's takes its name. */
function callPrint(lowering: Lowering, at: Node, name: string, args: Argument[], isStandard: boolean): Expression {
  const { builder, file, outline } = lowering;
  const declared = isStandard ? undefined : meaningOf(lowering, name, at, ["function", "property"]);
  const mayBeMethod = !isStandard && (outline.isMixed || outline.hasMember("function", name));
  const rivals = [
    ...(declared ? [declared.value] : file.imports.named(name) ? [undeclared(lowering, name, at, "function")] : []),
    ...(mayBeMethod ? hiddenOwnersAt(lowering, at).map((owner) => member(owner, name)) : []),
  ];
  const print = (): Expression =>
    builder.call(at.range, member(lowering.stream(at.range, "System.err", true), name), args);
  const tests = rivals.map(
    (rival): Condition =>
      () =>
        binary("equals", unary("typeof", rival), constant("function")),
  );
  const takers = isStandard ? [] : file.scopesAround(at).flatMap((scope) => syntax.callAround(scope)?.name ?? []);
  if (takers.some((taker) => outline.hasMember("printing", taker))) tests.push(() => constant(true));
  if (tests.length === 0) return print();
  const own = { range: at.range, lower: () => builder.call(at.range, either(rivals), args) };
  return builder.choose({ any: tests }, -1, own, { range: at.range, lower: print });
}

/** A lambda with a receiver is given that first, or else takes `this`. */
function callValue(lowering: Lowering, at: Node, held: Meaning, args: Argument[]): Expression {
  const count = functionTypeOf(held)?.ofType("function_type_parameters")[0]?.children.length ?? 0;
  if (!takesReceiver(lowering, held)) return lowering.builder.call(at.range, held.value, args);
  const [first, ...rest] = args.length > count ? args : [{ value: thisAt(lowering, at, undefined, true) }, ...args];
  return lowering.builder.call(at.range, held.value, [...rest, { name: RECEIVER, value: first?.value ?? UNKNOWN }]);
}

function functionTypeOf({ declaration }: Meaning): Node | undefined {
  const type = syntax.coreOf(syntax.typeOf(declaration));
  return type?.type === "function_type" ? type : undefined;
}

function takesReceiver({ outline }: Lowering, held: Meaning): boolean {
  return (
    functionTypeOf(held)?.tokens.includes(".") ??
    outline.hasMember("receiving", nameOf(syntax.typeOf(held.declaration)))
  );
}

function isFunction(held: Meaning): boolean {
  const value = held.declaration && syntax.initialiserOf(syntax.propertyOf(held.declaration));
  return (
    functionTypeOf(held) !== undefined ||
    /^(?:lambda_literal|anonymous_function|callable_reference)$/.test(value?.type ?? "")
  );
}

/** `Type::class` is the class. `::name` and `owner::name` are lambdas that make the call. */
export function lowerReference(lowering: Lowering, node: Node): Expression {
  const name = node.tokens.includes("class") ? "class" : nameOf(node);
  const owner = node.children.length > 1 || name === "class" ? node.children[0] : undefined;
  if (!owner) return lambda(lowering, node, [REST], ([rest]) => callNamed(lowering, node, name, spread(rest)));
  const isType = /^\p{Lu}/u.test(nameOf(owner));
  const value =
    isType || owner.type.endsWith("_type") ? typeOrVariable(lowering, owner) : lowerExpression(lowering, owner, true);
  if (name === "class") return isType ? value : UNKNOWN;
  const receiver = lowering.hold(nameOf(owner), value);
  // A capitalised owner is an object, or the type of the first argument.
  const unbound = (): Expression =>
    lambda(lowering, node, [{ name: "first", kind: "plain" }, REST], ([first = UNKNOWN, rest]) =>
      callOn(lowering, node, withType(lowering, first, owner), name, spread(rest)),
    );
  const bound = lambda(lowering, node, [REST], ([rest]) => callOn(lowering, node, receiver, name, spread(rest)));
  return isType ? either([bound, unbound()]) : bound;
}

/** The grammar may read the `notes` of `notes::save` as a type. */
function typeOrVariable(lowering: Lowering, owner: Node): Expression {
  const [first = "", ...rest] = syntax.dottedName(owner)?.split(".") ?? [];
  const variable = meaningOf(lowering, first, owner, ["property"])?.value;
  return variable ? rest.reduce(member, variable) : lowerType(lowering, owner);
}

function lambda(
  lowering: Lowering,
  at: Node,
  parameters: Parameter[],
  result: (args: Expression[]) => Expression,
): Expression {
  return emit(lowering, at.range, {}, parameters, (args) =>
    lowering.builder.emit({ kind: "return", value: result(args) }),
  );
}
