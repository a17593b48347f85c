/** Runs the instructions of one activation, once. */
import type { Branch, Expression, Instruction } from "../ir/ir.js";
import { FELL_THROUGH, JUMPED, RAN } from "./activation.js";
import { testOf } from "./assumptions.js";
import { call } from "./calls.js";
import { narrowedToChosen } from "./chosen-command.js";
import { declare } from "./classes.js";
import { giveAway } from "./escapes.js";
import { unlessRepeated } from "./executions.js";
import { evaluate, mention } from "./expressions.js";
import { exitsFor } from "./flow-graph.js";
import type { Frame } from "./frame.js";
import { exitToOtherMode } from "./mode-options.js";
import { load } from "./modules.js";
import { narrowAt } from "./narrowing.js";
import { store } from "./stores.js";
import { noteCutThrows } from "./thrown.js";
import { type Flag, flag, NONE, type Values } from "./values.js";
import { union } from "./sets.js";

/** A loop rarely finds anything new after this many rounds. */
const MAX_ROUNDS = 4;

/** Runs all of the function, or its instructions from `start` up to `end`. Says whether a path reaches `end`. */
export function run(frame: Frame, start = 0, end = frame.activation.flow.length): boolean {
  const { solver, activation } = frame;
  const { flow, way } = activation;
  const { instructions } = activation.routine.code;
  const isReached = new Array<number>(instructions.length + 1).fill(0);
  let loops: Map<number, { changes: number; rounds: number }> | undefined;
  /** The furthest instruction that some path has jumped to. Up to there, the code is conditional. */
  let horizon = start === 0 ? 0 : end;
  let hasReturned = false;
  isReached[start] = 1;

  for (let index = start; index < end; index++) {
    if (!isReached[index] || way?.isCut(index)) continue;
    const instruction = instructions[index] as Instruction;
    frame.index = index;
    frame.isRepeat = flow[index] !== 0;
    frame.isOnEveryPath = horizon <= index;
    frame.isOnEveryCall = horizon <= index && !hasReturned;
    solver.work++;

    let exits = FELL_THROUGH;
    let target = 0;
    switch (instruction.kind) {
      case "branch":
        exits = exitsOf(frame, instruction);
        target = instruction.target;
        if (exits === (FELL_THROUGH | JUMPED)) narrowAt(frame, instruction);
        break;
      case "jump":
        exits = JUMPED;
        target = instruction.target;
        break;
      case "loop":
        horizon = Math.max(horizon, instruction.end + 1);
        loops ??= new Map();
        loops.set(index, { changes: frame.changes, rounds: (loops.get(index)?.rounds ?? 0) + 1 });
        break;
      case "try":
        // What surely runs in `try { serve(); } catch { ... }` is as sure as without the `try`.
        if (!instruction.isFinally && (way?.leadsOn(instruction.target) ?? true))
          horizon = Math.max(horizon, instruction.target);
        isReached[instruction.target] = 1;
        break;
      case "resume":
        exits = isReached[instruction.after] ? FELL_THROUGH : 0;
        break;
      case "exclude":
        exits = solver.plan ? JUMPED : FELL_THROUGH | JUMPED;
        target = instruction.end;
        break;
      case "return":
        hasReturned = true;
        exits = finish(frame, valuesOf(frame, instruction.value));
        break;
      default:
        exits = execute(frame, instruction) ? FELL_THROUGH : 0;
    }

    flow[index] = (flow[index] as number) | RAN | exits;
    if (exits & FELL_THROUGH) isReached[index + 1] = 1;
    if (!(exits & JUMPED)) continue;
    isReached[target] = 1;
    horizon = Math.max(horizon, target);
    const loop = target <= index ? loops?.get(target) : undefined;
    if (loop && loop.changes !== frame.changes && loop.rounds < MAX_ROUNDS) index = target - 1;
  }
  if (way) noteCutThrows(frame, way);
  return isReached[end] === 1;
}

/** Says whether the next instruction follows. */
function execute(frame: Frame, instruction: Instruction): boolean {
  switch (instruction.kind) {
    case "assign": {
      const { target, value, isMention } = instruction;
      const values = isMention ? mention(frame, valuesOf(frame, value)) : valuesOf(frame, value);
      if (target.kind === "variable") frame.assignVariable(target, narrowedToChosen(frame, instruction, values));
      else keep(frame, target.slot, values);
      return true;
    }
    case "store":
      unlessRepeated(store, frame, instruction);
      return true;
    case "declare":
      declare(frame, evaluate(frame, instruction.value));
      return true;
    case "load":
      keep(frame, instruction.result, load(frame, instruction));
      return true;
    case "call": {
      const result = unlessRepeated(call, frame, instruction);
      keep(frame, instruction.result, result ?? NONE);
      return result !== undefined;
    }
    case "yield":
      yieldValue(frame, instruction.value);
      return true;
    default:
      return instruction.kind !== "throw";
  }
}

/** Of an instruction's only expression. */
function valuesOf(frame: Frame, expression: Expression): Values {
  const { kind } = expression;
  const isCheap = kind === "temporary" || kind === "variable" || kind === "constant";
  return isCheap ? evaluate(frame, expression) : unlessRepeated(evaluate, frame, expression);
}

function yieldValue(frame: Frame, value: Expression): void {
  const yielded = frame.activation.made("yielded", () => frame.make("list"));
  frame.add(yielded.rest, evaluate(frame, value));
  finish(frame, yielded.only);
}

function keep({ temporaries }: Frame, slot: number, values: Values): void {
  temporaries[slot] = union(temporaries[slot] ?? NONE, values);
}

function finish(frame: Frame, values: Values): number {
  const { activation, solver, instruction } = frame;
  if (!activation.mayReturn) solver.notify(activation.result);
  activation.mayReturn = true;
  if (activation.routine.code.isGenerator && instruction.kind === "return") return 0;
  frame.add(activation.result, values);
  if (activation.isEscaped) giveAway(frame, values);
  return 0;
}

function exitsOf(frame: Frame, branch: Branch): number {
  const { test, target } = branch;
  const { activation, solver, index } = frame;
  const values = valuesOf(frame, test);
  let exits = values.length === 0 ? FELL_THROUGH | JUMPED : 0;
  let flags: Flag[] | undefined;
  for (const value of values) {
    exits |= exitsFor(branch, solver.assumptions.truthOf(value, frame.program.semantics));
    const asked = value.kind === "api" && value.input ? flag(undefined, testOf(value))[0] : value;
    if (asked?.kind === "flag") (flags ??= []).push(asked);
  }
  if (flags || activation.guards?.has(index))
    (activation.guards ??= new Map()).set(index, { flags: flags ?? [], values });
  if (exits === (FELL_THROUGH | JUMPED)) exits &= ~exitToOtherMode(frame, branch, values);

  // Where only one arm leads to serving, that one is taken, whatever a name suggests.
  const { way } = activation;
  if (!way || way.isCut(target) === way.isCut(index + 1)) return exits;
  const open = way.isCut(target) ? FELL_THROUGH : JUMPED;
  if (!way.leadsToAnchor || !way.leadsOn(index)) return exits & open;
  if (!(exits & open) && values.every(({ kind }) => kind === "literal")) (activation.forced ??= new Set()).add(index);
  else activation.forced?.delete(index);
  return open;
}
