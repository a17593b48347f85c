/** The control flow of a function, as far as some of its activations took it. */
import type { Branch, Expression, Instruction, Try, Semantics } from "../ir/ir.js";
import { append } from "../util/collections.js";
import { type Activation, FELL_THROUGH, JUMPED } from "./activation.js";
import type { Assumptions, Truth } from "./assumptions.js";
import { NONE } from "./values.js";

/** A set of instructions: 1 at the index of each member. */
export type Region = Uint8Array;

/** `exit` is one that may be clean; `failure` is an uncaught throw or an exit with an error. */
export type Ending = "return" | "exit" | "failure";

/** An instruction from which no path goes on, or one way out of a branch. */
export type DeadEnd = number | { from: number; to: number };

interface Assignment {
  index: number;
  value: Expression;
}

const NOWHERE: readonly number[] = [];

export class FlowGraph {
  readonly instructions: readonly Instruction[];
  /** What ran in the activations, and what of that can run under the assumptions. */
  readonly ran: Region;
  readonly reachable: Region;
  /** The instructions that the next one follows, and where else some lead. */
  readonly #falling: Region;
  readonly #jumps = new Map<number, number[]>();
  readonly #endings = new Map<number, Ending>();
  readonly #tries: [index: number, Try][] = [];
  #jumpsInto: Map<number, number[]> | undefined;
  #assignments: Map<Expression, Assignment[]> | undefined;

  /** With `assumptions`, code that a comment marks `not-serving` is out too. Paths end at each of `deadEnds`. */
  constructor(
    activations: readonly Activation[],
    semantics: Semantics,
    assumptions?: Assumptions,
    deadEnds: readonly DeadEnd[] = [],
  ) {
    const instructions = (this.instructions = activations[0]?.routine.code.instructions ?? []);
    const exits = new Uint8Array(instructions.length);
    this.ran = new Uint8Array(instructions.length);
    for (const activation of activations) {
      for (let index = 0; index < instructions.length; index++) {
        const flow = activation.flow[index];
        if (!flow) continue;
        this.ran[index] = 1;
        exits[index] =
          (exits[index] as number) | (assumptions ? flow & allowed(activation, index, assumptions, semantics) : flow);
      }
      for (const event of activation.events)
        if (event.kind === "exit" && this.#endings.get(event.index) !== "exit")
          this.#endings.set(event.index, event.isClean ? "exit" : "failure");
    }
    this.#falling = new Uint8Array(instructions.length);
    for (const [index, instruction] of instructions.entries()) this.#link(instruction, index, exits[index] as number);
    this.#linkHandlers();
    for (const end of deadEnds) this.#cut(end);
    this.reachable = this.forward([0]);
  }

  next(index: number): readonly number[] {
    const jumps = this.#jumps.get(index) ?? [];
    return this.#falling[index] ? [index + 1, ...jumps] : jumps;
  }

  /** What can run from these instructions on. */
  forward(starts: readonly number[]): Region {
    return this.#closure(starts, 1, this.#jumps, this.ran);
  }

  /** What can run and lead to these instructions. */
  backward(ends: readonly number[]): Region {
    if (!this.#jumpsInto) {
      const into = (this.#jumpsInto = new Map<number, number[]>());
      this.#jumps.forEach((targets, index) => {
        for (const target of targets) append(into, target, index);
      });
    }
    return this.#closure(ends, -1, this.#jumpsInto, this.reachable);
  }

