/** Lowers functions, lambdas and their parameters. An extension takes its receiver first, as it does for Java. */
import { PROTOCOL_TAKER, STREAM_TYPE } from "../../../catalog/jvm/runtime.js";
import { COLLECTION_TYPE, COMPILER_ANNOTATION, JAVA_TYPES, SINK_TYPE } from "../../../catalog/kotlin/runtime.js";
import type { FunctionTraits } from "../../../ir/emitter.js";
import { constant, DATA, either, list, THIS, unary, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Annotation, Expression, Parameter, Temporary } from "../../../ir/ir.js";
import { entryOf, type Node, type Range } from "../../../tree-sitter/nodes.js";
import { isCondition, overloadTypeNamed } from "../../jvm/lowering.js";
import * as syntax from "../syntax.js";
import { nameOf, typeOf, type WrittenParameter } from "../syntax.js";
import { isStatic, type Lowering } from "./lowering.js";
import { withType } from "./names.js";

/** A lambda does not show whether it has a receiver, so a caller passes that by this name. */
export const RECEIVER = "<receiver>";

export interface Signature extends FunctionTraits {
  range: Range;
  /** The class that `this` is an object of. */
  owner?: Node;
  /** The scope that has a receiver, and that one's type. */
  extension?: { scope: Node; type: Node };
  parameters?: readonly WrittenParameter[];
  result?: Node;
}

export function lowerAnnotations({ file }: Lowering, declaration: Node): Annotation[] {
  const written = file.annotationsOf(declaration).filter(({ name }) => !COMPILER_ANNOTATION.test(name));
  const annotations = written.map(({ name, text }) => ({
    name,
    words: isCondition(name) ? Array.from(text.matchAll(/"([^"]*)"/g), ([, word = ""]) => word) : [],
  }));
  return syntax.hasModifier(declaration, "override") ? [...annotations, { name: "Override", words: [] }] : annotations;
}

/** A function with the keyword `fun`. */
export function lowerFunction(lowering: Lowering, node: Node, owner?: Node): Expression {
  const type = syntax.receiverOf(node);
  const signature = {
    range: node.range,
    name: nameOf(node) || undefined,
    annotations: lowerAnnotations(lowering, node),
    owner,
    extension: type && { scope: node, type },
    parameters: syntax.parametersOf(node),
    result: typeOf(node),
  };
  return define(lowering, signature, () => lowerBody(lowering, node));
}

/** Of a function or an accessor. */
export function lowerBody(lowering: Lowering, declaration: Node): void {
  const [body] = declaration.ofType("function_body");
  const code = body?.children[0];
  if (code && body.tokens.includes("=")) returnValueOf(lowering, [code]);
  else lowering.statement(code);
}

/** Returns the value of the last statement. */
export function returnValueOf(lowering: Lowering, statements: readonly Node[]): void {
  const result = lowering.builder.temporary();
  lowerStatements(lowering, statements, result);
  lowering.builder.emit({ kind: "return", value: withType(lowering, result, lowering.exits.type) });
}

export function lowerStatements(lowering: Lowering, statements: readonly Node[], result?: Temporary): void {
  if (result && statements.length === 0) lowering.builder.assign(result, UNDEFINED);
  lowering.yieldTo(result, statements.at(-1));
  for (const statement of statements) lowering.statement(statement);
}

/** Emits a function, whose body finds `this` and its parameters bound. */
export function define(lowering: Lowering, signature: Signature, body: () => void): Expression {
  const { builder } = lowering;
  const { range, extension, parameters: written = [], result } = signature;
  const owner = signature.owner && !isStatic(signature.owner) ? signature.owner : undefined;
  const parameters: Parameter[] = [
    ...(owner ? [THIS] : []),
    ...(extension ? [{ name: "receiver", kind: "plain" as const, type: overloadTypeOf(extension.type) }] : []),
    ...written.map((each, index) => parameterOf(each, index > 0 && index === written.length - 1)),
  ];
  return emit(lowering, range, signature, parameters, (args) => {
    lowering.exits.type = result;
    if (owner) lowering.bindThis(owner, args.shift() as Expression);
    if (extension) {
      const value = lowering.hold("this", withType(lowering, args.shift() as Expression, extension.type));
      lowering.receivers.set(extension.scope, { label: signature.name ?? "", value, isSure: true });
    }
    for (const [index, { node, fallback }] of written.entries()) {
      const given = args[index] as Expression;
      const value = fallback
        ? builder.shortCircuit("default", given, node.range[1], lowering.valuePart(fallback))
        : given;
      // What a transport writes to the stream that it is given is no leak, so stdout is followed no further.
      const isProtocol =
        [STREAM_TYPE, SINK_TYPE].some((type) => type.test(nameOf(typeOf(node)))) && PROTOCOL_TAKER.test(nameOf(owner));
      lowering.bind(node, isProtocol ? DATA : withElementType(lowering, withType(lowering, value, typeOf(node)), node));
    }
    body();
  });
}

