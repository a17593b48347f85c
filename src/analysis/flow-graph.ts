/** The control flow of a function, as far as some of its activations took it. */
import type { Branch, Expression, Instruction, Try, Semantics } from "../ir/ir.js";
import { append } from "../util/collections.js";
import { type Activation, FELL_THROUGH, JUMPED } from "./activation.js";
import type { Assumptions } from "./assumptions.js";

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

export class FlowGraph {
  readonly instructions: readonly Instruction[];
  /** What ran in the activations, and what of that can run under the assumptions. */
  readonly ran: Region;
  readonly reachable: Region;
  readonly #next: number[][];
  readonly #endings = new Map<number, Ending>();
  #tries: (Try & { at: number })[] | undefined;
  #previous: number[][] | undefined;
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
    this.#next = instructions.map((instruction, index) => this.#successors(instruction, index, exits[index] as number));
    this.#linkHandlers(exits);
    for (const end of deadEnds) {
      if (typeof end === "number") this.#next[end] = [];
      else this.#next[end.from] = this.next(end.from).filter((index) => index !== end.to);
    }
    this.reachable = this.forward([0]);
  }

  next(index: number): readonly number[] {
    return this.#next[index] ?? [];
  }

  /** What can run from these instructions on. */
  forward(starts: Iterable<number>): Region {
    return this.#closure(starts, this.#next, this.ran);
  }

  /** What can run and lead to these instructions. */
  backward(ends: Iterable<number>): Region {
    if (!this.#previous) {
      this.#previous = this.#next.map(() => []);
      for (const [index, targets] of this.#next.entries())
        for (const target of targets) this.#previous[target]?.push(index);
    }
    return this.#closure(ends, this.#previous, this.reachable);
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
    return [...this.#endings].flatMap(([index, ending]) => (endings.includes(ending) ? index : []));
  }

  /** Adds the `finally` blocks, and with `catches` the handlers, of every `try` that the region enters. */
  withHandlers(region: Region, catches: boolean): Region {
    for (const [index, instruction] of this.instructions.entries()) {
      if (instruction.kind !== "try" || !(catches || instruction.isFinally)) continue;
      if (!region.subarray(index, instruction.end).includes(1)) continue;
      for (let at = instruction.target; at < instruction.targetEnd; at++) region[at] ||= this.reachable[at] as number;
    }
    return region;
  }

  /** The first instructions of the handlers that catch what is thrown at the index. */
  handlersOf(index: number): number[] {
    this.#tries ??= this.instructions.flatMap((each, at) =>
      each.kind === "try" && !each.isFinally ? { ...each, at } : [],
    );
    const around = this.#tries.filter(({ at, end }) => at < index && end > index);
    return around.filter(({ end }) => end === around.at(-1)?.end).map(({ target }) => target);
  }

  /** The instructions of the region that every path through it passes before it reaches one of the ends. */
  unavoidable(region: Region, ends: ReadonlySet<number>): Set<number> {
    const found = new Set<number>();
    let horizon = 0;
    for (const [index, isMember] of region.entries()) {
      if (!isMember) continue;
      if (horizon <= index) found.add(index);
      if (ends.has(index)) break;
      // An exception is left out: it gets no further than the code that it interrupts.
      if (this.instructions[index]?.kind !== "try")
        for (const target of this.next(index)) if (region[target]) horizon = Math.max(horizon, target);
    }
    return found;
  }

  #successors(instruction: Instruction, index: number, exits: number): number[] {
    const next = exits & FELL_THROUGH ? [index + 1] : [];
    if (instruction.kind === "try") next.push(instruction.target);
    else if (exits & JUMPED)
      next.push(instruction.kind === "exclude" ? instruction.end : (instruction as Branch).target);
    if (instruction.kind === "return") this.#endings.set(index, "return");
    return next;
  }

  /** A handler follows a `throw`, or the end of its `try`. It does not follow a print that is followed by an exit. */
  #linkHandlers(exits: Uint8Array): void {
    for (const [index, instruction] of this.instructions.entries()) {
      if (instruction.kind === "try" && !instruction.isFinally)
        this.#next[instruction.end - 1]?.push(instruction.target);
      const isStuck =
        instruction.kind === "call" && !((exits[index] as number) & FELL_THROUGH) && !this.#endings.has(index);
      if (!this.ran[index] || (instruction.kind !== "throw" && !isStuck)) continue;
      const handlers = this.handlersOf(index);
      this.#next[index]?.push(...handlers);
      if (handlers.length === 0) this.#endings.set(index, "failure");
    }
  }

  #closure(starts: Iterable<number>, edges: number[][], within: Region): Region {
    const region = new Uint8Array(this.instructions.length);
    const pending = [...starts];
    for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
      if (region[index] || !within[index]) continue;
      region[index] = 1;
      for (const other of edges[index] ?? []) pending.push(other);
    }
    return region;
  }
}

function allowed(activation: Activation, index: number, assumptions: Assumptions, semantics: Semantics): number {
  const instruction = activation.routine.code.instructions[index];
  if (instruction?.kind === "exclude") return JUMPED;
  const guard = activation.guards?.get(index);
  if (!guard || instruction?.kind !== "branch") return FELL_THROUGH | JUMPED;
  return guard.values.reduce((exits, value) => {
    const truth = assumptions.truthOf(value, semantics);
    return exits | (truth === undefined ? FELL_THROUGH | JUMPED : truth === instruction.when ? JUMPED : FELL_THROUGH);
  }, 0);
}

export function indexesOf(region: Region): number[] {
  const indexes = [];
  for (let index = region.indexOf(1); index >= 0; index = region.indexOf(1, index + 1)) indexes.push(index);
  return indexes;
}

export function joined(first: Region, ...others: Region[]): Region {
  return first.map((isMember, index) => Number(isMember === 1 || others.some((other) => other[index])));
}
