/** Which instructions of a function run in one mode of a program. */
import { isDeepStrictEqual } from "node:util";
import { CONNECT_METHOD } from "../catalog/names.js";
import type { Branch, Constant, Expression, Instruction } from "../ir/ir.js";
import { append } from "../util/collections.js";
import type { Activation, Edge } from "./activation.js";
import { type DeadEnd, FlowGraph, indexesOf, joined, type Region } from "./flow-graph.js";
import type { Step } from "./spine.js";

/** The call is not made in this mode. */
export const CUT = Symbol("cut");

/** What a value must be for the way to go on: of this truth or, with a `word`, that word or not. */
export interface Expectation {
  truth: boolean;
  word?: { value: Constant } | "absent";
}

/** Makes the flow graph of a way's activations, with paths that end at these instructions. */
export type GraphMaker = (deadEnds?: readonly DeadEnd[]) => FlowGraph;

let lastId = 0;

export class Way {
  readonly id = ++lastId;
  /** Those of the survey that it was worked out from. */
  readonly activations: readonly Activation[];
  readonly steps: readonly Step[];
  readonly graph: FlowGraph;
  /** What leads on to a step or, in a helper, to a return. */
  readonly ahead: Region;
  /** What can run once serving has started. */
  readonly started: Region;
  readonly live: Region;
  /** The instructions that every path to a step or a return passes. */
  readonly unavoidable: ReadonlySet<number>;
  /** By the index of a call: what it must give. */
  readonly expectations = new Map<number, Expectation>();
  #edges: Map<number, Edge[]> | undefined;
  #leaving: Region | undefined;
  #connecting: Region | undefined;

  /** For a function on the spine: the code that shares a path with a step. */
  static through(activations: readonly Activation[], steps: readonly Step[], makeGraph: GraphMaker): Way {
    return new Way(activations, steps, makeGraph, () => steps.map(({ index }) => index));
  }

  /** For a helper that is called before serving starts: the code from which it can come back as its caller needs. */
  static returning(
    activations: readonly Activation[],
    makeGraph: GraphMaker,
    expected: Expectation | undefined,
    mayThrow: boolean,
  ): Way {
    const endsOf = (graph: FlowGraph): number[] => {
      const returns = graph.endingIn("return").filter((index) => graph.reachable[index]);
      const fitting = returns.filter((index) => !contradicts(returnedAt(graph.instructions, index), expected));
      const throws = mayThrow
        ? graph.endingIn("failure").filter((index) => graph.instructions[index]?.kind === "throw")
        : [];
      return [...(fitting.length > 0 ? fitting : returns), ...throws];
    };
    const way = new Way(activations, [], makeGraph, endsOf);
    // With several ways out, none of them has to be taken.
    const [only, other] = way.graph.endingIn("return").filter((index) => way.leadsOn(index));
    if (expected && only !== undefined && other === undefined)
      way.#expect(returnedAt(way.graph.instructions, only), expected);
    return way;
  }

  private constructor(
    activations: readonly Activation[],
    steps: readonly Step[],
    makeGraph: GraphMaker,
    endsOf: (graph: FlowGraph) => number[],
  ) {
    this.activations = activations;
    this.steps = steps;
    let graph = makeGraph();
    const ends = endsOf(graph);
    const active = steps.flatMap(({ index, isActive }) => (isActive && graph.reachable[index] ? index : []));
    const last = new Set(active.length > 0 ? active : ends);
    let ahead = graph.backward(ends);
    const passed = graph.unavoidable(ahead, last);
    const deadEnds = [...deadEndsOf(graph, ahead, passed), ...contradictionsIn(graph, ahead, passed)];
    if (deadEnds.length > 0) ahead = (graph = makeGraph(deadEnds)).backward(ends);
    this.graph = graph;
    this.unavoidable = deadEnds.length > 0 ? graph.unavoidable(ahead, last) : passed;

    const passive = steps.some(({ isDispatch }) => isDispatch)
      ? []
      : steps.filter(({ index, isActive }) => !isActive && graph.reachable[index]);
    this.ahead = passive.length > 0 ? joined(ahead, afterRegistering(graph, passive)) : ahead;
    this.started = graph.forward(active.flatMap((index) => graph.next(index)));
    const serving = this.started.slice();
    for (const index of active) serving[index] = 1;
    this.live = graph.withHandlers(joined(this.ahead, graph.withHandlers(serving, true)), false);

    for (const [index, truth] of this.decidedBranches()) {
      const branch = graph.instructions[index];
      if (branch?.kind === "branch") this.#expect(branch.test, { truth });
    }
  }

  get leadsToAnchor(): boolean {
    return this.steps.length > 0;
  }

  /** What the survey never ran is not cut: a handler may have changed what it tests. */
  isCut(index: number): boolean {
    return this.graph.ran[index] === 1 && this.live[index] === 0;
  }

  leadsOn(index: number): boolean {
    return this.ahead[index] === 1;
  }

  /** Whether serving has surely not started at the instruction, and has yet to. */
  isBefore(index: number): boolean {
    return this.ahead[index] === 1 && this.started[index] === 0;
  }

  /** The calls that put a transport to use once it is made. */
  get connections(): number[] {
    return indexesOf(this.started).filter((index) => {
      const call = this.graph.instructions[index];
      return call?.kind === "call" && call.callee.kind === "member" && CONNECT_METHOD.test(call.callee.name);
    });
  }

