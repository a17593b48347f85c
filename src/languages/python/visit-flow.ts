import { not } from "../../syntax/conditions.js";
import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import { redirectsOfWith } from "./redirects.js";
import type { Values } from "./values.js";

/** Records branches, loops and jumps. */
export const FLOW_VISITORS: Visitors<Values> = {
  if_statement: (walk, node) => visitClauses(walk, [node, ...node.getAll("alternative")], 0),

  conditional_expression(walk, { children: [yes, test, no] }) {
    // The test stands between the arms, so each is a branch of its own.
    const when = walk.guards.of(test);
    walk.branch(when, yes);
    walk.visit(test, "mention");
    walk.branch(not(when), no);
  },

  boolean_operator: (walk, node) => walk.shortCircuit(node, node.tokens.includes("and")),

  match_statement(walk, node) {
    const subject = node.get("subject");
    walk.visit(subject, "mention");
    const arms = (node.get("body")?.children ?? []).map((clause) => {
      const pattern = clause.children[0]?.children[0];
      const labels = pattern?.type === "union_pattern" ? pattern.children : pattern ? [pattern] : [];
      const isPlain = !clause.get("guard");
      const when = subject && isPlain ? walk.guards.isOneOf(subject, labels) : undefined;
      return { ...walk.block(clause), when, isOtherwise: isPlain && !pattern };
    });
    walk.choice("branch", arms);
  },

  try_statement(walk, node) {
    const rest = node.ofType("else_clause", "finally_clause");
    const hasFinalizer = rest.at(-1)?.type === "finally_clause";
    walk.attempt(node.get("body") as Node, node.ofType("except_clause"), hasFinalizer ? rest : []);
    if (!hasFinalizer) walk.visitAll(rest);
    walk.visitAll(node.ofType("ERROR"));
  },

  with_statement(walk, node) {
    walk.visitAll(node.children);
    for (const mark of redirectsOfWith(walk.file, node)) walk.record.mark(mark);
  },

  for_statement: (walk, node) => walk.loop(node),
  while_statement: (walk, node) => walk.loop(node),
  return_statement: (walk, node) => walk.jump("return", node),
  raise_statement: (walk, node) => walk.jump("throw", node),
  break_statement: (walk, node) => walk.jump("break", node),
  continue_statement: (walk, node) => walk.jump("continue", node),
};

/** Each `elif` is an `if` inside the `else` of the clause before. */
function visitClauses(walk: Walk<Values>, clauses: readonly Node[], index: number): void {
  const [clause, next] = [clauses[index] as Node, clauses[index + 1]];
  const test = clause.get("condition");
  if (!test) return walk.visit(clause);
  walk.visit(test, "mention");
  const range: [number, number] = [next?.range[0] ?? 0, (clauses.at(-1) as Node).range[1]];
  walk.branch(
    walk.guards.of(test),
    clause.get("consequence"),
    next && (() => walk.record.block({ range }, () => visitClauses(walk, clauses, index + 1))),
  );
}
