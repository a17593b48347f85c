import type { TSESTree } from "@typescript-eslint/utils";
import type { Arm, Condition } from "../../reach/summary.js";
import { not } from "../../syntax/conditions.js";
import { type Node, unwrap } from "../../syntax/nodes.js";
import type { Fate } from "./recorder.js";
import { forEachChild } from "./tree.js";
import type { Visitors, Walk } from "./walk.js";

type Loop =
  | TSESTree.DoWhileStatement
  | TSESTree.ForInStatement
  | TSESTree.ForOfStatement
  | TSESTree.ForStatement
  | TSESTree.WhileStatement;

/** Records branches, loops and jumps. */
export const FLOW_VISITORS: Visitors = {
  IfStatement: visitIf,
  ConditionalExpression: visitIf,

  LogicalExpression(walk, node, fate) {
    const operandFate = fate === "stored" ? "pass" : fate;
    walk.visit(node.left, operandFate);
    walk.guards?.noteChoice(walk.record.unit, node);
    const left = node.operator === "??" ? undefined : walk.conditions.of(node.left);
    const when = node.operator === "&&" ? left : not(left);
    const arm = armOf(walk, node.right, operandFate, when);
    walk.record.flow({ kind: "branch", start: arm.start, end: arm.end, arms: [arm] });
  },

  AssignmentPattern(walk, node) {
    walk.guards?.noteChoice(walk.record.unit, node);
    forEachChild(node, (child) => walk.visit(child));
  },

  SwitchStatement(walk, node) {
    walk.visit(node.discriminant, "mention");
    const arms = node.cases.map((clause) => ({
      ...walk.record.block(clause, () => [clause.test, ...clause.consequent].forEach((child) => walk.visit(child))),
      when: clause.test ? walk.conditions.equality(node.discriminant, clause.test) : undefined,
      isOtherwise: !clause.test,
    }));
    walk.record.flow({ kind: "switch", start: node.discriminant.range[1], end: node.range[1], arms });
  },

  TryStatement(walk, { block, handler, finalizer, range }) {
    walk.record.flow({
      kind: "try",
      start: range[0],
      end: range[1],
      body: armOf(walk, block),
      handlers: handler ? [armOf(walk, handler)] : [],
      finalizer: finalizer ? armOf(walk, finalizer) : undefined,
    });
  },

  DoWhileStatement: visitLoop,
  ForInStatement: visitLoop,
  ForOfStatement: visitLoop,
  ForStatement: visitLoop,
  WhileStatement: visitLoop,

  ReturnStatement(walk, { argument, range }) {
    walk.visit(argument);
    const result = argument && unwrap(argument);
    const value = !result ? false : result.type === "Literal" ? Boolean(result.value) : undefined;
    walk.record.flow({ kind: "return", at: range[1], value });
  },
  ThrowStatement(walk, { argument, range }) {
    walk.visit(argument);
    walk.record.flow({ kind: "throw", at: range[1] });
  },
  BreakStatement: (walk, { range }) => walk.record.flow({ kind: "break", at: range[1] }),
  ContinueStatement: (walk, { range }) => walk.record.flow({ kind: "continue", at: range[1] }),
};

function visitIf(walk: Walk, node: TSESTree.ConditionalExpression | TSESTree.IfStatement, fate: Fate): void {
  const armFate = fate === "stored" ? "pass" : fate;
  walk.visit(node.test, "mention");
  walk.guards?.noteChoice(walk.record.unit, node);
  const arms = [armOf(walk, node.consequent, armFate, walk.conditions.of(node.test))];
  if (node.alternate) arms.push({ ...armOf(walk, node.alternate, armFate), isOtherwise: true });
  walk.record.flow({ kind: "branch", start: node.consequent.range[0], end: node.range[1], arms });
}

function visitLoop(walk: Walk, node: Loop): void {
  const head =
    "left" in node ? [node.left, node.right] : "init" in node ? [node.init, node.test, node.update] : [node.test];
  for (const child of head) walk.visit(child);
  walk.record.flow({ kind: "loop", ...armOf(walk, node.body) });
}

function armOf(walk: Walk, node: Node, fate?: Fate, when?: Condition): Arm {
  const arm: Arm = walk.record.block(node, () => walk.visit(node, fate));
  arm.when = when;
  return arm;
}
