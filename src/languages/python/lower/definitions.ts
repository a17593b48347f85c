/** Lowers `def` and `class`, with their decorators. */
import { constant, either, global, list, positional } from "../../../ir/expressions.js";
import { type Expression, FIELD_ORDER, SETTER_PREFIX } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { lastName } from "../syntax.js";
import { parsedAs } from "./annotations.js";
import { lowerExpression } from "./expressions.js";
import { lowerFunction } from "./functions.js";
import type { Class, Lowering } from "./lowering.js";
import { lowerBlock } from "./statements.js";

export function lowerDefinition(lowering: Lowering, statement: Node): void {
  const { builder } = lowering;
  const node = statement.get("definition") ?? statement;
  const name = node.get("name")?.text ?? "";
  const decorators = statement.ofType("decorator").flatMap(({ children }) => children.slice(0, 1));
  const names = decorators.map((decorator) => lastName(decorator.get("function") ?? decorator) ?? "");
  const { inClass } = lowering.place;

  const isAccessor = inClass && /^(?:setter|deleter)$/.test(names[0] ?? "");
  const callees = isAccessor ? [] : decorators.map((decorator) => lowerExpression(lowering, decorator, true));
  let value = builder.definition(statement.range[0], () =>
    node.type === "class_definition" ? lowerClass(lowering, node, name) : lowerFunction(lowering, node, names),
  );
  if (isAccessor && names[0] === "setter") builder.store(inClass.type, SETTER_PREFIX + name, value, true);
  if (isAccessor || names.includes("overload")) return;
  for (const [index, callee] of [...callees.entries()].reverse())
    value = builder.call(decorators[index]?.parent?.range, callee, positional(value), { form: "decorator" });
  lowering.assign(name, value);
}

/** An annotated name in the body of a class. One with a plain default is taken to keep that, or to be given in sight. */
export function lowerField(lowering: Lowering, name: string, annotation: Node, value: Node | undefined): void {
  const { type, fields } = lowering.place.inClass as Class;
  if (annotation.text.includes("ClassVar")) return;
  fields.push(name);
  const parsed = !value || lastName(value.get("function")) === "Field" ? parsedAs(lowering, annotation) : undefined;
  if (parsed) lowering.builder.store(type, name, parsed, true);
}

function lowerClass(lowering: Lowering, node: Node, name: string): Expression {
  const { builder } = lowering;
  const written = node.get("superclasses")?.children.filter(({ type }) => type !== "keyword_argument") ?? [];
  const bases = written.map((base) =>
    builder.keep(lowerExpression(lowering, base.type === "subscript" ? base.get("value") : base)),
  );
  const [type, parents] = [builder.variable(name), builder.variable("super")];
  builder.assign(type, { kind: "class", name, bases, annotations: [] });
  builder.assign(parents, bases.length > 0 ? either(bases) : global("object"));

  const inClass: Class = { type, bases: parents, names: new Set(), fields: [] };
  lowering.at({ inClass }, () => lowerBlock(lowering, node.get("body")));
  if (inClass.fields.length > 0) builder.store(type, FIELD_ORDER, list(inClass.fields.map(constant)), true);
  builder.emit({ kind: "declare", value: type });
  return type;
}
