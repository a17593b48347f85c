/** Lowers `with`. */
import { QUIET_BLOCK, QUIET_CONTEXT } from "../../../catalog/python/redirects.js";
import { binary, global, member, positional, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import type { Range } from "../../../ir/positions.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { lastName } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { assignTarget } from "./patterns.js";
import { lowerBlock } from "./statements.js";

/** Gives the context manager, and what `as` binds. */
export function enter(lowering: Lowering, node: Node, isAsync: boolean): { manager: Expression; value: Expression } {
  const { builder } = lowering;
  const manager = builder.keep(lowerExpression(lowering, node));
  const given = builder.call(undefined, member(manager, isAsync ? "__aenter__" : "__enter__"), [], {
    form: "optional",
    isAwaited: isAsync,
  });
  return { manager, value: binary("either", given, unary("entered", manager)) };
}

export function lowerWith(lowering: Lowering, statement: Node): void {
  const { builder } = lowering;
  const isAsync = statement.tokens.includes("async");
  const items = (statement.children[0]?.children ?? []).flatMap(({ children }) => children.slice(0, 1));
  const start = builder.here;
  const names: string[] = [];
  const managers = items.map((item) => {
    const expression = (item.type === "as_pattern" && item.children[0]) || item;
    const { manager, value } = enter(lowering, expression, isAsync);
    if (item.type === "as_pattern") assignTarget(lowering, item.get("alias"), value);
    names.push(lastName(expression.get("function")) ?? "");
    return manager;
  });
  if (names.some((name) => name !== "redirect_stdout" && QUIET_CONTEXT.test(name)))
    builder.call(undefined, global(QUIET_BLOCK), positional(UNKNOWN));
  const end = builder.here;

  const range: Range = [statement.range[1], statement.range[1]];
  const exit = (): void => {
    for (const manager of managers.toReversed())
      builder.call(
        undefined,
        member(manager, isAsync ? "__aexit__" : "__exit__"),
        positional(UNKNOWN, UNKNOWN, UNKNOWN),
        { form: "optional" },
      );
    builder.emit({ kind: "leave", start, end });
  };
  const handlers = names.includes("suppress") ? [{ range, lower: (): void => undefined }] : [];
  builder.try(() => lowerBlock(lowering, statement.get("body")), handlers, { range, lower: exit });
}
