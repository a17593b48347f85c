/** Lowers calls. Those that only wrap, unwrap or pass on a value become that value. */
import * as runtime from "../../../catalog/rust/runtime.js";
import { constant, DATA, either, global, list, member, positional, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Range } from "../../../ir/positions.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { ancestorOf, argumentsOf, calleeOf, chainAfter, lastName, methodOf, partsOf, segmentsOf } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { DROP, type Lowering, NOTHING, TAG } from "./lowering.js";

const ORDERING = /^(?:\w+::)*(?:Relaxed|SeqCst|Acquire|AcqRel)$|Ordering::Release$/;
const MAP_FROM = /\b(?:Hash|BTree|Index)Map::from$/;
const CELL = /^(?:Mutex|RwLock|RefCell|Cell)$/;

export function lowerCall(lowering: Lowering, call: Node): Expression {
  const callee = calleeOf(call);
  const args = (): Expression[] => argumentsOf(call).map((each) => lowerExpression(lowering, each));
  const isAwaited = call.parent?.type === "await_expression";
  if (methodOf(call)) return lowerMethodCall(lowering, call, lowerExpression(lowering, callee.get("value")), isAwaited);
  const path = segmentsOf(callee);
  const table = MAP_FROM.test(path.join("::")) ? lowerTable(lowering, argumentsOf(call)[0]) : undefined;
  if (table) return table;
  if (path.length > 0) return callPath(lowering, call.range, call, path, args(), isAwaited);
  return lowering.builder.call(call.range, lowerExpression(lowering, callee), positional(...args()), { isAwaited });
}

/** None unless the node is an array of pairs that are written out. */
function lowerTable(lowering: Lowering, node: Node | undefined): Expression | undefined {
  const pairs = partsOf(node);
  if (node?.type !== "array_expression" || pairs.some(({ type }) => type !== "tuple_expression")) return undefined;
  const entries = pairs.map(partsOf).map(([key, value]) => ({
    key: lowering.expression(key),
    value: lowering.expression(value),
  }));
  return { kind: "dictionary", entries };
}

export function callPath(
  lowering: Lowering,
  range: Range,
  at: Node,
  path: string[],
  args: Expression[],
  isAwaited = false,
): Expression {
  const { builder, names } = lowering;
  const [owner = "", name] = [path.at(-2), path.at(-1)];
  if (name === "Some" || name === "Ok") return args[0] ?? UNKNOWN;
  if (name === "drop" && path.length === 1) return dropOf(lowering, args[0] ?? UNKNOWN);
  if (name === "new" && owner === "AtomicBool") return newAtomic(lowering, args[0]);
  if (name === "Err" && path.length === 1) return NOTHING;
  // What a cell holds is changed through its guards, which the analysis does not tie to it.
  if (name === "new" && CELL.test(owner)) return either([...args, UNKNOWN]);
  const stream = args.length === 0 ? names.streamOf(at, path) : undefined;
  if (stream === undefined) return builder.call(range, lowering.value(path, at), positional(...args), { isAwaited });

  const named = member(global(runtime.STREAMS), stream);
  if (stream === "stdin" && isPrompt(at)) return UNKNOWN;
  const handle = builder.mention(range, named);
  // How a loop reads stdin varies too much to follow.
  if (stream === "stdin") builder.call(range, member(handle, "lines"), []);
  return handle;
}

export function dropOf({ builder }: Lowering, value: Expression): Expression {
  return builder.call(undefined, member(value, DROP), [], { form: "optional" });
}

/** It asks a person one question, or reads all that was piped in. */
function isPrompt(stdin: Node): boolean {
  const methods = chainAfter(stdin).map((call) => lastName(methodOf(call)));
  const isInLoop = /^(?:loop|while)/.test(ancestorOf(stdin, /^(?:loop|while)_expression$|^function_item$/)?.type ?? "");
  return methods.some(
    (name) => /^(?:is_terminal|read_to_(?:string|end))$/.test(name) || (name === "read_line" && !isInLoop),
  );
}

/** rmcp takes a pair of streams as a transport. The second may be a saved copy of stdout. */
export function lowerTuple(lowering: Lowering, node: Node): Expression {
  const parts = partsOf(node);
  const values = parts.map((part) => lowerExpression(lowering, part));
  const isStdio = parts.length === 2 && lastName(calleeOf(parts[0] as Node)) === "stdin";
  return isStdio && runtime.SDK_CRATE.test(lowering.text)
    ? lowering.builder.call(node.range, global(runtime.STDIO_PAIR), [])
    : list(values);
}

