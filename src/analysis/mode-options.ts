/**
 * An option that opens the same code as another command is that mode's, and is off while serving:
 *
 *     if (command === undefined || options.tui) showScreen();
 */
import { LOG_SWITCH, SERVING_NAME, snakeCase } from "../catalog/names.js";
import type { Branch } from "../ir/ir.js";
import { type Activation, FELL_THROUGH, JUMPED } from "./activation.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import { nameOf } from "./guards.js";
import type { Value, Values } from "./values.js";

/** The way out of the running branch that only such an option takes; 0 if there is none. */
export function exitToOtherMode(frame: Frame, { test, when, target }: Branch, values: Values): number {
  const { solver, activation } = frame;
  if (!solver.plan || !(values.some(isOption) || (activation.runsAtStart && takesOptions(activation)))) return 0;
  const name = snakeCase(nameOf(frame, test));
  if (LOG_SWITCH.test(name) || SERVING_NAME.test(name)) return 0;
  const closed = [-1, 1].flatMap((direction) => closedBeside(frame, direction));
  const arm = when ? target : frame.index + 1;
  // An option may well skip what another command skips too.
  const isEmpty = /^(?:jump|return)$/.test(activation.routine.code.instructions[arm]?.kind ?? "");
  return closed.includes(arm) && !isEmpty ? (when ? JUMPED : FELL_THROUGH) : 0;
}

/** What the function of a command tests, it has mostly worked out from its options. */
function takesOptions({ arguments: given }: Activation): boolean {
  return given.some((values) => values.some(isOption));
}

function isOption(value: Value): boolean {
  return value.kind === "api" && value.input === "argv";
}

/** Where the other operands of the test would lead in another mode. */
function closedBeside(frame: Frame, direction: number): number[] {
  const { activation, solver } = frame;
  const closed: number[] = [];
  for (let index = frame.index + direction; ; index += direction) {
    const operand = activation.routine.code.instructions[index];
    if (operand?.kind !== "branch") return closed;
    const [value, other] = evaluate(frame, operand.test);
    const asksForMode = value?.kind === "flag" && !other && /^(?:help|command|subcommand)$/.test(value.fact ?? "");
    const truth = asksForMode ? solver.assumptions.ofFlag(value) : undefined;
    if (truth !== undefined) closed.push(truth === operand.when ? index + 1 : operand.target);
  }
}
