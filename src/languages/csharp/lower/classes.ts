/** Lowers types. All of a file's are made first, then their members, and then their static fields. */
import { LISTING_ATTRIBUTE, MAKE, TOOL_ATTRIBUTE } from "../../../catalog/csharp/runtime.js";
import * as ir from "../../../ir/expressions.js";
import { ANNOTATED_WITH, CONSTRUCTOR, type Expression, INITIALISER, SETTER_PREFIX } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { attributesOf, hasModifier, nameOf, valueOf } from "../syntax.js";
import { lowerArguments } from "./calls.js";
import { annotationsOf, lowerFunction, parametersOf } from "./functions.js";
import type { Lowering } from "./lowering.js";
import { classOf, lowerType, nextPartOf, withType } from "./names.js";
import { isStatic, keyOf, type Type } from "./types.js";

const NAMESPACE = ir.member({ kind: "module", part: "holder" }, "exports");

export function lowerTypes(lowering: Lowering, types: readonly Type[]): void {
  const { builder } = lowering;
  const each = (lower: (type: Type) => void): void => {
    for (const type of types) lowering.within(type, () => lower(type));
  };
  const waiting = new Map<Expression, Type>(types.map((type) => [type.variable, type]));
  const create = (type: Type | undefined): void => {
    if (!type || !waiting.delete(type.variable)) return;
    const written = lowering.within(type, () => basesOf(type).map((base) => lowerType(lowering, base)));
    for (const base of written) create(waiting.get(base));
    const bases = type.isPartial ? [nextPartOf(type), ...written] : written;
    // ASP.NET knows the class that sets an application up by its name.
    const annotations = [...type.nodes.flatMap(annotationsOf), { name: type.name, words: [] }];
    builder.assign(type.variable, { kind: "class", name: nameOf(type.nodes[0]), bases, annotations });
    if (!type.outer || !builder.exports.has(type.name)) builder.exports.set(type.name, { slot: type.variable.slot });
  };
  types.forEach(create);
  each((type) => builder.definition(type.nodes[0]?.range[0] ?? -1, () => defineMembers(lowering, type)));
  each((type) => initialiseStatics(lowering, type));
  each((type) => {
    const hasTools = type.declarations.flatMap(annotationsOf).some(({ name }) => TOOL_ATTRIBUTE.test(name));
    if (hasTools) builder.call(type.nodes[0]?.get("name")?.range, ir.global(MAKE), ir.positional(classOf(type)));
  });
}

export function basesOf({ nodes }: Type): Node[] {
  return nodes
    .flatMap((node) => (node.type === "enum_declaration" ? [] : (node.ofType("base_list")[0]?.children ?? [])))
    .flatMap((base) => (base.type === "argument_list" ? [] : (base.get("type") ?? base)));
}

function defineMembers(lowering: Lowering, type: Type): void {
  const { builder } = lowering;
  const define = (key: string, value: Expression): void => builder.store(type.variable, key, value, true);
  for (const node of type.declarations) {
    const [name, hasThis] = [nameOf(node), !isStatic(node) && node.parent?.type !== "extension_body"];
    if (node.type === "enum_member_declaration") define(keyOf(name), ir.constant(name));
    else if (hasModifier(node, /const/)) initialiseField(lowering, type.variable, node);
    else if (node.type === "constructor_declaration") {
      if (hasThis) define(CONSTRUCTOR, lowerConstructor(lowering, type, node));
    } else if (/^(?:property|indexer|event)_declaration$/.test(node.type)) {
      for (const accessor of accessorsOf(node)) {
        const isGetter = accessor === node || accessor.tokens.includes("get");
        const lower = (): Expression => lowerFunction(lowering, accessor, { name, hasThis, isGetter });
        define((isGetter ? "" : SETTER_PREFIX) + keyOf(name), builder.definition(node.range[0], lower));
      }
    } else if (/^(?:block|arrow_expression_clause)$/.test(node.get("body")?.type ?? "")) {
      const method = builder.keep(lowerFunction(lowering, node, { name, hasThis, annotations: annotationsOf(node) }));
      define(keyOf(node.type === "method_declaration" ? name : node.type), method);
      const [first] = parametersOf(node);
      if (first && (first.type === "receiver_parameter" || hasModifier(first, /this/)))
        builder.store(NAMESPACE, keyOf(name), method, true);
    }
  }

  const fields = type.declarations.filter((node) => !isStatic(node) && holdersOf(node).length > 0);
  const primary = type.nodes.find((node) => node.ofType("parameter_list").length > 0);
  // The class tells which fields its objects have, also of those that are made out of sight.
  for (const holder of [...fields.flatMap(holdersOf), ...(primary ? parametersOf(primary) : [])])
    define(keyOf(nameOf(holder)), ir.UNKNOWN);
  const initialise = (): void => fields.forEach((field) => initialiseField(lowering, lowering.self, field));
  const start = type.nodes[0]?.range[0] ?? 0;
  if (primary) define(CONSTRUCTOR, lowerConstructor(lowering, type, primary, initialise));
  else if (fields.length > 0) {
    const initialiser = builder.function([start, start], {}, [ir.THIS], ([self = ir.UNKNOWN]) => {
      builder.assign(builder.declare("this"), self);
      initialise();
    });
    define(INITIALISER, initialiser);
  }
}

