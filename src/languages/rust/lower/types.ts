/** Lowers structs, enums and traits to classes. Each variant of an enum is a subclass that has its name as a tag. */
import { snakeCase } from "../../../catalog/names.js";
import { DERIVED_MAKERS, PARSED_DERIVE } from "../../../catalog/rust/runtime.js";
import { constant, THIS, typed, UNKNOWN } from "../../../ir/expressions.js";
import { CONSTRUCTOR, type Expression } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import { attributeNamesOf, isForTests, lastName, partsOf, segmentsOf } from "../syntax.js";
import { keyOfField, type Lowering, TAG } from "./lowering.js";

export const TYPE_ITEM = /^(?:struct|enum|union)_item$/;

/** As the command line spells it. */
export function tagOf(variant: string): Expression {
  return constant(snakeCase(variant).replaceAll("_", "-"));
}

/** `Command::Serve`, as opposed to `commands::Serve` or `Limits::MAX`. */
export function isVariant(path: readonly string[]): boolean {
  return /^[A-Z]/.test(path.at(-2) ?? "") && /^[A-Z]\w*[a-z]/.test(path.at(-1) ?? "");
}

/** Variants keep their unnamed fields apart, since a `match` does not narrow its value. */
export function keyOfPosition(path: readonly string[], index: number): string {
  return isVariant(path) ? `#${path.at(-1)}.${index}` : String(index);
}

/** Its bases are the traits that these blocks implement for it. */
export function createType(lowering: Lowering, item: Node, impls: readonly Node[]): void {
  const { builder } = lowering;
  const [type, name] = [lowering.variableOf(item), lastName(item.get("name"))];
  const traits = impls.filter((impl) => impl.get("trait") && lastName(impl.get("type")) === name);
  const bases = traits.map((impl) => lowering.path(segmentsOf(impl.get("trait")), impl)).filter(mayBeOwn);
  const attributes = attributeNamesOf(item);
  builder.assign(type, classOf(name, bases, attributes));
  if (item.type === "enum_item") {
    for (const variant of partsOf(item.get("body"))) createVariant(lowering, item, variant);
  } else if (item.type === "struct_item") defineConstructor(lowering, type, item, [name]);

  for (const maker of attributes.flatMap((each) => entryOf(DERIVED_MAKERS, each) ?? [])) {
    const make = builder.function([item.range[0], item.range[0]], { name: maker }, [], () => {
      const value: Expression = item.type === "enum_item" ? typed(UNKNOWN, type) : makeUnknown(lowering, type);
      builder.emit({ kind: "return", value });
    });
    builder.store(type, maker, make, true);
  }
}

/**
 * Makes one object of each type that derived code or a bare name can make: an unknown value of an enum may be any variant,
 * and a struct with no fields is its own value.
 */
export function completeType(lowering: Lowering, item: Node): void {
  const isMade = !item.get("body") || attributeNamesOf(item).some((name) => PARSED_DERIVE.test(name));
  const variants = item.get("body")?.ofType("enum_variant") ?? [];
  const types =
    item.type === "enum_item" ? variants.filter((each) => each.get("body") && !isForTests(each)) : isMade ? [item] : [];
  for (const type of types) makeUnknown(lowering, lowering.variableOf(type));
  lowering.builder.emit({ kind: "declare", value: lowering.variableOf(item) });
}

function makeUnknown({ builder }: Lowering, type: Expression): Expression {
  const args = (["positional", "named"] as const).map((spread) => ({ value: UNKNOWN, spread }));
  return builder.call(undefined, type, args, { form: "new" });
}

function createVariant(lowering: Lowering, owner: Node, variant: Node): void {
  const { builder } = lowering;
  const [type, name] = [lowering.variableOf(variant), lastName(variant.get("name"))];
  builder.assign(type, classOf(name, [lowering.variableOf(owner)], []));
  builder.store(type, TAG, tagOf(name), true);
  defineConstructor(lowering, type, variant, ["Self", name]);
  const value = variant.get("body") ? type : builder.call(undefined, type, [], { form: "new" });
  builder.store(lowering.variableOf(owner), name, value, true);
}

/** It gives each field its declared type. */
function defineConstructor(lowering: Lowering, type: Expression, item: Node, path: readonly string[]): void {
  const { builder } = lowering;
  const body = item.get("body");
  const fields = [
    ...(body?.getAll("type") ?? []).map((node, index) => ({
      name: keyOfPosition(path, index),
      kind: "plain" as const,
      node,
    })),
    ...partsOf(body)
      .filter((field) => field.type === "field_declaration")
      .map((field) => ({
        name: keyOfField(lastName(field.get("name"))),
        kind: "keyword" as const,
        node: field.get("type"),
      })),
  ];
  if (fields.length === 0) return;
  const parameters = [THIS, ...fields.map(({ name, kind }) => ({ name, kind }))];
  const constructor = builder.function([item.range[0], item.range[0]], {}, parameters, ([self = UNKNOWN, ...args]) => {
    for (const [index, { name, node }] of fields.entries())
      builder.store(self, name, lowering.typed(args[index] ?? UNKNOWN, node));
  });
  builder.store(type, CONSTRUCTOR, constructor, true);
}

function classOf(name: string, bases: Expression[], attributes: readonly string[]): Expression {
  return { kind: "class", name, bases, annotations: attributes.map((each) => ({ name: each, words: [] })) };
}

/** The standard library's traits have no default methods worth following. */
function mayBeOwn(trait: Expression): boolean {
  if (trait.kind === "member") return mayBeOwn(trait.object);
  return trait.kind !== "global" && !(trait.kind === "import" && /^(?:std|core|serde)$/.test(trait.specifier));
}
