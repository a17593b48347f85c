/**
 * Keeps values out of the code that their own answer rules out:
 *
 *     if (!item.canResize()) return;        if (name.startsWith("tool_"))
 *     item.resize();                          this[name]();
 */

import { AFFIX_TEST } from "../catalog/collections.js";
import type { Branch, Call, Expression, Instruction, Member, Variable } from "../ir/ir.js";
import type { Activation } from "./activation.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import { unionOf, where } from "./sets.js";
import { withAffix } from "./strings.js";
import { NONE, type Value, type Values } from "./values.js";

/** From one instruction up to another, the variable holds less than it may elsewhere. */
export interface Narrowing {
  variable: Variable;
  from: number;
  to: number;
  narrow: (values: Values) => Values;
}

/** What is left of the values if the test has this truth. */
type Test = (values: Values, truth: boolean) => Values;

/** Past these, a function's further tests are forgotten, as is a test of a larger set. */
const [MAX_NARROWINGS, MAX_VALUES] = [32, 200];

/** For each branch: up to where its test says something of the variable, and where its arm goes on. */
const reaches = new WeakMap<Branch, [join: number, after: number]>();

export function narrowAt(frame: Frame, branch: Branch): void {
  const { activation, index } = frame;
  const { test, target } = branch;
  if (target <= index || frame.narrowings.length > MAX_NARROWINGS) return;
  const { instructions } = activation.routine.code;
  const call = test.kind === "temporary" && test.call === index - 1 ? (instructions[test.call] as Call) : undefined;
  const variable = call ? call.callee.kind === "member" && call.callee.object : subjectOf(test);
  if (!variable || variable.kind !== "variable") return;
  const asked = call ? (byAffix(call) ?? byAnswers(activation, index - 1)) : byOutcomes(frame, test, variable);
  if (asked) narrowArms(frame, branch, variable, asked);
}

function narrowArms({ activation, index, narrowings }: Frame, branch: Branch, variable: Variable, asked: Test): void {
  const { instructions } = activation.routine.code;
  const { when, target } = branch;
  if (!reaches.has(branch))
    reaches.set(branch, [nextJoin(instructions, index, variable), leftFor(instructions, index, target)]);
  const [join, after] = reaches.get(branch) as [number, number];
  const add = (from: number, to: number, truth: boolean): unknown =>
    narrowings.push({ variable, from, to: Math.min(to, join), narrow: (values) => asked(values, truth) });
  add(index + 1, target - 1, !when);
  if (after > target) add(target, after, when);
}

/** The `item` of `!item`, `item.kind === "file"` or `item instanceof Folder`. */
function subjectOf(test: Expression): Expression {
  if (test.kind === "unary") return subjectOf(test.operand);
  if (test.kind === "member") return test.object;
  const isAsked =
    test.kind === "binary" &&
    (test.operator === "is-a" || (test.operator === "equals" && test.right.kind === "constant"));
  return isAsked ? subjectOf(test.left) : test;
}

/** Tries the test on each value alone. */
function byOutcomes(frame: Frame, test: Expression, variable: Variable): Test | undefined {
  const { index, narrowings, solver, program } = frame;
  const all = frame.isOnlyWriterOf(variable) ? frame.readVariable(variable) : NONE;
  if (all.length < 2 || all.length > MAX_VALUES) return undefined;
  const [alwaysTrue, alwaysFalse] = [new Set<Value>(), new Set<Value>()];
  for (const value of all) {
    if (value.kind === "unknown") continue;
    narrowings.push({ variable, from: index, to: index + 1, narrow: () => value.only });
    const [outcome, other] = evaluate(frame, test);
    narrowings.pop();
    const truth = outcome && !other ? solver.assumptions.truthOf(outcome, program.semantics) : undefined;
    if (truth !== undefined) (truth ? alwaysTrue : alwaysFalse).add(value);
  }
  if (alwaysTrue.size + alwaysFalse.size === 0) return undefined;
  return (values, truth) => where(values, (value) => !(truth ? alwaysFalse : alwaysTrue).has(value));
}

/** Only a part of a name counts, by which a member may be looked up. */
function byAffix({ callee, arguments: [given, other] }: Call): Test | undefined {
  const { name } = callee as Member;
  const affix = given?.value.kind === "constant" && !other ? String(given.value.value) : "";
  if (!AFFIX_TEST.test(name) || !/^\w+$/.test(affix)) return undefined;
  return (values, truth) => (truth ? unionOf(values, (value) => withAffix(value, name, affix)) : values);
}

/** Asks the method of each object that the instruction has called. */
function byAnswers({ edges }: Activation, call: number): Test | undefined {
  const methods = edges.filter(({ index, receiver }) => index === call && receiver);
  if (methods.length < 2) return undefined;
  const [unlessFalse, unlessTrue] = [false, true].map((truth) => {
    const excluded = new Set(methods.map(({ receiver }) => receiver));
    for (const { receiver, to } of methods)
      if (to.result.values.some((value) => value.kind !== "literal" || Boolean(value.value) === truth))
        excluded.delete(receiver);
    return excluded;
  });
  return (values, truth) =>
    where(values, (value) => value.kind !== "object" || !(truth ? unlessTrue : unlessFalse)?.has(value.source));
}

/** Where the arm goes on, if it always skips what follows it: `Infinity` for a return. Else 0. */
function leftFor(instructions: readonly Instruction[], branch: number, target: number): number {
  // An arm always ends in a jump, which is not reached if the arm leaves before it.
  const last = instructions[target - 2];
  const jumpsOut = (each: Instruction): boolean => "target" in each && Number(each.target) >= target - 1;
  if (instructions.slice(branch + 1, target - 2).some(jumpsOut)) return 0;
  return last?.kind === "return" || last?.kind === "throw" ? Infinity : last?.kind === "jump" ? last.target : 0;
}

/** The first instruction after the test that can be reached without it, or with the variable assigned anew. */
function nextJoin(instructions: readonly Instruction[], branch: number, variable: Variable): number {
  let [first, loop] = [Infinity, Infinity];
  for (const [index, each] of instructions.entries()) {
    if (index <= branch) {
      const isJump = index < branch && (each.kind === "branch" || each.kind === "jump" || each.kind === "try");
      if (isJump && each.target > branch) first = Math.min(first, each.target);
    } else if (each.kind === "loop") loop = Math.min(loop, index);
    else if (each.kind === "assign" && each.target === variable) return Math.min(first, loop, index);
  }
  return first;
}
