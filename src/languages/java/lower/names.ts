/** Lowers the names of types, variables and fields. */
import { PLAIN_TYPE, STANDARD_STREAM, WRITE_METHOD } from "../../../catalog/jvm/runtime.js";
import { either, member, typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { qualified } from "../../jvm/imports.js";
import { classesAround, type Scope } from "../scopes.js";
import { basesOf, dottedName, nameOf } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { fieldOf } from "./fields.js";
import type { Lowering } from "./lowering.js";

const TYPE_NAME = /^\p{Lu}(?:$|.*\p{Ll})/u;

/** The class that a type names. Naming one loads it. */
export function lowerType(lowering: Lowering, node: Node | undefined): Expression {
  const dotted = node && dottedName(node);
  if (!node || dotted === undefined) return UNKNOWN;
  const { scopes, imports } = lowering.file;
  const [first = "", ...rest] = dotted.split(".");
  const body = scopes.find("types", first, node)?.types.get(first)?.get("body");
  if (!body && !/^\p{Lu}/u.test(first) && rest.length > 0) return lowering.imported(qualified(dotted));
  return rest.reduce(member, body ? lowering.classOf(body) : lowering.imported(imports.type(first)));
}

/** The value, with its declared type if that may be a class of the project's. */
export function withType(lowering: Lowering, value: Expression, type: Node | undefined): Expression {
  const name = type && dottedName(type);
  if (!type || name === undefined) return value;
  const { scopes, imports } = lowering.file;
  const isPlain =
    (PLAIN_TYPE.test(name) && !scopes.find("types", name, type)) || imports.named(name)?.module.startsWith("java.");
  return isPlain || value.kind === "constant" || value.kind === "function"
    ? value
    : typed(value, lowerType(lowering, type));
}

/** Whether an expression spells a type. In another file's names, only their case tells. */
export function isType({ file }: Lowering, node: Node): boolean {
  if (!/^(?:identifier|field_access)$/.test(node.type)) return node.type.includes("type");
  const [first = "", ...rest] = dottedName(node)?.split(".") ?? [];
  if (first === "" || file.scopes.find("variables", first, node)) return false;
  const last = rest.at(-1);
  if (last !== undefined)
    return (
      TYPE_NAME.test(last) ||
      (/^\p{Lu}/u.test(last) && /^(?:java|javax|com|org|io)$/.test(first) && !/\.\p{Lu}.*\./u.test(node.text))
    );
  if (file.scopes.find("types", first, node) || TYPE_NAME.test(first)) return true;
  const named = file.imports.named(first);
  return named
    ? named.path.length === 0
    : /^\p{Lu}[\p{Lu}\d]*$/u.test(first) && node.field === "object" && !mayInherit(file.scopes.of(node));
}

/** A stream that is only the `isReceiver` of a call is handed to nobody. */
export function lowerName(lowering: Lowering, node: Node, isReceiver: boolean): Expression {
  if (isType(lowering, node)) return lowerType(lowering, node);
  const name = nameOf(node);
  const field = /^(?:out|err|in)$/.test(name) ? lowering.file.staticFieldOf(node) : undefined;
  if (field === undefined || !STANDARD_STREAM.test(field)) return placeOf(lowering, node);
  return lowering.stream(node.range, field, isReceiver, isPrintedTo(node));
}

function isPrintedTo({ field, parent }: Node): boolean {
  return field === "object" && parent?.parent?.type === "expression_statement" && WRITE_METHOD.test(nameOf(parent));
}

/** The variable or the member that a name stands for. */
export function placeOf(lowering: Lowering, node: Node): Expression {
  const { scopes, imports } = lowering.file;
  const [name, object] = [nameOf(node), node.get("object")];
  if (object && node.get("field")?.type === "this") return outerThis(lowering, object);
  if (object)
    return member(
      object.type === "super" ? lowering.thisOf(scopes.of(node).owner.node) : lowerExpression(lowering, object, true),
      lowering.keyOfField(name),
    );

  const variable = scopes.variableOf(node);
  const field = variable && fieldOf(lowering, variable.declaration);
  if (field)
    return member(
      field.isStatic ? lowering.classOf(field.body) : lowering.thisOf(field.body),
      lowering.keyOfField(name),
    );
  if (variable) return lowering.localOf(variable, name);
  const named = imports.named(name);
  return named ? lowering.imported(named) : member(hiddenOwnersAt(lowering, node), name);
}

/** `Outer.this` */
function outerThis(lowering: Lowering, type: Node): Expression {
  const name = nameOf(type);
  const body = lowering.file.scopes.find("types", name, type)?.types.get(name)?.get("body");
  return body ? lowering.thisOf(body) : UNKNOWN;
}

/** What may have a member that the file does not declare: the classes around it that inherit, and `import static *`. */
export function hiddenOwnersAt(lowering: Lowering, node: Node): Expression {
  const { scopes, imports } = lowering.file;
  const heirs = classesAround(scopes.of(node)).filter(inherits);
  const owners = [
    ...heirs.map(
      (body) =>
        lowering.boundThis(body) ??
        (body === scopes.of(node).owner.node ? lowering.classOf(body) : lowering.thisOf(body)),
    ),
    ...imports.staticWildcards.map((type) => lowering.imported(type)),
  ];
  // Lombok's members, and those of `Object`, belong to the class itself.
  const { node: own } = scopes.of(node).owner;
  return owners.length > 0 ? either(owners) : (lowering.boundThis(own) ?? UNKNOWN);
}

function inherits({ parent }: Node): boolean {
  return parent !== undefined && basesOf(parent).length > 0;
}

function mayInherit(scope: Scope): boolean {
  return classesAround(scope).some(inherits);
}
