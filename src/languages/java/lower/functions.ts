/** Lowers methods, constructors, lambdas and method references. */
import { PROTOCOL_TAKER, STREAM_TYPE } from "../../../catalog/jvm/runtime.js";
import type { FunctionTraits } from "../../../ir/emitter.js";
import { DATA, member, THIS, UNKNOWN } from "../../../ir/expressions.js";
import type { Annotation, Argument, Expression, Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { isCondition, overloadTypeNamed, REST, spread } from "../../jvm/lowering.js";
import { annotationsOf, declaredName, descendantsOf, nameOf, parametersOf, stringOf } from "../syntax.js";
import { callBaseConstructor, callMethod } from "./calls.js";
import { assignTo, lowerExpression } from "./expressions.js";
import { isStatic } from "./fields.js";
import { type Lowering } from "./lowering.js";
import { isType, lowerType, withType } from "./names.js";

export function lowerAnnotations(declaration: Node): Annotation[] {
  return annotationsOf(declaration).map((annotation) => ({
    name: nameOf(annotation),
    words: isCondition(nameOf(annotation))
      ? descendantsOf(annotation, "string_literal").flatMap((word) => stringOf(word) ?? [])
      : [],
  }));
}

/** A method or a constructor of the class with this body. */
export function lowerMethod(lowering: Lowering, body: Node, method: Node): Expression {
  const name = method.type === "constructor_declaration" ? `new ${nameOf(method)}` : nameOf(method);
  return lowerFunction(
    lowering,
    method,
    { name, annotations: lowerAnnotations(method) },
    isStatic(method) ? undefined : body,
  );
}

/** `owner` is the body of the class that `this` is an object of. */
export function lowerFunction(lowering: Lowering, node: Node, traits: FunctionTraits = {}, owner?: Node): Expression {
  const { builder, returnType } = lowering;
  const written = parametersOf(node);
  const parameters = written.map((each): Parameter => ({
    name: declaredName(each).text,
    kind: each.type === "spread_parameter" ? "rest" : "plain",
    type: overloadTypeOf(each.get("type")),
  }));
  lowering.returnType = node.get("type");
  const lowered = builder.function(node.range, traits, owner ? [THIS, ...parameters] : parameters, (args) => {
    if (owner) lowering.bindThis(owner, args.shift() as Expression);
    for (const [index, parameter] of written.entries()) {
      const given = isProtocolStream(lowering, parameter) ? DATA : (args[index] as Expression);
      // An array may be given in the place of the elements.
      const value = parameter.type === "spread_parameter" ? builder.call(undefined, member(given, "flat"), []) : given;
      assignTo(lowering, declaredName(parameter), value);
    }
    const code = node.get("body");
    if (owner && code?.type === "constructor_body" && code.ofType("explicit_constructor_invocation").length === 0)
      callBaseConstructor(lowering, owner, undefined, []);
    if (!code || code.type === "block" || code.type === "constructor_body") return lowering.statement(code);
    builder.locate(code.range);
    builder.emit({ kind: "return", value: lowerExpression(lowering, code) });
  });
  lowering.returnType = returnType;
  return lowered;
}

/** What a transport writes to the stream that it is given is no leak, so stdout is followed no further. */
function isProtocolStream({ file }: Lowering, parameter: Node): boolean {
  const { node: body } = file.scopes.of(parameter).owner;
  return STREAM_TYPE.test(nameOf(parameter.get("type"))) && PROTOCOL_TAKER.test(nameOf(body.parent));
}

function overloadTypeOf(type: Node | undefined): string | undefined {
  return !type || type.type === "array_type" ? undefined : overloadTypeNamed(nameOf(type) || type.text);
}

/** `owner::name` is a lambda that makes the call. */
export function lowerMethodReference(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const [owner = node] = node.children;
  const name = node.tokens.includes("new") ? undefined : node.children.at(-1)?.text;
  const lambda = (parameters: Parameter[], result: (args: Expression[]) => Expression): Expression =>
    builder.function(node.range, {}, parameters, (args) => builder.emit({ kind: "return", value: result(args) }));

  if (name === undefined)
    return lambda([REST], ([rest]) =>
      builder.call(node.range, lowerType(lowering, owner), spread(rest), { form: "new" }),
    );
  if (owner.type === "super")
    return lambda([REST], ([rest]) => callMethod(lowering, node, owner, name, () => spread(rest)));
  if (isType(lowering, owner))
    return lambda([{ name: "first", kind: "plain" }, REST], ([first = UNKNOWN, rest]) =>
      callOnType(lowering, node, owner, name, first, spread(rest)),
    );
  const receiver = builder.variable(nameOf(owner));
  builder.assign(receiver, lowerExpression(lowering, owner, true));
  return lambda([REST], ([rest]) => builder.call(node.range, member(receiver, name), spread(rest)));
}

/** `Type::name` is a static method, or a method of the first argument. Only a type of this file tells which. */
function callOnType(
  lowering: Lowering,
  node: Node,
  type: Node,
  name: string,
  first: Expression,
  rest: Argument[],
): Expression {
  const { builder, file } = lowering;
  const body = file.scopes.find("types", nameOf(type), type)?.types.get(nameOf(type))?.get("body");
  const methods = body && file.scopes.of(body).methods.get(name);
  const result = builder.temporary();
  if (methods?.some(isStatic) ?? true)
    builder.assign(
      result,
      builder.call(node.range, member(lowerType(lowering, type), name), [{ value: first }, ...rest]),
    );
  if (!methods?.every(isStatic))
    builder.assign(result, builder.call(node.range, member(withType(lowering, first, type), name), rest));
  return result;
}
