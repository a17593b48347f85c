/** Lowers declared types. A struct is a class, which holds the zero value of each field for the objects that do not set it. */
import * as runtime from "../../../catalog/go/runtime.js";
import { constant, DATA, either, global, list, member, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import { EMBEDDED, type Expression, FIELD_ORDER, INITIALISER, type Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { bareType, lastName, parametersIn } from "../syntax.js";
import { lowerFunction } from "./functions.js";
import { type GoLowering, keyOf } from "./lowering.js";

/** What the receiver of a named slice's or map's method holds. */
export const ITEMS = "<items>";
export const COLLECTION = /^(?:slice|map|(?:implicit_length_)?array)_type$/;
/** A longer list keeps no positions, and a longer literal names its fields. */
const MAX_UNKEYED = 12;
const SELF: Parameter = { name: "self", kind: "plain" };

/** Types that are other types come last, since to name one may load a file that needs the rest. */
export function defineTypes(lowering: GoLowering, specifications: readonly Node[]): void {
  const { builder } = lowering;
  const isNamed = (each: Node): boolean => lowering.type(each.get("type")) !== undefined;
  for (const node of specifications) builder.declare(lastName(node.get("name")));
  for (const node of [...specifications.filter((each) => !isNamed(each)), ...specifications.filter(isNamed)]) {
    const [name, type] = [lastName(node.get("name")), node.get("type")];
    const variable = builder.declare(name);
    if (type?.type === "struct_type") {
      builder.assign(variable, { kind: "class", name, bases: [], annotations: [] });
      defineFields(lowering, variable, type);
    } else {
      const plain = COLLECTION.test(type?.type ?? "") ? collectionMaker(lowering) : global(runtime.PLAIN);
      builder.assign(variable, lowering.type(type) ?? plain);
    }
  }
}

/** A literal of the type is a new object for its methods, and a list. A conversion is what it was given. */
function collectionMaker({ builder }: GoLowering): Expression {
  return builder.function([0, 0], {}, [SELF, { name: "items", kind: "rest" }], ([self = UNKNOWN, items = UNKNOWN]) => {
    builder.store(self, ITEMS, items, true);
    builder.emit({ kind: "return", value: either([self, items]) });
  });
}

export function isCollection({ file }: GoLowering, type: Node | undefined): boolean {
  const declaration = type && file.declarationOf(lastName(bareType(type)), type);
  return COLLECTION.test(declaration?.get("type")?.type ?? "");
}

export function defineMethod(lowering: GoLowering, node: Node): void {
  const type = parametersIn(node.get("receiver"))[0]?.type;
  const [owner, key] = [lowering.type(type) ?? UNKNOWN, keyOf(lastName(node.get("name")))];
  lowering.builder.store(owner, key, lowerFunction(lowering, node), !isCollection(lowering, type));
}

interface Field {
  key: string;
  type: Node | undefined;
  tag: string | undefined;
  isEmbedded: boolean;
  isPointer: boolean;
}

function fieldsOf(struct: Node): Field[] {
  return (struct.children[0]?.children ?? []).flatMap((node) => {
    const [type, names, tag] = [node.get("type"), node.getAll("name"), node.get("tag")?.text];
    const [isEmbedded, isPointer] = [names.length === 0, node.tokens.includes("*") || type?.type === "pointer_type"];
    return (isEmbedded ? [bareType(type)] : names).map((name) => ({
      key: keyOf(lastName(name)),
      type,
      tag,
      isEmbedded,
      isPointer,
    }));
  });
}

function defineFields(lowering: GoLowering, owner: Expression, struct: Node): void {
  const { builder } = lowering;
  const fields = fieldsOf(struct);
  const define = (key: string, value: Expression): void => builder.store(owner, key, value, true);
  define(runtime.ZERO, owner);
  define(FIELD_ORDER, list(fields.slice(0, MAX_UNKEYED).map(({ key }) => constant(key))));
  for (const { key, type, tag, isEmbedded, isPointer } of fields) {
    if (isEmbedded) define(EMBEDDED, constant(key));
    // A class's member that is wholly unknown would not count for an object that may have set its own.
    const zero = (): Expression => either([tag ? decoded(lowering, type) : zeroOf(lowering, type), UNDEFINED]);
    // What needs another type is worked out when it is read.
    const getter = (): Expression =>
      builder.function([0, 0], { isGetter: true }, [SELF], () => builder.emit({ kind: "return", value: zero() }));
    if (runtime.NUMBER_TYPE.test(type?.text ?? "")) define(key, zero());
    else if (runtime.PREDECLARED_TYPE.test(type?.text ?? "")) define(key, zeroOf(lowering, type));
    else if (tag || (!isPointer && !COLLECTION.test(type?.type ?? ""))) define(key, getter());
  }
  if (fields.some(({ tag }) => tag))
    define(
      INITIALISER,
      builder.function(struct.range, {}, [SELF], ([self = UNKNOWN]) => fill(lowering, self, fields)),
    );
}

/** A library fills a struct that has tags, and makes and runs the commands among its fields. */
function fill(lowering: GoLowering, self: Expression, fields: readonly Field[]): void {
  const { builder } = lowering;
  builder.store(self, UNKNOWN, DATA);
  for (const { type } of fields.filter(({ tag }) => runtime.COMMAND_TAG.test(tag ?? ""))) {
    const command = builder.call(undefined, lowering.type(type) ?? structOf(lowering, type), []);
    lowering.callRuntime(runtime.COMMAND, ...runtime.COMMAND_METHODS.map((name) => member(command, keyOf(name))));
  }
}

/** The class of a struct that has no name. */
export function structOf(lowering: GoLowering, type: Node | undefined): Expression {
  if (type?.type !== "struct_type") return UNKNOWN;
  const owner = lowering.builder.keep({ kind: "class", name: "", bases: [], annotations: [] });
  defineFields(lowering, owner, type);
  return owner;
}

export function zeroOf(lowering: GoLowering, type: Node | undefined): Expression {
  const word = type?.children.length === 0 ? type.text : "";
  if (word === "bool" || word === "string") return constant(word === "bool" ? false : "");
  if (runtime.NUMBER_TYPE.test(word)) return DATA;
  if (type?.type === "array_type") return list([]);
  const owner = type?.type === "struct_type" ? structOf(lowering, type) : lowering.type(type);
  return owner && type?.type !== "pointer_type"
    ? lowering.builder.call(undefined, member(owner, runtime.ZERO), [])
    : UNDEFINED;
}

/** A field with a tag is filled by a library. */
function decoded(lowering: GoLowering, type: Node | undefined): Expression {
  const element = COLLECTION.test(type?.type ?? "") ? type?.children.at(-1) : undefined;
  return either([DATA, element ? list([decoded(lowering, element)]) : lowering.typed(DATA, type)]);
}
