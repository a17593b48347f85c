/** Lowers strings, collections and comprehensions. */
import { concat, constant, TEXT, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Entry, Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { namesIn } from "./bindings.js";
import { argumentFrom } from "./calls.js";
import { conditionOf, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { assignTarget } from "./patterns.js";

const BLANK_ESCAPE = /\\[nrt]/g;

export function lowerString(lowering: Lowering, node: Node): Expression {
  const parts = node.type === "string" ? node.children : node.children.flatMap(({ children }) => children);
  const pieces: Expression[] = [];
  for (const part of parts) {
    if (part.type === "string_content") pieces.push(constant(part.text.replace(BLANK_ESCAPE, "\n")));
    else if (part.type === "interpolation") pieces.push(lowerExpression(lowering, part.get("expression")));
  }
  // Of what is put into prose, only a property can still run code.
  return concat(pieces.includes(TEXT) ? [TEXT, ...pieces.filter(({ kind }) => kind === "member")] : pieces);
}

export function lowerList(lowering: Lowering, elements: readonly Node[]): Expression {
  return { kind: "list", items: elements.map((element) => argumentFrom(lowering, element)) };
}

export function lowerDictionary(lowering: Lowering, { children }: Node): Expression {
  const entryOf = (node: Node): Entry =>
    node.type === "pair"
      ? { key: lowerExpression(lowering, node.get("key")), value: lowerExpression(lowering, node.get("value")) }
      : { key: undefined, value: lowerExpression(lowering, node.children[0]) };
  return {
    kind: "dictionary",
    entries: children.map((node) => lowering.builder.definition(node.range[0], () => entryOf(node))),
  };
}

/** A generator expression runs at once, like the others. */
export function lowerComprehension(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const [body, ...clauses] = node.children;
  const isDictionary = body?.type === "pair";
  const result = builder.keep(isDictionary ? { kind: "dictionary", entries: [] } : { kind: "list", items: [] });

  function lowerFrom(index: number): void {
    const clause = clauses[index];
    const rest = (): void => lowerFrom(index + 1);
    if (!clause) {
      const key = isDictionary ? lowerExpression(lowering, body.get("key")) : UNKNOWN;
      builder.store(result, key, lowerExpression(lowering, isDictionary ? body.get("value") : body));
    } else if (clause.type === "for_in_clause") {
      const items = builder.keep(unary("element", lowerExpression(lowering, clause.get("right"))));
      for (const name of namesIn(clause.get("left"))) builder.declare(name);
      lowering.at({ method: lowering.place.method }, () => assignTarget(lowering, clause.get("left"), items));
      builder.loop({ isForEach: true, body: rest });
    } else {
      const end = clause.range[1];
      builder.if(-1, conditionOf(lowering, clause.children[0]), end, { range: [end, end], lower: rest });
    }
  }
  builder.inScope(() => lowerFrom(0));
  return result;
}
