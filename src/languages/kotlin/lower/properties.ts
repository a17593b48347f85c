/** Lowers the properties of classes and files: their accessors, and what they hold before any function runs. */
import { FILLING_ANNOTATION, INERT_ANNOTATION, OPTION_ANNOTATION } from "../../../catalog/jvm/frameworks.js";
import { COMMAND_LINE } from "../../../catalog/jvm/runtime.js";
import { OPTION_DELEGATE, SERIALIZABLE } from "../../../catalog/kotlin/runtime.js";
import { either, global, member, UNKNOWN } from "../../../ir/expressions.js";
import { type Expression, SETTER_PREFIX } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { hasModifier, initialiserOf, invocationOf, nameOf, propertyOf, receiverOf, typeOf } from "../syntax.js";
import { define, lowerAnnotations, lowerBody, returnValueOf, statementsOf } from "./functions.js";
import { isStatic, type Lowering } from "./lowering.js";
import { withType } from "./names.js";

export function defineAccessors(lowering: Lowering, owner: Node, property: Node): void {
  const { builder } = lowering;
  const [variable] = property.ofType("variable_declaration");
  if (!variable) return;
  const [name, key, type] = [nameOf(variable), lowering.keyOf(variable), receiverOf(property)];
  const [getter, setter, lazy] = [accessorOf(property, "getter"), accessorOf(property, "setter"), lazyOf(property)];
  if (!getter && !setter && !lazy) return;
  const field = (): Expression => builder.alias("field", member(lowering.thisOf(owner), fieldOf(lowering, variable)));

  const scope = getter ?? lazy;
  const range = scope?.range ?? [property.range[0], property.range[0]];
  const signature = {
    range,
    name,
    owner,
    isGetter: !type,
    extension: type && scope && { scope, type },
    result: typeOf(variable),
  };
  const read = builder.definition(property.range[0], () =>
    define(lowering, signature, () => {
      const value = field();
      if (getter) lowerBody(lowering, getter);
      else if (lazy) returnValueOf(lowering, statementsOf(lazy));
      else builder.emit({ kind: "return", value });
    }),
  );
  builder.store(lowering.classOf(owner), key, read, true);
  if (!setter || type) return;

  const parameters = setter.ofType("identifier").map((node) => ({ node, fallback: undefined, isVararg: false }));
  const write = define(lowering, { range: setter.range, name, owner, parameters }, () => {
    field();
    lowerBody(lowering, setter);
  });
  builder.store(lowering.classOf(owner), SETTER_PREFIX + key, write, true);
}

export function initialiseProperty(lowering: Lowering, owner: Node, property: Node): void {
  const { builder } = lowering;
  const [variable] = property.ofType("variable_declaration");
  if (!variable || lazyOf(property) || receiverOf(property)) return;
  builder.locate(property.range);
  storeProperty(
    lowering,
    owner,
    variable,
    builder.definition(property.range[0], () => firstValueOf(lowering, property)),
  );
}

/** What its initialiser or its delegate gives. */
export function firstValueOf(lowering: Lowering, property: Node): Expression | undefined {
  const [written, delegate] = [initialiserOf(property), delegateOf(property)];
  if (!delegate) return written && lowering.expression(written);
  const made = lowering.expression(delegate);
  if (OPTION_DELEGATE.test(delegate.text)) return member(global(COMMAND_LINE), nameOf(property));
  // `by inject<Notes>()` has its type.
  return made.kind === "binary" ? made : UNKNOWN;
}

/** The declaration is a property's variable, or a parameter of the class. */
export function storeProperty(lowering: Lowering, owner: Node, declaration: Node, given: Expression | undefined): void {
  const { builder } = lowering;
  const values = [given, hiddenValueOf(lowering, owner, declaration)].filter((value) => value !== undefined);
  const self = lowering.thisOf(owner);
  if (values.length > 0)
    builder.store(self, fieldOf(lowering, declaration), withType(lowering, either(values), typeOf(declaration)), true);
  if (!lowering.outline.isMixed) return;

  const name = nameOf(declaration);
  const getter = /^is[A-Z]/.test(name) ? undefined : `get${name.charAt(0).toUpperCase()}${name.slice(1)}`;
  const read = (): void => void builder.emit({ kind: "return", value: member(self, lowering.keyOf(declaration)) });
  // Java reads a property through a method.
  if (getter) builder.store(self, getter, define(lowering, { range: [0, 0] }, read), true);
}

/** What a framework, or a library that reads a file into the object, may put in the property. */
function hiddenValueOf(lowering: Lowering, owner: Node, declaration: Node): Expression | undefined {
  const { file } = lowering;
  const property = propertyOf(declaration) ?? declaration;
  const isWord = /^(?:Boolean|String|)$/.test(nameOf(typeOf(declaration)));
  if (isWord && file.isAnnotated(property, OPTION_ANNOTATION)) return member(global(COMMAND_LINE), nameOf(declaration));
  const isFilled =
    lowerAnnotations(lowering, property).some(({ name }) => !INERT_ANNOTATION.test(name)) ||
    (hasModifier(property, "lateinit") && !isStatic(owner)) ||
    [FILLING_ANNOTATION, SERIALIZABLE].some((annotation) => owner.parent && file.isAnnotated(owner, annotation));
  return isFilled ? UNKNOWN : undefined;
}

/** With accessors, the value is kept apart from them. */
function fieldOf(lowering: Lowering, declaration: Node): string {
  const property = propertyOf(declaration);
  const hasAccessor = property && (accessorOf(property, "getter") ?? accessorOf(property, "setter"));
  return hasAccessor ? `field ${nameOf(declaration)}` : lowering.keyOf(declaration);
}

function accessorOf(property: Node, type: "getter" | "setter"): Node | undefined {
  return property.ofType(type).find((accessor) => accessor.ofType("function_body").length > 0);
}

function delegateOf(property: Node): Node | undefined {
  return property.ofType("property_delegate")[0]?.children[0];
}

/** The lambda of `by lazy`, which runs when the property is read. */
export function lazyOf(property: Node): Node | undefined {
  const delegate = delegateOf(property);
  return delegate?.type === "call_expression" && nameOf(delegate) === "lazy"
    ? invocationOf(delegate).lambda
    : undefined;
}
