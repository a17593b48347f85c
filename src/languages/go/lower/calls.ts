/** Lowers calls and conversions. */
import * as runtime from "../../../catalog/go/runtime.js";
import {
  binary,
  constant,
  DATA,
  either,
  global,
  list,
  member,
  positional,
  unary,
  UNKNOWN,
} from "../../../ir/expressions.js";
import type { Argument, Expression } from "../../../ir/ir.js";
import { type Node, unwrap } from "../../../tree-sitter/nodes.js";
import { argumentsOf, lastName, mayGiveSeveral, NEW_VALUE } from "../syntax.js";
import { lowerCommandOutput, lowerFlag } from "./commands.js";
import type { GoLowering } from "./lowering.js";
import { resultAt } from "./results.js";
import { COLLECTION, zeroOf } from "./types.js";

/** Few functions give more results than these. */
const SPREAD_RESULTS = [0, 1, 2];

export function lowerCall(lowering: GoLowering, call: Node): Expression {
  const { builder, file } = lowering;
  // The grammar takes `Map[T](x)` for a conversion.
  const callee = unwrap(call.children[0] as Node);
  const written = call.type === "call_expression" ? argumentsOf(call) : call.getAll("operand");
  const name = lastName(callee);
  const isBuiltIn = callee.type === "identifier" && !builder.lookUp(name);
  const special = (isBuiltIn ? lowerBuiltIn(lowering, name, written) : undefined) ?? lowerFlag(lowering, call);
  if (special) return special;
  if (isConversion(lowering, callee)) return lowering.expression(written[0]);

  const target = calleeOf(lowering, callee);
  const args = written.map((each): Argument => ({
    value: lowering.expression(each),
    spread: each.type === "variadic_argument" ? "positional" : undefined,
  }));
  const first = args[0]?.value ?? UNKNOWN;
  const api = file.apiOf(callee);
  if (name === "Call" && target.kind === "member" && written.length === 1 && file.imports(/^reflect$/))
    builder.call(call.range, unary("element", target.object), [{ value: UNKNOWN, spread: "positional" }]);
  if (api === "errors.As") fillTarget(lowering, written[1]?.get("operand"));
  const known = lowerStandard(
    lowering,
    api,
    args.map(({ value }) => value),
  );
  if (known) return known;
  if (runtime.LOG_METHOD.test(name) && !api.startsWith("fmt."))
    builder.call(undefined, member(global(runtime.LOG), "log"), []);
  lowerCommandOutput(lowering, call, first);
  // A call that stands alone may give all the arguments.
  const isSpread = written.length === 1 && mayGiveSeveral(written[0] as Node);
  const given = isSpread ? positional(...SPREAD_RESULTS.map((index) => resultAt(first, index))) : args;

  const result = builder.call(call.range, target, given);
  if (runtime.DECODER.test(name))
    for (const { value } of args.slice(-2)) builder.store(value, UNKNOWN, binary("other", result, DATA));
  return result;
}

/** `errors.As` gives the variable an error of its declared type. */
function fillTarget(lowering: GoLowering, target: Node | undefined): void {
  const type = target && lowering.file.declarationOf(target.text, target)?.get("type");
  if (!type) return;
  const variable = lowering.name(target.text);
  lowering.assign(variable, either([variable, lowering.typed(UNKNOWN, type)]));
}

/** As far as this file shows. A type of another file's is called like a function. */
function isConversion({ file }: GoLowering, callee: Node): boolean {
  const named = callee.type === "unary_expression" ? (callee.children[0] as Node) : callee;
  const declaration = named.type === "identifier" ? file.declarationOf(named.text, named) : undefined;
  if (declaration) return declaration.type === "type_spec" && !COLLECTION.test(declaration.get("type")?.type ?? "");
  return named !== callee || /(?<!generic|qualified)_type$/.test(callee.type);
}

/** The functions of the standard library that other languages have as operators. */
function lowerStandard(lowering: GoLowering, api: string, args: Expression[]): Expression | undefined {
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (api === "strings.EqualFold") return binary("equals", first, second);
  if (api === "slices.Contains") return binary("contains", first, second);
  if (api === "slices.Concat") return lowering.callRuntime(runtime.APPEND, either(args));
  return api === "flag.Arg" ? { kind: "index", object: global(runtime.ARGUMENTS), key: first } : undefined;
}

/** The grammar takes the type in `Map[T](x, y)` for an index. */
function calleeOf(lowering: GoLowering, callee: Node): Expression {
  const value = lowering.expression(callee);
  if (value.kind !== "index") return value;
  const index = callee.get("index") as Node;
  const declaration = lowering.file.declarationOf(lastName(index), index);
  const mayBeType =
    /^(?:identifier|selector_expression|unary_expression)$/.test(index.type) &&
    (!declaration || declaration.type === "type_spec");
  return mayBeType ? either([value, value.object]) : value;
}

function lowerBuiltIn(lowering: GoLowering, name: string, written: readonly Node[]): Expression | undefined {
  const args = (): Expression[] => written.map((each) => lowering.expression(each));
  const [first] = written;
  if (runtime.PREDECLARED_TYPE.test(name)) return lowering.expression(first);
  if (runtime.PLAIN_FUNCTION.test(name)) return args().reduce((all, each) => binary("other", all, each), constant(0));
  switch (name) {
    case "panic":
      lowering.throw(first);
      return DATA;
    case "new":
      return either([zeroOf(lowering, first), ...(runtime.PREDECLARED_TYPE.test(first?.text ?? "") ? [DATA] : [])]);
    case NEW_VALUE:
      return either([lowering.expression(first), DATA]);
    case "make": {
      const type = lowering.type(first);
      if (type) return lowering.builder.call(undefined, type, [], { form: "new" });
      return first?.type === "map_type" ? { kind: "dictionary", entries: [] } : list([]);
    }
    case "append": {
      const [old = UNKNOWN, ...added] = args();
      const isSpread = written.at(-1)?.type === "variadic_argument";
      return lowering.callRuntime(runtime.APPEND, either([old, isSpread ? either(added) : list(added)]));
    }
    default:
      return undefined;
  }
}