function lowerMethodCall(lowering: Lowering, call: Node, receiver: Expression, isAwaited: boolean): Expression {
  const { builder } = lowering;
  const name = lastName(methodOf(call));
  const written = argumentsOf(call);
  const gives = Object.entries(runtime.COMBINATORS).find(([, test]) => test.test(name))?.[0];
  const isCombinator =
    gives !== undefined &&
    (written.at(-1)?.type === "closure_expression" || /^(?:(?:unwrap_)?or|map_err|get_or_insert)$/.test(name));
  const args = written.map((each) => lowerExpression(lowering, each));
  if (ORDERING.test(written.at(-1)?.text ?? "")) return accessAtomic(lowering, receiver, name, args[0]);
  if (name === runtime.PATH_DISPLAY && chainAfter(call).length > 0) return DATA;
  if (name === "collect" && lastName(collectedType(call)).endsWith("Map"))
    return builder.call(undefined, global(runtime.COLLECT_MAP), positional(receiver));
  const isIterator = isIterating(calleeOf(call).get("value"));
  const adapted = isIterator ? adapt(lowering, receiver, name) : undefined;
  if (!isCombinator) return adapted ?? callMethod(lowering, call.range, receiver, name, args, isAwaited);

  const content = unary(isIterator ? "element" : "present", builder.keep(receiver));
  const result = builder.temporary();
  builder.assign(result, NOTHING);
  for (const arg of args) {
    const given = runtime.ON_ABSENCE.test(name) ? UNKNOWN : content;
    const lower = (): void =>
      builder.assign(
        result,
        either([result, arg.kind === "function" ? builder.call(undefined, arg, positional(given)) : arg]),
      );
    builder.if(-1, () => (gives === "either" ? either([unary("is-absent", receiver), DATA]) : DATA), -1, {
      range: [call.range[1], call.range[1]],
      lower,
    });
  }
  if (name === "filter" && !isIterator) {
    const kept = builder.temporary(undefined, "name" in receiver ? receiver.name : undefined);
    builder.assign(kept, receiver);
    lowering.addNone(kept, { not: () => result }, call);
    return kept;
  }
  if (name.startsWith("get_or_insert")) lowering.assign(receiver, either([unary("present", receiver), result]));
  if (name === "find" && isIterator) return either([content, constant(null)]);
  if (gives === "receiver") return receiver;
  if (gives === "either") return either([unary("present", receiver), result]);
  return isIterator && name.endsWith("map") && name !== "find_map" ? list([result]) : either([result, DATA]);
}

/** As far as the call or the code right around it says. */
function collectedType(call: Node): Node | undefined {
  const { parent } = call;
  const written = call.get("function")?.get("type_arguments")?.children[0];
  return written ?? (parent?.type === "let_declaration" ? parent.get("type") : parent?.parent?.get("return_type"));
}

/** The methods of an iterator that reshape its elements with no closure. None for any other. */
function adapt({ builder }: Lowering, iterator: Expression, name: string): Expression | undefined {
  const element = unary("element", iterator);
  if (name === "enumerate") return list([list([DATA, element])]);
  if (name !== "flatten") return undefined;
  const flat = builder.call(undefined, member(list([element]), "flat"), []);
  return list([unary("present", unary("element", flat))]);
}

/** An object, since its clones in an `Arc` see each other's stores. */
function newAtomic({ builder }: Lowering, value = DATA): Expression {
  const atomic = builder.keep({ kind: "record", entries: [] });
  builder.store(atomic, TAG, value);
  return atomic;
}

function accessAtomic({ builder }: Lowering, atomic: Expression, method: string, value = DATA): Expression {
  if (method !== "load") builder.store(atomic, TAG, /^(?:store|swap)$/.test(method) ? value : DATA);
  return method === "load" ? member(atomic, TAG) : DATA;
}

export function callMethod(
  lowering: Lowering,
  range: Range,
  receiver: Expression,
  name: string,
  args: Expression[],
  isAwaited = false,
): Expression {
  const { builder } = lowering;
  if (runtime.SAME_METHOD.test(name)) return receiver;
  if (name === "is_none" || name === "is_some")
    return name === "is_none" ? unary("is-absent", receiver) : unary("not", unary("is-absent", receiver));
  const result = builder.call(range, member(receiver, name), positional(...args), { isAwaited });
  if (args.length > 0 || !runtime.MAYBE_SAME_METHOD.test(name)) return result;
  // The receiver's name may say what the value is.
  const same = builder.temporary(undefined, "name" in receiver ? receiver.name : undefined);
  builder.assign(same, either([receiver, result]));
  return same;
}

function isIterating(receiver: Node | undefined): boolean {
  const name = lastName(methodOf(receiver));
  if (!receiver || name === "" || /^(?:find|next|last|nth|min|max|position)/.test(name)) return false;
  return runtime.ITERATOR_METHOD.test(name) || isIterating(calleeOf(receiver).get("value"));
}
