/** Follows a builder through its chain of methods, and through the variable that holds it. */
import type { Node } from "../../tree-sitter/nodes.js";
import { ancestorOf, chainAfter, lastName } from "./syntax.js";

export interface Uses {
  /** The calls of methods on it, in the order of the text. */
  calls: Node[];
  /** The expressions in which it ends: each is a chain's last call, or the variable by itself. */
  ends: Node[];
}

/** `isLast` names the method that gives something else than the builder. */
export function usesOf(made: Node, isLast: (call: Node) => boolean): Uses {
  const uses: Uses = { calls: [], ends: [] };
  const starts = new Set([made]);
  for (const start of starts) {
    const chain = chainAfter(start);
    const last = chain.findIndex(isLast);
    const calls = last < 0 ? chain : chain.slice(0, last + 1);
    const end = calls.at(-1) ?? start;
    uses.calls.push(...calls);
    const mentions = last < 0 ? mentionsOfHolder(end) : undefined;
    if (mentions) for (const mention of mentions) starts.add(mention);
    else uses.ends.push(end);
  }
  uses.calls.sort((a, b) => a.range[1] - b.range[1]);
  return uses;
}

/** None unless the value is all that a `let` with no type gives to one name. */
function mentionsOfHolder({ parent: holder, field }: Node): Node[] | undefined {
  const name =
    holder?.type === "let_declaration" && field === "value" && !holder.get("type") && lastName(holder.get("pattern"));
  const block = holder && ancestorOf(holder, /^block$/);
  if (!name || !block) return undefined;
  const mentions: Node[] = [];
  const visit = (node: Node): void => {
    if (node.type === "identifier" && node.text === name && node.field !== "pattern") mentions.push(node);
    node.children.forEach(visit);
  };
  for (const statement of block.children.filter(({ range }) => range[0] >= holder.range[1])) {
    visit(statement);
    if (statement.type === "let_declaration" && lastName(statement.get("pattern")) === name) break;
  }
  return mentions;
}
