/** Lowers classes, interfaces, enums and records. Member classes are made together with the class around them. */
import { LISTING_ANNOTATION } from "../../../catalog/jvm/frameworks.js";
import { FUNCTIONAL_METHOD } from "../../../catalog/jvm/runtime.js";
import { list, THIS } from "../../../ir/expressions.js";
import { ANNOTATED_WITH, CALL, CONSTRUCTOR, type Expression, INITIALISER } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { annotationsOf, basesOf, declarationsOf, descendantsOf, nameOf, TYPE_DECLARATION } from "../syntax.js";
import { lowerArguments } from "./calls.js";
import { lowerExpression } from "./expressions.js";
import { FIELD_DECLARATION, isStatic, lowerFields } from "./fields.js";
import { lowerAnnotations, lowerMethod } from "./functions.js";
import { generateMembers } from "./generated.js";
import type { Lowering } from "./lowering.js";
import { lowerType } from "./names.js";

/** The body, after those of its member classes. */
export function bodiesIn(body: Node | undefined): Node[] {
  return body ? [...typesIn(body).flatMap((type) => bodiesIn(type.get("body"))), body] : [];
}

function typesIn(body: Node): Node[] {
  return declarationsOf(body).filter(({ type }) => TYPE_DECLARATION.test(type));
}

/** A class in a method, or one with no name. */
export function lowerLocalClass(lowering: Lowering, body: Node): Expression {
  const bodies = bodiesIn(body);
  createClasses(lowering, bodies);
  completeClasses(lowering, bodies);
  return lowering.classOf(body);
}

export function createClasses(lowering: Lowering, bodies: readonly Node[]): void {
  lowering.createClasses(bodies, (body) => {
    const declaration = body.parent ?? body;
    const bases =
      declaration.type === "enum_constant"
        ? [lowering.classOf(lowering.file.scopes.of(declaration).node)]
        : basesOf(declaration).map((base) => lowerType(lowering, base));
    return { bases, annotations: lowerAnnotations(declaration) };
  });
}

/** Gives them their members, runs their static initialisers, and lets frameworks have them. */
export function completeClasses(lowering: Lowering, bodies: readonly Node[]): void {
  const { builder } = lowering;
  for (const body of bodies) builder.definition((body.parent ?? body).range[0], () => defineMembers(lowering, body));
  for (const body of bodies) initialiseStatics(lowering, body);
  for (const body of bodies) builder.emit({ kind: "declare", value: lowering.classOf(body) });
}

function defineMembers(lowering: Lowering, body: Node): void {
  const { builder } = lowering;
  const type = lowering.classOf(body);
  const members = declarationsOf(body);
  const hasBases = basesOf(body.parent ?? body).length > 0;
  for (const member of members) {
    const [name, inner] = [nameOf(member), member.get("body")];
    if (isConstant(member)) lowerFields(lowering, type, member);
    if (!inner) continue;
    if (TYPE_DECLARATION.test(member.type)) builder.store(type, name, lowering.classOf(inner), true);
    if (member.type === "constructor_declaration")
      builder.store(type, CONSTRUCTOR, lowerMethod(lowering, body, member), true);
    if (member.type !== "method_declaration") continue;
    const method = builder.keep(lowerMethod(lowering, body, member));
    builder.store(type, name, method, true);
    if (hasBases && FUNCTIONAL_METHOD.test(name) && !isStatic(member)) builder.store(type, CALL, method, true);
  }
  generateMembers(lowering, body);

  const initialisers = members.filter(
    (member) => !isStatic(member) && (member.type === "block" || FIELD_DECLARATION.test(member.type)),
  );
  if (initialisers.length === 0) return;
  const initialiser = builder.function([body.range[0], body.range[0]], {}, [THIS], ([self]) => {
    lowering.bindThis(body, self as Expression);
    for (const member of initialisers) lowerInitialiser(lowering, lowering.thisOf(body), member);
  });
  builder.store(type, INITIALISER, initialiser, true);
}

/** The compiler puts its value wherever it is used, so it is there before any initialiser runs. */
function isConstant(member: Node): boolean {
  const isLiteral = (declarator: Node): boolean =>
    /_literal$(?<!class_literal)|^(?:true|false)$/.test(declarator.get("value")?.type ?? "");
  return FIELD_DECLARATION.test(member.type) && isStatic(member) && member.getAll("declarator").every(isLiteral);
}

function initialiseStatics(lowering: Lowering, body: Node): void {
  const { builder } = lowering;
  const type = lowering.classOf(body);
  for (const member of declarationsOf(body)) {
    if (member.type === "enum_constant") {
      const [own, args] = [member.get("body"), lowerArguments(lowering, member)];
      const made = builder.call(member.range, own ? lowerLocalClass(lowering, own) : type, args, { form: "new" });
      builder.store(type, lowering.keyOfField(nameOf(member)), made, true);
    } else if (member.type === "static_initializer" || (FIELD_DECLARATION.test(member.type) && isStatic(member))) {
      if (!isConstant(member)) lowerInitialiser(lowering, type, member);
    }
  }
  const listings = annotationsOf(body.parent ?? body).filter((annotation) =>
    LISTING_ANNOTATION.test(nameOf(annotation)),
  );
  const listed = listings.flatMap((annotation) => descendantsOf(annotation, "class_literal"));
  if (listed.length > 0)
    builder.store(type, ANNOTATED_WITH, list(listed.map((each) => lowerExpression(lowering, each))), true);
}

function lowerInitialiser(lowering: Lowering, owner: Expression, member: Node): void {
  if (FIELD_DECLARATION.test(member.type)) lowerFields(lowering, owner, member);
  else lowering.statement(member);
}
