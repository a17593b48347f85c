/**
 * Keeps objects out of the code that their own answer rules out:
 *
 *     if (!item.canResize()) return;
 *     item.resize();
 */

import type { Branch, Instruction, Variable } from "../ir/ir.js";
import type { Frame } from "./frame.js";

/** From one instruction up to another, the variable is no object with one of these sources. */
export interface Narrowing {
  variable: Variable;
  from: number;
  to: number;
  excluded: ReadonlySet<object | undefined>;
}

export function narrowingsAt({ activation, index }: Frame, { test, when, target }: Branch): Narrowing[] {
  const { instructions } = activation.routine.code;
  const call = test.kind === "temporary" && test.call === index - 1 ? instructions[test.call] : undefined;
  const variable = call?.kind === "call" && call.callee.kind === "member" ? call.callee.object : undefined;
  if (variable?.kind !== "variable" || target <= index) return [];
  const edges = activation.edges.filter((edge) => edge.index === index - 1 && edge.receiver);
  if (edges.length < 2) return [];

  const narrowing = (from: number, to: number, truth: boolean): Narrowing => {
    const fitting = edges.filter(({ to: { result } }) =>
      result.values.some((value) => value.kind !== "literal" || Boolean(value.value) === truth),
    );
    const excluded = new Set(edges.map(({ receiver }) => receiver));
    for (const { receiver } of fitting) excluded.delete(receiver);
    return { variable, from, to: Math.min(to, nextJoin(instructions, index, variable)), excluded };
  };
  // An arm always ends in a jump, which is not reached if the arm leaves the function.
  const leaves =
    /^(?:return|throw)$/.test(instructions[target - 2]?.kind ?? "") && isClosed(instructions, index, target);
  return [narrowing(index + 1, target - 1, !when), ...(leaves ? [narrowing(target, Infinity, when)] : [])];
}

/** Whether nothing in the arm jumps to its end or past it. */
function isClosed(instructions: readonly Instruction[], branch: number, target: number): boolean {
  return !instructions
    .slice(branch + 1, target - 1)
    .some((each) => "target" in each && Number(each.target) >= target - 1);
}

/** The first instruction after the test that can be reached without it, or that assigns the variable. */
function nextJoin(instructions: readonly Instruction[], branch: number, variable: Variable): number {
  return instructions.reduce((first, each, index) => {
    const isJump = each.kind === "branch" || each.kind === "jump" || each.kind === "try";
    const join =
      index < branch && isJump ? each.target : each.kind === "assign" && each.target === variable ? index : -1;
    return join > branch ? Math.min(first, join) : first;
  }, Infinity);
}
