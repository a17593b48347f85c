/**
 * Keeps a table's other commands out of the variable through which the serving one is run:
 *
 *     const command = commands[word];
 *     if (command.needsLogin) await logIn();
 *     await command.run();
 */
import type { Instruction } from "../ir/ir.js";
import type { Frame } from "./frame.js";
import { definitionOf } from "./members.js";
import { where } from "./sets.js";
import type { Value, Values } from "./values.js";

/** Of the values that an instruction assigns, those with which the function can go on to serve. */
export function narrowedToChosen(
  frame: Frame,
  { target, value }: Instruction & { kind: "assign" },
  values: Values,
): Values {
  const { way } = frame.activation;
  const step = way?.steps[0];
  if (!step || values.length < 2 || way.steps.some(({ index }) => index !== step.index)) return values;
  const call = way.graph.instructions[step.index];
  if (call?.kind !== "call" || call.callee.kind !== "member" || call.callee.object !== target) return values;
  const isInLoop = value.kind === "unary" && value.operator === "element";
  if (isInLoop || way.graph.assignmentsTo(target).length !== 1) return values;

  const { name } = call.callee;
  const chosen = frame.solver.plan?.chosenAt(way, step.index);
  const serves = (each: Value): boolean =>
    each.kind === "object" &&
    definitionOf(frame, each, name).some((method) => method.kind === "closure" && chosen?.has(method.routine));
  return values.some(serves) ? where(values, (each) => each.kind !== "object" || serves(each)) : values;
}
