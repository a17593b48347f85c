/** Lowers patterns: the test that one makes of a value, and the names that it binds. */
import { COMMAND_NAME } from "../../../catalog/names.js";
import { ARGUMENTS, WRAPPER } from "../../../catalog/rust/runtime.js";
import type { Condition } from "../../../ir/builder.js";
import { binary, constant, DATA, global, member, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { ancestorOf, lastName, segmentsOf } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { keyOfField, type Lowering, TAG } from "./lowering.js";
import { isVariant, keyOfPosition, tagOf } from "./types.js";

type Part = [pattern: Node, take: (value: Expression) => Expression];

const MAYBE: Condition = () => DATA;
const ALWAYS: Condition = () => constant(true);

/** The subcommand is read as an input, so that all tests of it agree with the one on the way to serving. */
export function isVariantOf(lowering: Lowering, value: Expression, variant: string): Expression {
  const field = value.kind === "unary" && value.operator === "present" ? value.operand : value;
  const isSubcommand =
    field.kind === "member" && lowering.commandLines.has(field.object) && COMMAND_NAME.test(field.name.slice(1));
  return binary("equals", isSubcommand ? member(global(ARGUMENTS), "command") : member(value, TAG), tagOf(variant));
}

/** `value` is asked for when the test runs. */
export function testOf(lowering: Lowering, pattern: Node | undefined, value: () => Expression): Condition {
  if (!pattern || isBinding(pattern)) return ALWAYS;
  if (pattern.type === "or_pattern") return { any: pattern.children.map((each) => testOf(lowering, each, value)) };
  if (/^(?:string|boolean|integer)_literal$/.test(pattern.type))
    return () => binary("equals", value(), lowerExpression(lowering, pattern));
  const path = segmentsOf(pattern.get("type") ?? pattern);
  const inner = partsIn(pattern).map(([part, take]) => testOf(lowering, part, () => take(value())));
  const isAbsent = (): Expression => unary("is-absent", value());
  if (path.at(-1) === "None") return isAbsent;
  if (path.at(-1) === "Some") return { all: [{ not: isAbsent }, ...inner] };
  if (isVariant(path)) return { all: [() => isVariantOf(lowering, value(), path.at(-1) as string), ...inner] };
  if (pattern.type === "scoped_identifier" || pattern.type === "identifier")
    return () => binary("equals", value(), lowering.path(path, pattern));
  return { all: [/^(?:tuple|reference|ref|mut|captured)_pattern$/.test(pattern.type) ? ALWAYS : MAYBE, ...inner] };
}

export function bind(lowering: Lowering, pattern: Node | undefined, value: Expression): void {
  const { builder } = lowering;
  if (!pattern) return;
  if (isBinding(pattern))
    return builder.assign(builder.alias(lastName(pattern), builder.variable(lastName(pattern))), value);
  const parts = partsIn(pattern);
  const kept = parts.length > 1 ? builder.keep(value) : value;
  const [type, other] = declaredTypesOf(lowering, pattern);
  for (const [part, take] of parts) bind(lowering, part, lowering.typed(take(kept), other ? undefined : type));
}

/** Those of the unnamed fields of a variant that the file defines. An enum of many commands is too large to follow as values. */
function declaredTypesOf({ names }: Lowering, pattern: Node): Node[] {
  const [owner = "", variant] = pattern.type === "tuple_struct_pattern" ? segmentsOf(pattern.get("type")) : [];
  const name = owner === "Self" ? lastName(ancestorOf(pattern, /^impl_item$/)?.get("type")) : owner;
  const variants = names.lookUp([name], pattern).flatMap(({ item }) => item.get("body")?.ofType("enum_variant") ?? []);
  return (
    variants
      .find((each) => lastName(each.get("name")) === variant)
      ?.get("body")
      ?.getAll("type") ?? []
  );
}

function isBinding({ type, text }: Node): boolean {
  return /^(?:shorthand_field_)?identifier$/.test(type) && !/^[A-Z]/.test(text);
}

/** The patterns inside, each with the way to its part of the value. */
function partsIn(pattern: Node): Part[] {
  const path = segmentsOf(pattern.get("type"));
  const inner = pattern.children.filter(({ field, type }) => field !== "type" && type !== "mutable_specifier");
  switch (pattern.type) {
    case "tuple_pattern":
    case "tuple_struct_pattern":
      if (path.at(-1) === "Err") return inner.map((part) => [part, () => UNKNOWN]);
      if (WRAPPER.test(path.at(-1) ?? "")) return inner.map((part) => [part, (value) => unary("present", value)]);
      return inner.map((part) => [part, (value) => member(value, keyOfPosition(path, positionOf(part, inner)))]);
    case "struct_pattern":
      return inner.flatMap((field): Part[] => {
        const [name, own] = [field.get("name"), field.get("pattern")];
        const part = own ?? (field.tokens.includes("_") ? undefined : name);
        return part ? [[part, (value) => member(value, keyOfField(lastName(name)))]] : [];
      });
    case "slice_pattern":
      return inner.map((part) => [part, (value) => unary("element", value)]);
    case "or_pattern":
    case "reference_pattern":
    case "ref_pattern":
    case "mut_pattern":
    case "captured_pattern":
      return inner.map((part) => [part, (value) => value]);
    default:
      return [];
  }
}

/** `_` is no node of the tree, so the commas before a part are counted. */
function positionOf(part: Node, siblings: readonly Node[]): number {
  const { text, range } = part.parent as Node;
  const earlier = siblings.slice(0, siblings.indexOf(part));
  const commasIn = (piece: string): number => piece.split(",").length - 1;
  return (
    commasIn(text.slice(0, part.range[0] - range[0])) - earlier.reduce((sum, each) => sum + commasIn(each.text), 0)
  );
}