/** A framework may fill a constructor's `List<Tool>` with all the tools that it has made. */
function withElementType(lowering: Lowering, value: Expression, parameter: Node): Expression {
  const [, holder, name] = (parameter.type === "class_parameter" && COLLECTION_TYPE.exec(parameter.text)) || [];
  const element = name && withType(lowering, unary("element", value), parameter, name);
  if (!element || element.kind !== "binary") return value;
  return either([
    value,
    holder === "Map" ? { kind: "dictionary", entries: [{ key: UNKNOWN, value: element }] } : list([element]),
  ]);
}

export function emit(
  lowering: Lowering,
  range: Range,
  traits: FunctionTraits,
  parameters: Parameter[],
  body: (args: Expression[]) => void,
): Expression {
  const { exits } = lowering;
  lowering.exits = { inlined: new Map() };
  const lowered = lowering.builder.function(range, traits, parameters, body);
  lowering.exits = exits;
  return lowered;
}

function parameterOf({ node, fallback, isVararg }: WrittenParameter, isTrailing: boolean): Parameter {
  const [kind, type] = [isVararg ? ("rest" as const) : ("plain" as const), overloadTypeOf(typeOf(node))];
  return { name: nameOf(node), kind, type, isOptional: fallback !== undefined, isTrailing: isTrailing && !isVararg };
}

function overloadTypeOf(type: Node | undefined): string | undefined {
  const name = nameOf(type);
  return name === "" ? undefined : overloadTypeNamed(entryOf(JAVA_TYPES, name) ?? name);
}

export function lowerLambda(lowering: Lowering, lambda: Node): Expression {
  const written = lambdaParametersOf(lambda);
  // The entries of a map are passed as a key and a value.
  const count = written[0]?.type === "multi_variable_declaration" ? Math.max(written.length, 2) : written.length || 1;
  const parameters = Array.from({ length: count }, (_, index): Parameter => ({
    name: `#${index}`,
    kind: "plain",
    isOptional: written.length === 0,
  }));
  return emit(lowering, lambda.range, {}, [...parameters, { name: RECEIVER, kind: "keyword" }], (args) => {
    lowering.receivers.set(lambda, { label: labelOf(lambda), value: lowering.hold("this", args.pop()), isSure: false });
    // With a receiver and no parameter, it sees the `it` of the lambda around it.
    const outer = lowering.builder.lookUp("it");
    const [first = UNKNOWN, second] = args;
    if (written.length === 0)
      bindIt(
        lowering,
        outer ? lowering.builder.shortCircuit("default", first, -1, { range: [0, 0], lower: () => outer }) : first,
      );
    for (const [index, each] of written.entries()) bindPattern(lowering, each, args[index] ?? UNKNOWN, second);
    returnValueOf(lowering, statementsOf(lambda));
  });
}

export function bindIt(lowering: Lowering, value: Expression): void {
  lowering.builder.alias("it", lowering.hold("it", value));
}

/** A name, or several in parentheses. For an entry of a map, the last of those is the `entryValue`. */
export function bindPattern(lowering: Lowering, pattern: Node, value: Expression, entryValue?: Expression): void {
  if (pattern.type === "variable_declaration")
    return lowering.bind(pattern, withType(lowering, value, typeOf(pattern)));
  const whole = lowering.builder.keep(value);
  for (const [index, part] of pattern.children.entries()) {
    const component: Expression = { kind: "index", object: whole, key: constant(index) };
    bindPattern(
      lowering,
      part,
      either([component, index === 1 && entryValue ? unary("defined", entryValue) : UNKNOWN]),
    );
  }
}

export function lambdaParametersOf(lambda: Node): readonly Node[] {
  return lambda.ofType("lambda_parameters")[0]?.children ?? [];
}

export function statementsOf(lambda: Node): Node[] {
  return lambda.children.filter(({ type }) => type !== "lambda_parameters");
}

/** By default a lambda is named after the function that it is given to. */
export function labelOf(lambda: Node): string {
  return lambda.parent?.ofType("label")[0]?.text.slice(0, -1) ?? syntax.callAround(lambda)?.name ?? "";
}
