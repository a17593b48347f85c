/** Lowers the fields of a class, and what they hold before any method runs. */
import { FILLING_ANNOTATION, INERT_ANNOTATION, OPTION_ANNOTATION } from "../../../catalog/jvm/frameworks.js";
import { COMMAND_LINE } from "../../../catalog/jvm/runtime.js";
import { constant, DATA, either, global, member, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { annotationsOf, hasModifier, isAnnotated, nameOf } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { type Lowering } from "./lowering.js";
import { withType } from "./names.js";

/** The last is a field of a file that has no class. */
export const FIELD_DECLARATION = /^(?:field|constant|local_variable)_declaration$/;

export interface Field {
  body: Node;
  isStatic: boolean;
}

/** None if the declaration is of a local variable or a parameter. */
export function fieldOf({ file }: Lowering, declaration: Node): Field | undefined {
  const scope = file.scopes.of(declaration);
  const components = scope.node.type === "record_declaration" ? scope.node.get("body") : undefined;
  if (components) return { body: components, isStatic: false };
  if (scope !== scope.owner) return undefined;
  return {
    body: scope.node,
    isStatic: declaration.type === "enum_constant" || isStatic(declaration.parent ?? declaration),
  };
}

export function isStatic(member: Node): boolean {
  return (
    member.type === "static_initializer" || member.type === "constant_declaration" || hasModifier(member, "static")
  );
}

export function lowerFields(lowering: Lowering, owner: Expression, declaration: Node): void {
  const { builder } = lowering;
  const type = declaration.get("type");
  builder.locate(declaration.range);
  for (const declarator of declaration.getAll("declarator")) {
    const written = declarator.get("value");
    const given = builder.definition(declaration.range[0], () => written && lowerExpression(lowering, written));
    const values = [given ?? defaultOf(declaration), hiddenValueOf(lowering, declarator)].filter(
      (value) => value !== undefined,
    );
    if (values.length === 0) continue;
    const value = either(values);
    builder.store(owner, lowering.keyOfField(nameOf(declarator)), withType(lowering, value, type), true);
  }
}

/** A final field is set before it is read. */
function defaultOf(declaration: Node): Expression | undefined {
  if (hasModifier(declaration, "final")) return undefined;
  const type = declaration.get("type")?.type;
  return type === "integral_type" || type === "floating_point_type"
    ? DATA
    : constant(type === "boolean_type" ? false : null);
}

/** What a framework, or a library that reads a file into the object, may put in the field. */
function hiddenValueOf({ file }: Lowering, declarator: Node): Expression | undefined {
  const declaration = declarator.parent as Node;
  const name = nameOf(declarator);
  const { node: body, variables, methods } = file.scopes.of(declarator);
  const isUnassigned = variables.get(name)?.values.every((value) => value.parent === declarator);
  if (hasModifier(declaration, "final")) return isUnassigned && !declarator.get("value") ? UNKNOWN : undefined;

  const isWord = /^(?:[bB]oolean|String)$/.test(declaration.get("type")?.text ?? "");
  if (isWord && isAnnotated(declaration, OPTION_ANNOTATION)) return member(global(COMMAND_LINE), name);
  if (annotationsOf(declaration).some((annotation) => !INERT_ANNOTATION.test(nameOf(annotation)))) return UNKNOWN;
  const setters = methods.get(`set${name.charAt(0).toUpperCase()}${name.slice(1)}`) ?? [];
  if (isStatic(declaration)) return setters.some((setter) => annotationsOf(setter).length > 0) ? UNKNOWN : undefined;
  const isBean =
    setters.length > 0 ||
    hasModifier(declaration, "public") ||
    (hasModifier(declaration, "private") && isUnassigned) ||
    isAnnotated(body.parent ?? body, FILLING_ANNOTATION);
  return isBean ? UNKNOWN : undefined;
}
