/** Lowers classes, objects and the file itself. Member classes are made together with the class around them. */
import { LISTING_ANNOTATION } from "../../../catalog/jvm/frameworks.js";
import { FUNCTIONAL_INTERFACES } from "../../../catalog/kotlin/runtime.js";
import { list, member, THIS, typed, UNKNOWN } from "../../../ir/expressions.js";
import {
  ANNOTATED_WITH,
  CALL,
  CONSTRUCTOR,
  type Expression,
  INITIALISER,
  MISSING_MEMBER,
  type Parameter,
} from "../../../ir/ir.js";
import { entryOf, type Node, type Range } from "../../../tree-sitter/nodes.js";
import { REST, spread } from "../../jvm/lowering.js";
import {
  basesOf,
  CLASS,
  delegateIn,
  hasModifier,
  membersOf,
  nameOf,
  parametersOf,
  typeOf,
  typeOfBase,
} from "../syntax.js";
import { lowerArguments } from "./calls.js";
import { define, emit, lowerAnnotations, lowerFunction } from "./functions.js";
import { INSTANCE, isStatic, type Lowering } from "./lowering.js";
import { isProperty, lowerType } from "./names.js";
import { defineAccessors, initialiseProperty, storeProperty } from "./properties.js";

/** Where an object keeps what it delegates an interface to. */
const DELEGATE = "<delegate>";

/** The class, after its member classes. */
export function classesIn(owner: Node): Node[] {
  const isClass = (node: Node): boolean =>
    CLASS.test(node.type) && (node.type !== "enum_entry" || membersOf(node).length > 0);
  return [...membersOf(owner).filter(isClass).flatMap(classesIn), owner];
}

/** A class in a function, or one with no name. */
export function lowerLocalClass(lowering: Lowering, node: Node): Expression {
  const classes = classesIn(node);
  createClasses(lowering, classes);
  completeClasses(lowering, classes);
  return lowering.classOf(node);
}

export function createClasses(lowering: Lowering, classes: readonly Node[]): void {
  lowering.createClasses(
    classes.filter(({ type }) => type !== "companion_object"),
    (node) => ({
      bases:
        node.type === "enum_entry"
          ? [lowering.classOf(lowering.file.blockOf(node))]
          : basesOf(node).map((base) => lowerType(lowering, typeOfBase(base))),
      annotations: node.parent ? lowerAnnotations(lowering, node) : [],
    }),
  );
}

/** Gives them their members, makes the objects, sets what is static, and lets frameworks have them. */
export function completeClasses(lowering: Lowering, classes: readonly Node[]): void {
  const { builder } = lowering;
  for (const node of classes) builder.definition(node.parent ? node.range[0] : -1, () => defineMembers(lowering, node));
  for (const node of classes) initialiseStatics(lowering, node);
  for (const node of classes)
    if (node.type !== "companion_object") builder.emit({ kind: "declare", value: lowering.classOf(node) });
}

function defineMembers(lowering: Lowering, owner: Node): void {
  const { builder } = lowering;
  const type = lowering.classOf(owner);
  const put = (name: string, value: Expression): void => builder.store(type, name, value, true);
  for (const node of membersOf(owner)) {
    const name = nameOf(node);
    if (hasModifier(node, "expect")) continue;
    if (node.type === "class_declaration" || node.type === "companion_object")
      put(name || "Companion", lowering.classOf(node));
    if (node.type === "type_alias") put(name, lowerType(lowering, typeOf(node)));
    if (node.type === "property_declaration") defineAccessors(lowering, owner, node);
    if (node.type === "property_declaration" && hasModifier(node, "const")) initialiseProperty(lowering, owner, node);
    if (node.type !== "function_declaration" || node.ofType("function_body").length === 0) continue;
    const method = builder.keep(lowerFunction(lowering, node, owner));
    put(name, method);
    if (name === "invoke") put(isStatic(owner) ? CONSTRUCTOR : CALL, method);
  }
  if (isStatic(owner)) return;
  if (!owner.tokens.includes("interface")) defineConstructors(lowering, owner, put);
  generateMembers(lowering, owner, put);
}

type Put = (name: string, value: Expression) => void;

