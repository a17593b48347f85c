/** Lowers functions and classes. */
import type { TSESTree } from "@typescript-eslint/utils";
import type { FunctionTraits } from "../../../ir/emitter.js";
import { constant, member, positional, THIS, typed, UNDEFINED, UNKNOWN, word } from "../../../ir/expressions.js";
import {
  type Annotation,
  CONSTRUCTOR,
  type Expression,
  INITIALISER,
  type Parameter,
  SETTER_PREFIX,
  type Variable,
} from "../../../ir/ir.js";
import { type FunctionNode, keyOf, lastName, type Node } from "../syntax/nodes.js";
import { keyExpression, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { assignPattern, namesIn } from "./patterns.js";
import { declareVars, lowerBlock } from "./statements.js";

type Class = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
type Field = TSESTree.PropertyDefinition | TSESTree.AccessorProperty;

const ARGUMENTS: Parameter = { name: "arguments", kind: "rest" };

/** `owner` is the class whose objects `this` may be. */
export function lowerFunction(
  lowering: Lowering,
  node: FunctionNode,
  traits: FunctionTraits = {},
  owner?: Expression,
): Expression {
  const { builder } = lowering;
  const written = node.params.filter((parameter) => parameter.type !== "Identifier" || parameter.name !== "this");
  const hasThis = node.type !== "ArrowFunctionExpression" && (owner !== undefined || lowering.mayUse("this", node));
  const parameters = written.map((each): Parameter => ({
    name: parameterName(each),
    kind: each.type === "RestElement" ? "rest" : "plain",
  }));
  const { name, isGetter, annotations } = traits;
  const all = { name: node.id?.name ?? name, isGetter, annotations, isAsync: node.async, isGenerator: node.generator };

  // Compiled code passes its `arguments` on, and takes optional ones from there.
  const gathers =
    lowering.isInstalled &&
    node.type !== "ArrowFunctionExpression" &&
    parameters.every(({ kind }) => kind === "plain") &&
    lowering.mayUse("arguments", node);
  const taken = gathers ? [ARGUMENTS] : parameters;

  return builder.function(node.range, all, hasThis ? [THIS, ...taken] : taken, (given) => {
    if (hasThis) builder.assign(builder.declare("this"), typed(given.shift() as Expression, owner));
    const [list = UNKNOWN] = given;
    if (gathers) builder.assign(builder.declare("arguments"), list);
    const args = gathers
      ? written.map((_, at): Expression => ({ kind: "index", object: list, key: constant(at) }))
      : given;
    for (const parameter of written) for (const each of namesIn(parameter)) builder.declare(each);
    for (const [index, parameter] of written.entries()) {
      const pattern =
        parameter.type === "TSParameterProperty"
          ? parameter.parameter
          : parameter.type === "RestElement"
            ? parameter.argument
            : parameter;
      assignPattern(lowering, pattern, typed(args[index] as Expression, typeOf(lowering, pattern)));
      const [field] = parameter.type === "TSParameterProperty" ? namesIn(pattern) : [];
      if (field !== undefined) builder.store(lowering.read("this"), field, lowering.read(field));
    }
    if (node.body.type === "BlockStatement") {
      declareVars(lowering, node.body.body);
      lowerBlock(lowering, node.body.body);
    } else {
      builder.locate(node.body.range);
      builder.emit({ kind: "return", value: lowerExpression(lowering, node.body) });
    }
  });
}

function parameterName(parameter: Node): string {
  if (parameter.type === "AssignmentPattern") return parameterName(parameter.left);
  return parameter.type === "Identifier"
    ? parameter.name
    : parameter.type === "TSParameterProperty"
      ? parameterName(parameter.parameter)
      : "options";
}

/** The class that an annotation may name. Naming it is no use of its import. */
export function typeOf({ builder }: Lowering, node: Node): Expression | undefined {
  const declared = "typeAnnotation" in node ? node.typeAnnotation : undefined;
  const written = declared?.type === "TSTypeAnnotation" ? declared.typeAnnotation : declared;
  const type = written?.type === "TSUnionType" ? written.types[0] : written;
  return type?.type === "TSTypeReference" && type.typeName.type === "Identifier"
    ? builder.lookUp(type.typeName.name)
    : undefined;
}

export function lowerClass(lowering: Lowering, node: Class, inferredName?: string): Expression {
  const { builder } = lowering;
  const name = node.id?.name ?? inferredName ?? "class";
  const bases = node.superClass ? [builder.keep(lowerExpression(lowering, node.superClass))] : [];
  const type = builder.variable(name);
  builder.assign(type, { kind: "class", name, bases, annotations: annotationsOf(node) });

  builder.inScope(() => {
    if (node.id) builder.alias(name, type);
    builder.assign(builder.declare("super"), bases[0] ?? UNKNOWN);
    builder.alias("this", type);
    const fields = node.body.body.filter(
      (each) => each.type === "PropertyDefinition" || each.type === "AccessorProperty",
    );
    for (const element of node.body.body)
      if (element.type === "MethodDefinition")
        builder.definition(element.range[0], () => lowerMethod(lowering, type, element));
    lowerInitialiser(
      lowering,
      type,
      fields.filter((field) => !field.static && (field.value ?? field.decorators.length > 0)),
    );
    for (const element of node.body.body) {
      if (element.type === "StaticBlock") builder.inScope(() => lowerBlock(lowering, element.body));
      else if (fields.includes(element as Field) && element.static) lowerField(lowering, type, element as Field, true);
    }
  });
  for (const { expression } of node.decorators.toReversed())
    builder.call(expression.range, lowerExpression(lowering, expression), positional(type), { form: "decorator" });
  builder.emit({ kind: "declare", value: type });
  return type;
}

function lowerMethod(lowering: Lowering, type: Variable, method: TSESTree.MethodDefinition): void {
  const { builder } = lowering;
  const { kind, value, decorators } = method;
  if (value.type !== "FunctionExpression") return;
  const name = keyOf(method);
  const traits = {
    name: kind === "constructor" ? `new ${type.name}` : name,
    isGetter: kind === "get",
    annotations: annotationsOf(method),
  };
  let closure = lowerFunction(lowering, value, traits, method.static ? undefined : type);
  const key =
    kind === "constructor"
      ? constant(CONSTRUCTOR)
      : kind === "set"
        ? word(SETTER_PREFIX + name)
        : keyExpression(lowering, method);

  if (decorators.length > 0) {
    // A decorator may put a wrapper in the descriptor.
    const descriptor = builder.keep({ kind: "record", entries: [{ key: constant("value"), value: closure }] });
    builder.store(type, key, closure, true);
    for (const { expression } of decorators.toReversed())
      builder.call(expression.range, lowerExpression(lowering, expression), positional(UNKNOWN, key, descriptor), {
        form: "decorator",
      });
    closure = member(descriptor, "value");
  }
  builder.store(type, key, closure, true);
}

function lowerInitialiser(lowering: Lowering, type: Variable, fields: readonly Field[]): void {
  const { builder } = lowering;
  const [first] = fields;
  if (!first) return;
  const initialiser = builder.function([first.range[0] - 1, first.range[0] - 1], {}, [THIS], ([self = UNKNOWN]) => {
    const object = builder.declare("this");
    builder.assign(object, self);
    for (const field of fields) lowerField(lowering, object, field, false);
  });
  builder.store(type, INITIALISER, initialiser, true);
}

function lowerField(lowering: Lowering, object: Expression, field: Field, isStatic: boolean): void {
  const { builder } = lowering;
  const { value, range } = field;
  builder.locate(range);
  const given = builder.definition(range[0], () =>
    value ? lowerExpression(lowering, value, keyOf(field)) : UNDEFINED,
  );
  // A decorator may fill the field, as for an option of a command or an injected service.
  const isOpen = field.decorators.length > 0;
  const held: Expression = isOpen
    ? { kind: "binary", operator: "either", left: given, right: typed(UNKNOWN, typeOf(lowering, field)) }
    : given;
  builder.store(object, keyExpression(lowering, field), held, isStatic);
}

function annotationsOf(node: Class | TSESTree.MethodDefinition): Annotation[] {
  const names = node.decorators.map(
    ({ expression }) => lastName(expression.type === "CallExpression" ? expression.callee : expression) ?? "",
  );
  return [...names, ...("override" in node && node.override ? ["override"] : [])].map((name) => ({ name, words: [] }));
}
