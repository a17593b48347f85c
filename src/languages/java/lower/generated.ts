/** The members that the compiler writes for records and enums, and Lombok for the classes that ask. */
import { LOMBOK } from "../../../catalog/jvm/frameworks.js";
import { list, member, THIS, typed, UNKNOWN } from "../../../ir/expressions.js";
import { CONSTRUCTOR, type Expression, type Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { declarationsOf, declaredName, hasModifier, isAnnotated, nameOf, parametersOf } from "../syntax.js";
import { isStatic } from "./fields.js";
import type { Lowering } from "./lowering.js";
import { withType } from "./names.js";

interface Property {
  name: string;
  type: Node | undefined;
}

export function generateMembers(lowering: Lowering, body: Node): void {
  const declaration = body.parent ?? body;
  if (declaration.type === "record_declaration") generateRecord(lowering, body, declaration);
  if (declaration.type === "enum_declaration") generateEnum(lowering, body);
  if (lowering.file.tree.text.includes("lombok.")) generateLombok(lowering, body, declaration);
}

function generateRecord(lowering: Lowering, body: Node, declaration: Node): void {
  const components = parametersOf(declaration).map((each) => ({
    name: declaredName(each).text,
    type: each.get("type"),
  }));
  for (const component of components) generateGetter(lowering, body, component.name, component);
  generateConstructor(lowering, body, components, body.ofType("compact_constructor_declaration")[0]);
}

function generateEnum(lowering: Lowering, body: Node): void {
  const type = lowering.classOf(body);
  const constants = body.ofType("enum_constant").map((constant) => member(type, nameOf(constant)));
  generateMethod(lowering, body, "values", [], () => list(constants));
  generateMethod(lowering, body, "valueOf", [{ name: "name", kind: "plain" }], () => typed(UNKNOWN, type));
}

function generateLombok(lowering: Lowering, body: Node, declaration: Node): void {
  const fields = declarationsOf(body)
    .filter((each) => each.type === "field_declaration" && !isStatic(each))
    .flatMap((field) =>
      field
        .getAll("declarator")
        .map((each) => ({ name: nameOf(each), type: field.get("type"), field, value: each.get("value") })),
    );
  for (const property of fields.filter(({ field }) =>
    [declaration, field].some((each) => isAnnotated(each, LOMBOK.getters)),
  )) {
    const { name, type } = property;
    const suffix = name.charAt(0).toUpperCase() + name.slice(1);
    generateGetter(
      lowering,
      body,
      type?.type !== "boolean_type" ? `get${suffix}` : /^is[A-Z]/.test(name) ? name : `is${suffix}`,
      property,
    );
  }
  const settable = fields.filter(({ field, value }) => !value || !hasModifier(field, "final"));
  if (isAnnotated(declaration, LOMBOK.allArguments)) generateConstructor(lowering, body, settable);
  if (isAnnotated(declaration, LOMBOK.requiredArguments))
    generateConstructor(
      lowering,
      body,
      settable.filter(({ field }) => hasModifier(field, "final")),
    );
}

function generateGetter(lowering: Lowering, body: Node, name: string, field: Property): void {
  generateMethod(lowering, body, name, [THIS], ([self = UNKNOWN]) =>
    withType(lowering, member(self, lowering.keyOfField(field.name)), field.type),
  );
}

/** A method of that name in the source takes its place. */
function generateMethod(
  lowering: Lowering,
  body: Node,
  name: string,
  parameters: Parameter[],
  result: (args: Expression[]) => Expression,
): void {
  const { builder, file } = lowering;
  const count = parameters.filter(({ kind }) => kind === "plain").length;
  if (
    file.scopes
      .of(body)
      .methods.get(name)
      ?.some((method) => parametersOf(method).length === count)
  )
    return;
  const method = builder.function([body.range[0], body.range[0]], { name }, parameters, (args) =>
    builder.emit({ kind: "return", value: result(args) }),
  );
  builder.store(lowering.classOf(body), name, method, true);
}

/** It takes the fields in order. `compact` is a record's check of them. */
function generateConstructor(lowering: Lowering, body: Node, fields: readonly Property[], compact?: Node): void {
  const { builder } = lowering;
  const type = lowering.classOf(body);
  const parameters = fields.map(({ name }): Parameter => ({ name, kind: "plain" }));
  const range = compact?.range ?? ([body.range[0], body.range[0]] as const);
  const constructor = builder.function(
    range,
    { name: `new ${type.name}` },
    [THIS, ...parameters],
    ([self = UNKNOWN, ...args]) => {
      lowering.bindThis(body, self);
      for (const [index, field] of fields.entries())
        builder.store(self, lowering.keyOfField(field.name), withType(lowering, args[index] ?? UNKNOWN, field.type));
      lowering.statement(compact?.get("body"));
    },
  );
  builder.store(type, CONSTRUCTOR, constructor, true);
}
