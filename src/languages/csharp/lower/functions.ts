/** Lowers methods, accessors, local functions and lambdas. */
import { SERVICES_TYPE } from "../../../catalog/csharp/runtime.js";
import type { FunctionTraits } from "../../../ir/emitter.js";
import { either, list, THIS, typed, UNKNOWN } from "../../../ir/expressions.js";
import { type Annotation, type Expression, type Parameter, PLAIN_TYPES } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import { attributesOf, hasModifier, nameOf, TYPE_DECLARATION, typeArgumentsOf, valueOf } from "../syntax.js";
import type { Lowering } from "./lowering.js";
import { classOf, typeParameterOf, withType } from "./names.js";
import { lowerReturn } from "./statements.js";

const OVERLOAD_TYPES = { string: PLAIN_TYPES.string, bool: PLAIN_TYPES.boolean, int: PLAIN_TYPES.number };

export interface Definition extends FunctionTraits {
  hasThis?: boolean;
  /** Runs once the parameters are bound. */
  prelude?: () => void;
}

export function annotationsOf(node: Node): Annotation[] {
  const names = attributesOf(node).map((attribute) => nameOf(attribute).replace(/Attribute$/, ""));
  const overrides = hasModifier(node, /override/) && !/^(?:ToString|Equals|GetHashCode)$/.test(nameOf(node));
  return [...names, ...(overrides ? ["override"] : [])].map((name) => ({ name, words: [] }));
}

/** A `params` array is no node of its own: its name stands in the list. */
export function parametersOf(node: Node): Node[] {
  const own = node.get("parameters") ?? node.ofType("parameter_list")[0];
  if (own?.type === "implicit_parameter") return [own];
  const receiver = node.parent?.type === "extension_body" ? node.parent.parent?.ofType("receiver_parameter") : [];
  const written = own?.children.filter(({ type, field }) => type === "parameter" || field === "name");
  return [...(receiver ?? []), ...(written ?? [])];
}

export function lowerFunction(
  lowering: Lowering,
  node: Node,
  { hasThis, prelude, ...traits }: Definition = {},
): Expression {
  const { builder, returnType, owner } = lowering;
  const written = parametersOf(node);
  const generics = TYPE_DECLARATION.test(node.type) ? [] : (node.ofType("type_parameter_list")[0]?.children ?? []);
  const isSetter = node.type === "accessor_declaration" && !traits.isGetter;
  const parameters: Parameter[] = [
    ...(hasThis ? [THIS] : []),
    ...(isSetter ? [{ name: "value", kind: "plain" } as const] : written.map(parameterOf)),
    ...generics.map((_, index) => ({ name: typeParameterOf(String(index)), kind: "keyword" }) as const),
  ];
  const body = TYPE_DECLARATION.test(node.type)
    ? undefined
    : (node.get("body") ?? node.ofType("block", "arrow_expression_clause")[0]);
  const isGenerator = body?.type === "block" && /\byield\s+return\b/.test(body.text);
  const isAsync = hasModifier(node, /async/);
  lowering.returnType =
    node.get("returns") ?? (node.type === "accessor_declaration" ? node.parent?.parent : node)?.get("type");

  const lowered = builder.function(node.range, { ...traits, isAsync, isGenerator }, parameters, (args) => {
    const next = (): Expression => args.shift() ?? UNKNOWN;
    if (hasThis && owner) builder.assign(builder.declare("this"), typed(next(), classOf(owner)));
    if (isSetter) builder.assign(builder.declare("value"), next());
    for (const parameter of written) bind(lowering, node, parameter, next());
    for (const generic of generics) builder.assign(builder.declare(typeParameterOf(nameOf(generic))), next());
    prelude?.();
    if (!body || body.type === "block") return lowering.statement(body);
    builder.locate(body.range);
    lowerReturn(lowering, body, body.type === "arrow_expression_clause" ? body.children[0] : body);
  });
  lowering.returnType = returnType;
  return lowered;
}

function parameterOf(node: Node): Parameter {
  return {
    name: nameOf(node),
    kind: node.field === "name" ? "rest" : "plain",
    type: entryOf(OVERLOAD_TYPES, node.get("type")?.text),
    isOptional: node.tokens.includes("="),
  };
}

function bind(lowering: Lowering, owner: Node, parameter: Node, argument: Expression): void {
  const { builder } = lowering;
  const [type, fallback] = [parameter.get("type"), valueOf(parameter)];
  const isConstructor = owner.type === "constructor_declaration" || TYPE_DECLARATION.test(owner.type);
  let value = fallback ? builder.shortCircuit("default", argument, -1, lowering.valuePart(fallback)) : argument;
  if (isConstructor && nameOf(type) === SERVICES_TYPE)
    value = either([value, list([withType(lowering, UNKNOWN, typeArgumentsOf(type)[0])])]);
  // A command-line library fills an object of this class with the options.
  if (owner.type === "lambda_expression" && /(?:Options|Verb|Command)$/.test(nameOf(type)))
    value = either([value, UNKNOWN]);
  builder.assign(builder.declare(nameOf(parameter)), withType(lowering, value, type));
}
