/** Lowers names. What a file does not declare, only other files can explain, so each meaning has the next as its `otherwise`. */
import { LIBRARY_NAMESPACE, PLAIN_TYPE, SAME_PROPERTY, WRAPPER_TYPE } from "../../../catalog/csharp/runtime.js";
import { HTTP_VALUE, STDIO_VALUE } from "../../../catalog/names.js";
import { constant, global, member, typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Member } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { NEXT_PART, withArity } from "../specifiers.js";
import { nameOf, receiverOf, segmentsOf, typeArgumentsOf } from "../syntax.js";
import type { Lowering } from "./lowering.js";
import { keyOf, type Type } from "./types.js";

function memberOr(object: Expression, name: string, otherwise: Expression): Member {
  return { kind: "member", object, name, otherwise };
}

function imported(specifier: string, name: string, otherwise: Expression): Expression {
  return memberOr({ kind: "import", specifier, loads: true }, name, otherwise);
}

/** The first part of a partial type stands for it, and each part extends the next. */
export function classOf({ name, variable, isPartial }: Type): Expression {
  return isPartial ? imported(name, name, variable) : variable;
}

export function nextPartOf({ name }: Type): Expression {
  return imported(NEXT_PART + name, name, constant(null));
}

/** The class that a type names. Naming one loads its file. */
export function lowerType(lowering: Lowering, node: Node | undefined): Expression {
  if (node?.type === "nullable_type") return lowerType(lowering, node.children[0]);
  const segments = segmentsOf(node);
  const parameter = segments && lowering.builder.lookUp(typeParameterOf(segments.join(".")));
  return parameter ?? (segments ? typeNamed(lowering, segments, typeArgumentsOf(node).length) : UNKNOWN);
}

/** The variable that holds the class which a generic method is given. */
export function typeParameterOf(name: string): string {
  return `<${name}>`;
}

function typeNamed(lowering: Lowering, written: readonly string[], arity = 0, otherwise?: Expression): Expression {
  const [first = "", ...rest] = written;
  const segments = [...(lowering.aliases.get(first) ?? [first]), ...rest];
  const last = segments.at(-1) as string;
  const name = withArity(last, arity);
  const own = segments.length === 1 ? lowering.typeNamed(name) : undefined;
  return own ? classOf(own) : imported(withArity(segments.join("."), arity), name, otherwise ?? global(last));
}

/** The value, with its declared type if that may be a class of the project's. */
export function withType(lowering: Lowering, value: Expression, type: Node | undefined): Expression {
  const name = nameOf(type);
  if (WRAPPER_TYPE.test(name)) return withType(lowering, value, typeArgumentsOf(type)[0]);
  const isPlain = !/^\p{Lu}/u.test(name) || type?.type === "array_type" || PLAIN_TYPE.test(name);
  if (value.kind === "constant" || value.kind === "function") return value;
  return isPlain && !lowering.builder.lookUp(typeParameterOf(name)) ? value : typed(value, lowerType(lowering, type));
}

/** A name or an access that is read. */
export function lowerName(lowering: Lowering, node: Node): Expression {
  const name = nameOf(node);
  const isBare = !node.type.endsWith("access_expression");
  const place = placeOf(lowering, node);
  const known = isBare ? (lowering.builder.lookUp(name) ?? lowering.holderOf(name)) : undefined;
  if (known) return "members" in known ? withType(lowering, place, known.members.get(name)?.type) : place;
  if (place.kind !== "member") return place;
  const arity = typeArgumentsOf(node).length;
  // The types of libraries start with a capital.
  const foreign = /^\p{Lu}/u.test(name) ? undefined : UNKNOWN;
  if (isBare) return undeclared(lowering, place, typeNamed(lowering, [name], arity, foreign));
  if (SAME_PROPERTY.test(name)) {
    const holder = lowering.builder.keep(place.object);
    return memberOr(holder, place.name, holder);
  }

  // A library's enum, like the project's, is known by the words of its members.
  const isCompared =
    node.parent?.type === "constant_pattern" ||
    (node.field === "right" &&
      node.parent?.type === "binary_expression" &&
      /^[=!]=$/.test(node.parent.tokens[0] ?? ""));
  if (isCompared && (STDIO_VALUE.test(name) || HTTP_VALUE.test(name)))
    return memberOr(place.object, place.name, constant(name));

  // Before a further dot, `A.B` may be a type with its namespace.
  const segments = node.field === "expression" ? segmentsOf(node) : undefined;
  if (!segments || lowering.builder.lookUp(segments[0] as string)) return place;
  const isLibrary = LIBRARY_NAMESPACE.test(segments.slice(0, -1).join("."));
  return typeNamed(lowering, segments, arity, isLibrary ? undefined : place);
}

/** A bare name may be inherited, belong to another part of the type, or come from a `using static`. */
export function undeclared(lowering: Lowering, { object, name }: Member, otherwise: Expression): Expression {
  const owners = lowering.staticUsings.map((type) => lowerType(lowering, type));
  for (let type = lowering.owner; type; type = type.outer)
    if (type.isOpen) owners.push(type === lowering.owner ? object : classOf(type));
  return owners.reduce((further, owner) => memberOr(owner, name, further), otherwise);
}

/** The variable or the member that a name or an access stands for. */
export function placeOf(lowering: Lowering, node: Node): Expression {
  const name = nameOf(node);
  if (node.type.endsWith("access_expression")) {
    const receiver = receiverOf(node);
    return member(receiver ? lowering.operand(receiver) : lowering.self, keyOf(name));
  }
  const holder = lowering.holderOf(name);
  const owner = holder?.members.get(name)?.isStatic ? classOf(holder) : lowering.self;
  return lowering.builder.lookUp(name) ?? member(owner, keyOf(name));
}
