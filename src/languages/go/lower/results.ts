/**
 * Several results are one value. Most functions add only an error or plain data to their first result, and give just that
 * result. The others give a record, whose `default` is the first: that operator leaves any other value as it is.
 */
import { ERROR_NAME, OUTCOME_NAME, PREDECLARED_TYPE } from "../../../catalog/go/runtime.js";
import { constant, DATA, either, member, unary, UNDEFINED } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { isFailure, parametersIn } from "../syntax.js";
import type { GoLowering } from "./lowering.js";

export const FIRST_RESULT = "default";

function isPlain(type: Node | undefined): boolean {
  return !type || (PREDECLARED_TYPE.test(type.text) && type.text !== "any") || /Err(?:or)?$/.test(type.text);
}

export function lowerReturn(lowering: GoLowering, node: Node): void {
  const results = parametersIn(lowering.results);
  const written = node.children[0]?.children.map((each) => lowering.expression(each));
  const values = written ?? results.map(({ name }) => lowering.name(name));
  const entries = values.flatMap((value, index) => {
    const type = results[index]?.type;
    const key = constant(index === 0 ? FIRST_RESULT : `<${index}>`);
    return index > 0 && isPlain(type)
      ? []
      : { key, value: type?.text === "error" ? DATA : lowering.typed(value, type) };
  });
  const value: Expression = entries.length > 1 ? { kind: "record", entries } : (entries[0]?.value ?? UNDEFINED);
  lowering.builder.emit({ kind: "return", value, fails: isFailure(node) });
}

export function resultAt(results: Expression, index: number): Expression {
  return index === 0 ? unary(FIRST_RESULT, results) : either([member(results, `<${index}>`), DATA]);
}

/** One value for each target, also where one expression gives them all. Any call may fail, and any may not. */
export function valuesFor(lowering: GoLowering, targets: readonly Node[], sources: readonly Node[]): Expression[] {
  const values = sources.map((source) => {
    const value = lowering.expression(source);
    if (targets.length === 1 || value.kind === "temporary") return value;
    // In `a, b = b, a`, both are read before either is set.
    const copy = lowering.builder.temporary();
    lowering.builder.assign(copy, value);
    return copy;
  });
  const isOutcome = ({ text }: Node): boolean => ERROR_NAME.test(text) || OUTCOME_NAME.test(text);
  const isRecord = sources.length === 1 && !targets.slice(1).every(isOutcome);
  return targets.map((target, index) => {
    if (!/^(?:call|type_conversion)_expression$/.test((sources[index] ?? sources[0])?.type ?? ""))
      return values[index] ?? DATA;
    if (ERROR_NAME.test(target.text)) return DATA;
    return isRecord ? resultAt(values[0] ?? DATA, index) : (values[index] ?? DATA);
  });
}