  /** Whether requests may have been handled before the instruction, as they have before the clean-up. */
  followsRequests(index: number): boolean {
    return this.started[index] === 1 && !(this.#connecting ??= this.graph.backward(this.connections))[index];
  }

  /** Whether the process always exits from here, perhaps cleanly, with nothing left to start. */
  isLeaving(index: number): boolean {
    if (!this.#leaving) {
      const returning = this.graph.backward(this.graph.endingIn("return"));
      this.#leaving = this.graph
        .backward(this.graph.endingIn("exit"))
        .map((exits, at) => Number(exits && !returning[at]));
    }
    return this.#leaving[index] === 1 && !this.leadsOn(index);
  }

  edgesAt(index: number): readonly Edge[] {
    if (!this.#edges) {
      this.#edges = new Map();
      for (const { edges } of this.activations) for (const edge of edges) append(this.#edges, edge.index, edge);
    }
    return this.#edges.get(index) ?? [];
  }

  /** The branches of which only one arm leads on, each with the truth that its test must have. */
  decidedBranches(): [index: number, truth: boolean][] {
    return decidedBranches(this.graph, this.ahead);
  }

  /** Passes an expectation back to the call that gives the value. */
  #expect(expression: Expression | undefined, expected: Expectation, depth = 0): void {
    if (!expression || depth > MAX_DEPTH) return;
    const inner = operandOf(expression, expected);
    if (inner) return this.#expect(...inner, depth + 1);
    if (expression.kind === "temporary" && expression.call !== undefined)
      this.expectations.set(expression.call, expected);
    const [only, other] = expression.kind === "variable" ? this.graph.assignmentsTo(expression) : [];
    if (only && !other) this.#expect(only.value, expected, depth + 1);
  }
}

const MAX_DEPTH = 6;

/** What follows the steps and goes on to return, if anything does. */
function afterRegistering(graph: FlowGraph, steps: readonly Step[]): Region {
  const returning = graph.backward(graph.endingIn("return"));
  const isEndless = !returning.includes(1);
  return graph
    .forward(steps.map(({ index }) => index))
    .map((isMember, index) => Number(isMember && (isEndless || returning[index])));
}

function decidedBranches(graph: FlowGraph, ahead: Region): [number, boolean][] {
  const decided: [number, boolean][] = [];
  for (const [index, branch] of graph.instructions.entries())
    if (ahead[index] && branch.kind === "branch" && ahead[index + 1] !== ahead[branch.target])
      decided.push([index, ahead[branch.target] ? branch.when : !branch.when]);
  return decided;
}

/** What an expectation of `!x`, `x === 1` or `x == null` asks of `x`. */
function operandOf(expression: Expression, expected: Expectation): [Expression, Expectation] | undefined {
  if (expression.kind === "binary" && expression.operator === "typed") return [expression.left, expected];
  if (expected.word) return undefined;
  const { truth } = expected;
  if (expression.kind === "unary" && expression.operator === "not") return [expression.operand, { truth: !truth }];
  if (expression.kind === "unary" && /^is-/.test(expression.operator))
    return [expression.operand, { truth, word: "absent" }];
  const isEquality = expression.kind === "binary" && expression.operator === "equals";
  return isEquality && expression.right.kind === "constant"
    ? [expression.left, { truth, word: expression.right }]
    : undefined;
}

function contradicts(value: Expression | undefined, expected: Expectation | undefined): boolean {
  if (value?.kind !== "constant" || !expected) return false;
  const { word, truth } = expected;
  return (
    truth !== (!word ? Boolean(value.value) : word === "absent" ? value.value == null : value.value === word.value)
  );
}

function returnedAt(instructions: readonly Instruction[], index: number): Expression | undefined {
  const instruction = instructions[index];
  return instruction?.kind === "return" ? instruction.value : undefined;
}

/**
 * The assignments after which a later test surely leaves the way:
 *
 *     if (dump) { print(); isDone = true; }
 *     if (isDone) return;
 */
function deadEndsOf(graph: FlowGraph, ahead: Region, unavoidable: ReadonlySet<number>): number[] {
  return decidedBranches(graph, ahead).flatMap(([index, truth]) => {
    const branch = graph.instructions[index];
    if (branch?.kind !== "branch" || !unavoidable.has(index)) return [];
    const [subject, expected] = operandOf(branch.test, { truth }) ?? [branch.test, { truth }];
    const assignments =
      subject.kind === "variable" ? graph.assignmentsTo(subject).filter((each) => each.index < index) : [];
    const lastFitting = assignments.findLastIndex(({ value }) => !contradicts(value, expected));
    return lastFitting < 0
      ? []
      : assignments.slice(lastFitting + 1).flatMap((each) => (unavoidable.has(each.index) ? [] : each.index));
  });
}

/**
 * The ways out of a branch that another test of the same flag rules out:
 *
 *     if (options.login || options.status) prepare();
 *     if (options.login) return logIn();
 */
function contradictionsIn(graph: FlowGraph, ahead: Region, unavoidable: ReadonlySet<number>): DeadEnd[] {
  const { instructions } = graph;
  const isFixed = (test: Expression): boolean =>
    test.kind === "member"
      ? isFixed(test.object) &&
        !instructions.some(
          (each) => each.kind === "store" && each.key.kind === "constant" && each.key.value === test.name,
        )
      : test.kind === "variable" && graph.assignmentsTo(test).length === 1;
  return decidedBranches(graph, ahead).flatMap(([index, truth]) => {
    const { test } = instructions[index] as Branch;
    // A flag that must be set by then may have been set in between, as in `if (!state.ready) start()`.
    if (truth || !unavoidable.has(index) || !isFixed(test)) return [];
    return instructions.slice(0, index).flatMap((other, from) => {
      if (other.kind !== "branch" || graph.next(from).length < 2 || !isDeepStrictEqual(other.test, test)) return [];
      return { from, to: other.when ? other.target : from + 1 };
    });
  });
}
