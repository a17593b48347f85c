/**
 * A function runs again whenever a cell that it has read changes. Most of its instructions would then only repeat
 * themselves, so those that have the same inputs as before are not executed again.
 */
import type { Temporary, Variable } from "../ir/ir.js";
import type { Activation } from "./activation.js";
import type { Frame } from "./frame.js";
import { areSame } from "./sets.js";
import type { Values } from "./values.js";

type Local = Variable | Temporary;

/** Each variable or temporary, and after it what it held. Pairs would take three times the memory. */
type Inputs = readonly (Local | Values)[];

const NO_INPUTS: Inputs = [];

/** The last time that an activation executed one of its instructions. It reads cells in the activation's place. */
export class Execution {
  readonly activation: Activation;
  /** A cell that it has read has changed since. */
  isStale = false;
  result: Values | undefined;
  /** These two decide whether an assignment replaces what was there. */
  readonly #isOnEveryCall: boolean;
  readonly #isCertain: boolean;
  #inputs = NO_INPUTS;

  constructor({ activation, isOnEveryCall }: Frame) {
    this.activation = activation;
    this.#isOnEveryCall = isOnEveryCall;
    this.#isCertain = activation.isCertain;
  }

  /** It has read what no cell tells it of. */
  noteInput(local: Local, values: Values): void {
    const inputs = this.#inputs;
    if (inputs === NO_INPUTS) this.#inputs = [local, values];
    else (inputs as (Local | Values)[]).push(local, values);
  }

  /** Whether the frame's instruction would do the same now. */
  holdsIn(frame: Frame): boolean {
    if (this.isStale || this.#isOnEveryCall !== frame.isOnEveryCall || this.#isCertain !== frame.activation.isCertain)
      return false;
    const inputs = this.#inputs;
    for (let at = 0; at < inputs.length; at += 2) {
      const local = inputs[at] as Local;
      const now = local.kind === "variable" ? frame.readVariable(local) : frame.readTemporary(local);
      if (!areSame(now, inputs[at + 1] as Values)) return false;
    }
    return true;
  }
}

export type CellReader = Activation | Execution;

export function activationOf(reader: CellReader): Activation {
  return reader instanceof Execution ? reader.activation : reader;
}

/** What `execute` gives for the costly part of the frame's instruction, or what it gave the last time if that still holds. */
export function unlessRepeated<Part, Result extends Values | undefined>(
  execute: (frame: Frame, part: Part) => Result,
  frame: Frame,
  part: Part,
): Result {
  const { executions } = frame.activation;
  if (!executions) return execute(frame, part);
  let execution = executions[frame.index];
  if (!execution?.holdsIn(frame)) {
    execution = executions[frame.index] = frame.execution = new Execution(frame);
    execution.result = execute(frame, part);
    frame.execution = undefined;
  }
  return execution.result as Result;
}