/** Those that have code. A property with an arrow is its own getter. */
function accessorsOf(node: Node): Node[] {
  const accessors = node.get("accessors")?.children.filter((accessor) => accessor.get("body"));
  return accessors ?? [node];
}

/** The declarators of a field, or a property that holds its own value. */
function holdersOf(node: Node): Node[] {
  if (node.type.endsWith("field_declaration"))
    return node.ofType("variable_declaration")[0]?.ofType("variable_declarator") ?? [];
  if (node.type !== "property_declaration" || hasModifier(node, /abstract/)) return [];
  return accessorsOf(node).length === 0 && node.parent?.parent?.type !== "interface_declaration" ? [node] : [];
}

/** A primary constructor has the type as its node. It sets the fields too, since those can read its parameters. */
function lowerConstructor(lowering: Lowering, type: Type, node: Node, initialise?: () => void): Expression {
  const { builder } = lowering;
  const prelude = (): void => {
    for (const name of initialise ? parametersOf(node).map(nameOf) : [])
      builder.store(lowering.self, keyOf(name), builder.lookUp(name) ?? ir.UNKNOWN, true);
    initialise?.();
    const [bases] = node.ofType("base_list");
    const [call = bases] = [
      ...node.ofType("constructor_initializer"),
      ...(bases?.ofType("primary_constructor_base_type") ?? []),
    ];
    const isOwn = call?.tokens.includes("this");
    if (!isOwn && basesOf(type).length === 0) return;
    const callee = ir.member(isOwn ? type.variable : lowering.base, CONSTRUCTOR);
    builder.call(call?.range, callee, lowerArguments(lowering, call), { receiver: lowering.self });
  };
  return lowerFunction(lowering, node, { name: `new ${nameOf(node)}`, hasThis: true, prelude });
}

function initialiseStatics(lowering: Lowering, type: Type): void {
  const statics = type.declarations.filter((node) => hasModifier(node, /static/));
  for (const node of statics) initialiseField(lowering, type.variable, node);
  for (const node of statics) if (node.type === "constructor_declaration") lowering.statement(node.get("body"));
  const listed = type.nodes
    .flatMap(attributesOf)
    .filter((attribute) => LISTING_ATTRIBUTE.test(nameOf(attribute)))
    .flatMap((attribute) => attribute.ofType("attribute_argument_list")[0]?.children ?? [])
    .map((argument) => lowering.expression(valueOf(argument)));
  if (listed.length > 0) lowering.builder.store(type.variable, ANNOTATED_WITH, ir.list(listed), true);
}

function initialiseField(lowering: Lowering, owner: Expression, node: Node): void {
  const { builder } = lowering;
  const type = (node.ofType("variable_declaration")[0] ?? node).get("type");
  const isSettable = node.get("accessors")
    ? /\b(?:set|init)\s*;/.test(node.text)
    : !hasModifier(node, /readonly|const/);
  // A library that reads a file or the command line may set it.
  const isExposed = isSettable && !isStatic(node) && (hasModifier(node, /public/) || attributesOf(node).length > 0);
  for (const holder of holdersOf(node)) {
    const written = holder === node ? node.get("value") : valueOf(holder);
    if (!written && !isSettable) continue;
    builder.locate(written?.range ?? holder.range);
    const value = written ? builder.definition(node.range[0], () => lowering.expression(written)) : defaultOf(type);
    const values = isExposed ? ir.either([value, ir.UNKNOWN]) : value;
    builder.store(owner, keyOf(nameOf(holder)), written ? withType(lowering, values, type) : values, true);
  }
}

/** A name may be an enum's or a struct's, whose default is no null. */
function defaultOf(type: Node | undefined): Expression {
  if (type?.text === "bool") return ir.constant(false);
  return type?.type === "nullable_type" || type?.text === "string" ? ir.constant(null) : ir.DATA;
}
