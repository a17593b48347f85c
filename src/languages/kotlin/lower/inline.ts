/** Lowers `let`, `apply`, `runBlocking` and their kin as the compiler does: the lambda's statements stand in their place. */
import { INLINE, type Inline, SCOPE_FUNCTION, TAKES_FUNCTION } from "../../../catalog/kotlin/library.js";
import { constant, either, list, member, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Temporary } from "../../../ir/ir.js";
import { entryOf, type Node } from "../../../tree-sitter/nodes.js";
import type { Invocation } from "../syntax.js";
import {
  bindIt,
  bindPattern,
  labelOf,
  lambdaParametersOf,
  lowerStatements,
  RECEIVER,
  statementsOf,
} from "./functions.js";
import type { Lowering } from "./lowering.js";

/** None for any other call. */
export function lowerInline(
  lowering: Lowering,
  call: Invocation,
  object: Expression | undefined,
): Expression | undefined {
  const { builder, outline } = lowering;
  const { node, name, args, lambda } = call;
  const how = entryOf(INLINE, name);
  const block = args.at(-1)?.value;
  if (!how || !block) return undefined;
  // `run(args)` and `apply(settings)` are more often a class's own methods.
  const isOwn = outline.hasMember("function", name) && !(lambda && args.length === 1 && SCOPE_FUNCTION.test(name));
  if (isOwn || !(lambda || (object && TAKES_FUNCTION.test(name)))) return undefined;

  const given = args.slice(0, -1).map(({ value }) => lowering.expression(value));
  const fresh: Expression | undefined =
    how.builds && (how.builds === "list" ? list([]) : { kind: "dictionary", entries: [] });
  const written = fresh ?? object ?? (name === "with" ? given[0] : undefined);
  const subject = written && lowering.hold(object && "name" in object ? (object.name ?? "") : "", written);
  const result = builder.temporary();
  const run = (argument: Expression | undefined): void => {
    if (lambda) return lowerInPlace(lowering, lambda, how, argument, result);
    const value = argument ?? UNKNOWN;
    builder.assign(
      result,
      builder.call(node.range, lowering.expression(block), [{ value }, { name: RECEIVER, value }]),
    );
  };
  const end = [node.range[1], node.range[1]] as const;
  const unknown = { range: end, lower: () => builder.assign(result, UNKNOWN) };

  if (how.runs === "each") {
    const element = builder.keep(subject ? unary("element", subject) : UNKNOWN);
    unknown.lower();
    builder.loop({ isForEach: true, body: () => run(element) });
  } else if (how.runs === "maybe")
    builder.if(-1, () => UNKNOWN, -1, { range: block.range, lower: () => run(subject) }, unknown);
  else if (how.runs === "caught") builder.try(() => run(subject), [unknown]);
  else if (!how.finishes || !subject) run(subject);
  else {
    const finish = (): void => void builder.call(end, member(subject, how.finishes as string), []);
    builder.try(() => run(subject), [], { range: end, lower: finish });
  }
  if (!how.gives || !subject) return result;
  if (how.gives !== "either") return how.gives === "subject" ? subject : either([subject, constant(null)]);
  return either([given[0] ? { kind: "index", object: subject, key: given[0] } : subject, result]);
}

function lowerInPlace(
  lowering: Lowering,
  lambda: Node,
  how: Inline,
  subject: Expression | undefined,
  result: Temporary,
): void {
  const { builder, exits } = lowering;
  const [label, parameters] = [labelOf(lambda), lambdaParametersOf(lambda)];
  const outer = exits.inlined.get(label);
  exits.inlined.set(label, result);
  builder.inScope(() => {
    const passed = (how.subject === "it" && subject) || UNKNOWN;
    if (how.subject === "this" && subject) lowering.receivers.set(lambda, { label, value: subject, isSure: true });
    else if (parameters.length === 0 && (how.subject === "it" || how.runs === "maybe" || how.runs === "each"))
      bindIt(lowering, passed);
    // An index or a key comes before the element.
    for (const each of parameters) bindPattern(lowering, each, each === parameters.at(-1) ? passed : UNKNOWN, passed);
    builder.breakable(`@${label}`, () => lowerStatements(lowering, statementsOf(lambda), result));
  });
  if (outer) exits.inlined.set(label, outer);
  else exits.inlined.delete(label);
}