function defineConstructors(lowering: Lowering, owner: Node, put: Put): void {
  const { builder } = lowering;
  const [name, parameters] = [`new ${nameOf(owner)}`.trim(), parametersOf(owner)];
  const [primary] = owner.ofType("primary_constructor");
  const others = membersOf(owner).filter(({ type }) => type === "secondary_constructor");
  const construct = (): void => {
    for (const { node } of parameters)
      if (isProperty(node)) storeProperty(lowering, owner, node, lowering.localOf(node));
    for (const base of basesOf(owner)) {
      const delegate = delegateIn(base);
      if (delegate) builder.store(lowering.thisOf(owner), DELEGATE, lowering.expression(delegate), true);
      else if (base.type === "constructor_invocation") callBase(lowering, owner, base, base.children[0]);
    }
    initialise(lowering, owner);
  };
  const range = primary?.range ?? startOf(owner);
  if (owner.type === "enum_entry" || (!primary && others.length > 0))
    put(INITIALISER, define(lowering, { range, owner }, construct));
  else put(CONSTRUCTOR, define(lowering, { range, name, owner, parameters }, construct));

  for (const node of others) {
    const [call] = node.ofType("constructor_delegation_call");
    const constructor = define(lowering, { range: node.range, name, owner, parameters: parametersOf(node) }, () => {
      if (call?.tokens[0] === "this") lowering.callOwnConstructor(call.range, owner, lowerArguments(lowering, call));
      else if (call) callBase(lowering, owner, call, basesOf(owner)[0]);
      lowering.statement(node.ofType("block")[0]);
    });
    put(CONSTRUCTOR, constructor);
  }
}

function callBase(lowering: Lowering, owner: Node, call: Node, base: Node | undefined): void {
  const args = lowerArguments(lowering, call);
  lowering.builder.call(call.range, member(lowerType(lowering, base), CONSTRUCTOR), args, {
    receiver: lowering.thisOf(owner),
  });
}

/** Sets the properties and runs the `init` blocks. */
function initialise(lowering: Lowering, owner: Node): void {
  for (const node of membersOf(owner)) {
    if (node.type === "anonymous_initializer") lowering.statement(node);
    if (node.type === "property_declaration" && !hasModifier(node, "const")) initialiseProperty(lowering, owner, node);
  }
}

/** What the compiler writes for enums, data classes and delegation. */
function generateMembers(lowering: Lowering, owner: Node, put: Put): void {
  const { builder } = lowering;
  const type = lowering.classOf(owner);
  const generate = (name: string, parameters: Parameter[], result: (args: Expression[]) => Expression): void => {
    const traits = { name: name.startsWith("<") ? undefined : name, isGetter: name === "entries" };
    put(
      name,
      emit(lowering, startOf(owner), traits, parameters, (args) =>
        builder.emit({ kind: "return", value: result(args) }),
      ),
    );
  };
  if (hasModifier(owner, "enum")) {
    const constants = membersOf(owner).flatMap((node) =>
      node.type === "enum_entry" ? member(type, nameOf(node)) : [],
    );
    for (const name of ["entries", "values"]) generate(name, [], () => list(constants));
    generate("valueOf", [{ name: "name", kind: "plain" }], () => typed(UNKNOWN, type));
  }
  if (hasModifier(owner, "data") && owner.type === "class_declaration") {
    const fields = parametersOf(owner).map(({ node }): Parameter => ({ name: nameOf(node), kind: "plain" }));
    generate("copy", [THIS, ...fields], ([self = UNKNOWN, ...given]) => {
      const args = fields.map(({ name }, index) => ({
        value: builder.shortCircuit("default", given[index] ?? UNKNOWN, -1, {
          range: [0, 0],
          lower: () => member(self, name),
        }),
      }));
      return builder.call(undefined, type, args);
    });
  }
  // A library calls a `Runnable` as it would a function.
  for (const method of basesOf(owner).flatMap((base) => entryOf(FUNCTIONAL_INTERFACES, nameOf(base)) ?? []))
    generate(CALL, [THIS, REST], ([self = UNKNOWN, rest]) =>
      builder.call(undefined, member(self, method), spread(rest)),
    );
  if (basesOf(owner).some(delegateIn))
    generate(MISSING_MEMBER, [THIS, { name: "name", kind: "plain" }], ([self = UNKNOWN, key = UNKNOWN]) => ({
      kind: "index",
      object: member(self, DELEGATE),
      key,
    }));
}

function initialiseStatics(lowering: Lowering, owner: Node): void {
  const { builder, file } = lowering;
  const type = lowering.classOf(owner);
  for (const node of membersOf(owner)) {
    if (node.type !== "enum_entry") continue;
    const own = membersOf(node).length > 0 ? lowering.classOf(node) : type;
    builder.store(type, nameOf(node), builder.call(node.range, own, lowerArguments(lowering, node)), true);
  }
  if (isStatic(owner)) initialise(lowering, owner);
  if (owner.type === "object_declaration") {
    const instance = builder.call(startOf(owner), type, []);
    builder.store(type, INSTANCE, instance, true);
    builder.store(lowering.classOf(file.blockOf(owner)), nameOf(owner), instance, true);
  }
  const listings = owner.parent ? file.annotationsOf(owner).filter(({ name }) => LISTING_ANNOTATION.test(name)) : [];
  const listed = listings.flatMap(({ text }) => text.match(/[\w.]+(?=::class)/g) ?? []);
  if (listed.length > 0)
    builder.store(type, ANNOTATED_WITH, list(listed.map((name) => lowerType(lowering, owner.children[0], name))), true);
}

function startOf({ range: [start] }: Node): Range {
  return [start, start];
}
