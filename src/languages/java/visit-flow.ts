import type { Node } from "../tree-sitter/nodes.js";
import type { Visitors, Walk } from "../tree-sitter/walk.js";
import type { Values } from "./values.js";

const loop = (walk: Walk<Values>, node: Node): void => walk.loop(node);

/** Records branches, loops and jumps. */
export const FLOW_VISITORS: Visitors<Values> = {
  if_statement: visitIf,
  ternary_expression: visitIf,

  binary_expression(walk, node) {
    const [operator] = node.tokens;
    if (operator === "&&" || operator === "||") walk.shortCircuit(node, operator === "&&");
    else walk.visitAll(node.children);
  },

  switch_expression(walk, node) {
    const subject = node.get("condition");
    const clauses = node.get("body")?.children ?? [];
    walk.visit(subject);
    const arms = clauses.map((clause) => {
      const labels = clause.ofType("switch_label");
      const isOtherwise = labels.some(({ text }) => /\bdefault$/.test(text));
      const values = labels.flatMap(({ children }) => children);
      return {
        ...walk.block(clause),
        when: subject && !isOtherwise ? walk.guards.isOneOf(subject, values) : undefined,
        isOtherwise,
      };
    });
    if (clauses[0]?.type === "switch_rule") for (const arm of arms) arm.flow.push({ kind: "break", at: arm.end });
    walk.choice("switch", arms);
  },

  try_statement: visitTry,
  try_with_resources_statement: visitTry,
  do_statement: loop,
  enhanced_for_statement: loop,
  for_statement: loop,
  while_statement: loop,
  return_statement: (walk, node) => walk.jump("return", node),
  throw_statement: (walk, node) => walk.jump("throw", node),
  break_statement: (walk, node) => walk.jump("break", node),
  yield_statement: (walk, node) => walk.jump("break", node),
  continue_statement: (walk, node) => walk.jump("continue", node),
};

function visitIf(walk: Walk<Values>, node: Node): void {
  const test = node.get("condition");
  walk.visit(test);
  walk.branch(walk.guards.of(test), node.get("consequence"), node.get("alternative"));
}

function visitTry(walk: Walk<Values>, node: Node): void {
  walk.visit(node.get("resources"));
  walk.attempt(node.get("body") as Node, node.ofType("catch_clause"), node.ofType("finally_clause"));
}
