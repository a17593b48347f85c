/** Calls of the JDK that other languages write as operators or literals. */
import { TYPED_RESULT } from "../../../catalog/jvm/runtime.js";
import { binary, constant, member, positional, unary } from "../../../ir/expressions.js";
import type { Entry, Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { argumentsOf, nameOf } from "../syntax.js";
import { lowerArguments } from "./calls.js";
import { lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { withType } from "./names.js";

/** None for any other call. */
export function lowerIdiom(lowering: Lowering, call: Node): Expression | undefined {
  const { builder } = lowering;
  const [object, name, given] = [call.get("object"), nameOf(call), argumentsOf(call)];
  if (!object || object.type === "super") return undefined;
  const [first, second] = given;
  const lower = (node: Node): Expression => lowerExpression(lowering, node);
  const lowerCased = (node: Node): Expression => builder.call(undefined, member(lower(node), "toLowerCase"), []);

  switch (`${object.type === "identifier" ? object.text : nameOf(object.get("field"))}.${name}`) {
    case "Objects.equals":
      return first && second && binary("equals", lower(first), lower(second));
    case "Objects.isNull":
      return first && unary("is-absent", lower(first));
    case "Objects.requireNonNullElse":
      return first && second && binary("either", unary("present", lower(first)), lower(second));
    case "Boolean.parseBoolean":
      return first && binary("equals", lowerCased(first), constant("true"));
    case "System.console":
      return member(lower(object), name);
    case "Map.of":
      return { kind: "dictionary", entries: entriesOf(given.map(lower)) };
    case "Arrays.asList":
    case "List.of":
    case "Set.of":
    case "Stream.of":
      return first && !second && isArray(lowering, first) ? lower(first) : undefined;
  }
  if (!first || second) return reflected(lowering, call, object);
  if (name === "equals") return binary("equals", lower(object), lower(first));
  if (name === "equalsIgnoreCase") return binary("equals", lowerCased(object), lowerCased(first));
  // The thread is only a wrapper: its task runs at shutdown.
  const [task] = name === "addShutdownHook" && nameOf(first) === "Thread" ? argumentsOf(first) : [];
  return task
    ? builder.call(call.range, member(lower(object), name), positional(lower(task)))
    : reflected(lowering, call, object);
}

function entriesOf(values: readonly Expression[]): Entry[] {
  return values.flatMap((value, index) => (index % 2 === 1 ? { key: values[index - 1], value } : []));
}

function isArray({ file }: Lowering, node: Node): boolean {
  const variable = file.scopes.variableOf(node);
  if (!variable) return node.type === "array_creation_expression" || /^(?:values|split|toArray)$/.test(nameOf(node));
  return variable.type?.type === "array_type" || variable.declaration.parent?.type === "spread_parameter";
}

/** `type.getConstructor().newInstance()` is `new`, and `context.getBean(Notes.class)` gives a `Notes`. */
function reflected(lowering: Lowering, call: Node, object: Node): Expression | undefined {
  const { builder } = lowering;
  const name = nameOf(call);
  const type = /^get(?:Declared)?Constructor$/.test(nameOf(object)) ? object.get("object") : undefined;
  if (name === "newInstance" && type)
    return builder.call(call.range, lowerExpression(lowering, type), lowerArguments(lowering, call), { form: "new" });
  const wanted = argumentsOf(call).at(-1);
  if (!TYPED_RESULT.test(name) || wanted?.type !== "class_literal") return undefined;
  const found = builder.call(
    call.range,
    member(lowerExpression(lowering, object), name),
    lowerArguments(lowering, call),
  );
  return withType(lowering, found, wanted.children[0]);
}