  /** Those that can run, in order. */
  assignmentsTo(variable: Expression): readonly Assignment[] {
    if (!this.#assignments) {
      this.#assignments = new Map();
      for (const [index, each] of this.instructions.entries())
        if (each.kind === "assign" && this.reachable[index])
          append(this.#assignments, each.target, { index, value: each.value });
    }
    return this.#assignments.get(variable) ?? [];
  }

  endingIn(...endings: Ending[]): number[] {
    const indexes: number[] = [];
    this.#endings.forEach((ending, index) => endings.includes(ending) && indexes.push(index));
    return indexes;
  }

  /** Adds the `finally` blocks, and with `catches` the handlers, of every `try` that the region enters. */
  withHandlers(region: Region, catches: boolean): Region {
    for (const [index, { end, target, targetEnd, isFinally }] of this.#tries) {
      if (!(catches || isFinally) || !region.subarray(index, end).includes(1)) continue;
      for (let at = target; at < targetEnd; at++) region[at] ||= this.reachable[at] as number;
    }
    return region;
  }

  /** The first instructions of the handlers that catch what is thrown at the index. */
  handlersOf(index: number): number[] {
    const around = this.#tries.flatMap(([at, each]) => (!each.isFinally && at < index && each.end > index ? each : []));
    return around.filter(({ end }) => end === around.at(-1)?.end).map(({ target }) => target);
  }

  /** The instructions of the region that every path through it passes before it reaches one of the ends. */
  unavoidable(region: Region, ends: ReadonlySet<number>): Set<number> {
    const found = new Set<number>();
    let horizon = 0;
    for (const index of indexesOf(region)) {
      if (horizon <= index) found.add(index);
      if (ends.has(index)) break;
      // An exception is left out: it gets no further than the code that it interrupts.
      if (this.instructions[index]?.kind !== "try")
        for (const target of this.#jumps.get(index) ?? NOWHERE) if (region[target]) horizon = Math.max(horizon, target);
    }
    return found;
  }

  #link(instruction: Instruction, index: number, exits: number): void {
    const { kind } = instruction;
    if (exits & FELL_THROUGH) this.#falling[index] = 1;
    if (kind === "try") this.#tries.push([index, instruction]);
    if (kind === "try" || exits & JUMPED)
      this.#jumps.set(index, [kind === "exclude" ? instruction.end : (instruction as Branch).target]);
    if (kind === "return") this.#endings.set(index, "return");
  }

  /** A handler follows a `throw`, or the end of its `try`. It does not follow a print that is followed by an exit. */
  #linkHandlers(): void {
    for (const [, { isFinally, end, target }] of this.#tries) if (!isFinally) append(this.#jumps, end - 1, target);
    for (const [index, instruction] of this.instructions.entries()) {
      if (this.#falling[index] || !this.ran[index]) continue;
      if (instruction.kind !== "throw" && (instruction.kind !== "call" || this.#endings.has(index))) continue;
      const handlers = this.handlersOf(index);
      for (const handler of handlers) append(this.#jumps, index, handler);
      if (handlers.length === 0) this.#endings.set(index, "failure");
    }
  }

  #cut(end: DeadEnd): void {
    const from = typeof end === "number" ? end : end.from;
    const isCut = (target: number): boolean => typeof end === "number" || target === end.to;
    if (isCut(from + 1)) this.#falling[from] = 0;
    this.#jumps.set(from, this.#jumps.get(from)?.filter((target) => !isCut(target)) ?? []);
  }

  #closure(starts: readonly number[], step: 1 | -1, jumps: ReadonlyMap<number, number[]>, within: Region): Region {
    const [region, pending, falling] = [new Uint8Array(within.length), starts.slice(), this.#falling];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      if (region[index] || !within[index]) continue;
      region[index] = 1;
      for (const other of jumps.get(index) ?? NOWHERE) pending.push(other);
      if (step > 0 ? falling[index] : index > 0 && falling[index - 1]) pending.push(index + step);
    }
    return region;
  }
}

function allowed(activation: Activation, index: number, assumptions: Assumptions, semantics: Semantics): number {
  const instruction = activation.routine.code.instructions[index];
  if (instruction?.kind === "exclude") return JUMPED;
  if (instruction?.kind !== "branch") return FELL_THROUGH | JUMPED;
  const guard = activation.guards?.get(index);
  let exits = guard ? 0 : FELL_THROUGH | JUMPED;
  for (const value of guard?.values ?? NONE) exits |= exitsFor(instruction, assumptions.truthOf(value, semantics));
  return exits;
}

/** The ways out of a branch whose test has this truth. */
export function exitsFor({ when }: Branch, truth: Truth): number {
  return truth === undefined ? FELL_THROUGH | JUMPED : truth === when ? JUMPED : FELL_THROUGH;
}

export function indexesOf(region: Region): number[] {
  const indexes = [];
  for (let index = 0; index < region.length; index++) if (region[index]) indexes.push(index);
  return indexes;
}

export function joined(first: Region, second: Region): Region {
  const region = first.slice();
  for (let index = 0; index < region.length; index++) if (second[index]) region[index] = 1;
  return region;
}
