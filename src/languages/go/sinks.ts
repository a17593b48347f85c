/** Where the text shows that a stream is written to. Lowering and the finders agree on these places. */
import * as writers from "../../catalog/go/writers.js";
import type { Payload } from "../../findings/finding.js";
import { payloadOf } from "../../findings/located.js";
import type { Node } from "../../tree-sitter/nodes.js";
import { closure } from "../../util/collections.js";
import type { GoFile } from "./file.js";
import { addressed, argumentsOf, bareType, lastName, listIn, partsOfSelector, stringIn } from "./syntax.js";

/** The kinds of expression that may give a stream. */
export const STREAM = /^(?:identifier|(?:selector|call|index)_expression)$/;

export interface Sink {
  kind: "writes" | "loggers" | "children";
  /** The call, the field or the assignment that takes the stream. */
  node: Node;
  payload?: Payload;
}

/** What writes to the value of this expression. */
export function sinkOf(file: GoFile, stream: Node): Sink | undefined {
  const { parent } = stream;
  const outer = parent?.parent;
  if (!parent || !outer) return undefined;
  if (parent.type === "argument_list") return ofCall(file, outer, stream);
  if (stream.field === "operand" && parent.field === "function" && writers.WRITE_METHOD.test(lastName(parent)))
    return { kind: "writes", node: outer, payload: payloadOfArguments(argumentsOf(outer)) };

  const [owner, field = ""] = fieldGiven(stream);
  const isOutput = writers.CHILD_OUTPUT.test(field);
  const maker = owner && (isOutput || writers.LOGGER_FIELD.test(field)) ? makerOf(file, owner) : "";
  if (isOutput) return writers.NEW_CHILD.test(maker) ? { kind: "children", node: outer } : undefined;
  return writers.LOGGER.test(maker) || maker === writers.NEW_LOGGER ? { kind: "loggers", node: outer } : undefined;
}

function ofCall(file: GoFile, call: Node, stream: Node): Sink | undefined {
  const [callee, args] = [call.get("function"), argumentsOf(call)];
  const api = file.apiOf(callee);
  if (writers.TEE.test(api)) return sinkOf(file, call);
  if (args[writers.TAKES_WRITER_SECOND.test(api) ? 1 : 0] !== stream) return undefined;
  if (writers.PRINT_TO.test(api)) return { kind: "writes", node: call, payload: payloadOfArguments(args.slice(1)) };
  const isAimed =
    api === "" && lastName(callee) === writers.LOGGER_METHOD && !writers.NO_LOGGER.test(callee?.text ?? "");
  return isAimed || writers.LOGGER.test(api) ? { kind: "loggers", node: call } : undefined;
}

/** For the value in `owner.field = value` or in `Owner{field: value}`. */
export function fieldGiven(value: Node): [owner?: Node, field?: string] {
  const { parent } = value;
  const outer = parent?.parent;
  if (outer?.type === "keyed_element" && parent?.field === "value")
    return [outer.parent?.parent, outer.get("key")?.text];
  if (outer?.type !== "assignment_statement" || parent?.field !== "right") return [];
  const [owner, field] = partsOfSelector(listIn(outer, "left")[parent.children.indexOf(value)]);
  return [owner, field?.text];
}

/** The API that makes a literal, or the first value of a variable, or else the variable's type. */
function makerOf(file: GoFile, owner: Node): string {
  const declaration = owner.type === "identifier" ? file.declarationOf(owner.text, owner) : undefined;
  const first = declaration && [...listIn(declaration, "right"), ...listIn(declaration, "value")][0];
  const made = addressed(first) ?? first ?? declaration ?? owner;
  return file.apiOf(made.get("function") ?? bareType(made.get("type")));
}

/** Beside stderr, stdout is one of a program's streams, and nothing is wrong until something writes to it. */
export function isAmongStreams(file: GoFile, stdout: Node): boolean {
  const isInLiteral = stdout.parent?.type === "literal_element";
  const others = isInLiteral
    ? (stdout.parent?.parent?.parent?.ofType("keyed_element").map((each) => each.get("value")?.children[0]) ?? [])
    : (stdout.parent?.children ?? []);
  const isTee = writers.TEE.test(file.apiOf(stdout.parent?.parent?.get("function")));
  return !isTee && others.some((other) => [writers.STDERR, writers.STDIN].includes(file.apiOf(other)));
}

export function payloadOfArguments(args: readonly Node[]): Payload {
  const pieces = [...closure(args, piecesOf)].sort((a, b) => a.range[0] - b.range[0]);
  return payloadOf(pieces.flatMap((piece) => stringIn(piece)?.replace(/%[-+# \d.]*[a-z]/gi, "") ?? []));
}

/** What the node's text is put together from. The strings that any other call is given may be keys or options. */
function piecesOf(node: Node): readonly Node[] {
  if (node.type === "call_expression") return /^Sprint/.test(lastName(node.get("function"))) ? argumentsOf(node) : [];
  return /^(?:binary|type_conversion)_expression$/.test(node.type) ? node.children : [];
}
