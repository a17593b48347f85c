import { memo } from "./collections.js";
import { type Exit, FlowGraph, type Stretch } from "./flow-graph.js";
import type { Module, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import type { Condition, Flow } from "./summary.js";
import { type Facts, type Truth, truthOf } from "./truth.js";

/** The part of one unit that runs in some situation. */
export interface Live {
  has(at: number): boolean;
  /** Whether serving has surely not started here. */
  isBefore(at: number): boolean;
  /** Whether the process always exits from here, perhaps cleanly, without starting to serve. */
  isLeaving(at: number): boolean;
  /** What the call at this offset must return for the unit to go on towards serving. */
  expectedAt(at: number): boolean | undefined;
}

/** A place that leads towards an anchor. A passive one only registers something that will. */
export interface Step {
  at: number;
  isActive: boolean;
}

const EVERYTHING: Live = {
  has: () => true,
  isBefore: () => false,
  isLeaving: () => false,
  expectedAt: () => undefined,
};

/** Works out which part of a unit runs in one program. Most units have no guard or exit, and need no flow graph. */
export class Paths {
  readonly #linker: Linker;
  readonly #entry: Module;
  readonly #facts: Facts;
  readonly #whole = new Map<Node, Live>();
  readonly #unguarded = new Map<Node, FlowGraph | undefined>();
  readonly #returning = new Map<boolean | undefined, Map<Node, Live>>();
  readonly #exitOfCall = new Map<Node, Exit | undefined>();

  constructor(linker: Linker, entry: Module, facts: Facts) {
    this.#linker = linker;
    this.#entry = entry;
    this.#facts = facts;
  }

  /** All that no guard rules out. */
  whole(node: Node): Live {
    return memo(this.#whole, node, () => {
      const graph = this.#graphIfNeeded(node, this.#facts, false);
      return graph ? liveIn(graph, graph.reachable) : EVERYTHING;
    });
  }

  /** For a helper called before serving starts: the code from which it can return, with the result if one is expected. */
  returning(node: Node, expected?: boolean): Live {
    return memo(
      memo(this.#returning, expected, () => new Map<Node, Live>()),
      node,
      () => {
        const facts = { ...this.#facts, command: false };
        const graph = expected === undefined ? this.#graphIfNeeded(node, facts, true) : this.#graph(node, facts);
        if (!graph) return EVERYTHING;
        const returns = graph.endingIn("return");
        const matching = returns.filter(
          (stretch) => graph.reachable.has(stretch) && (stretch.returns ?? expected) === expected,
        );
        return liveIn(graph, graph.backward(expected === undefined || matching.length === 0 ? returns : matching));
      },
    );
  }

  /** For a unit on the way to an anchor: the code that shares a path with a step. */
  through(node: Node, steps: readonly Step[]): Live {
    const graph = this.#graphThatReaches(node, steps);
    const reached = steps.filter(({ at }) => graph.reachable.has(graph.at(at)));
    const stretchesOf = (isActive: boolean): Stretch[] =>
      reached.filter((step) => step.isActive === isActive).map(({ at }) => graph.at(at));
    const [active, passive] = [stretchesOf(true), stretchesOf(false)];

    const ahead = graph.backward([...active, ...passive]);
    const started = graph.forward(active.flatMap(({ next, handlers }) => [...next, ...handlers]));
    const returning = graph.backward(graph.endingIn("return"));
    const registered = [...graph.forward(passive)].filter((stretch) => returning.size === 0 || returning.has(stretch));
    const live = liveIn(graph, new Set([...ahead, ...started, ...registered]));

    const startsBefore = (at: number): boolean =>
      reached.some((step) => step.isActive && step.at < at && graph.at(step.at) === graph.at(at));
    const hasStepAhead = (at: number): boolean =>
      graph.at(at).next.some((next) => ahead.has(next)) ||
      reached.some((step) => step.at >= at && graph.at(step.at) === graph.at(at));
    return {
      ...live,
      isBefore: (at) => !started.has(graph.at(at)) && !startsBefore(at),
      isLeaving: (at) => live.isLeaving(at) && !hasStepAhead(at),
    };
  }

  /** Whether anything but "this is not the main module" keeps the position from running. */
  canRun(node: Node, at: number): boolean {
    const graph = memo(this.#unguarded, node, () => this.#graphIfNeeded(node, {}, false));
    return !graph || graph.reachable.has(graph.at(at));
  }

  /** Whether the position can only end in a throw or an exit with an error. */
  isFailing(node: Node): (at: number) => boolean {
    const graph = this.#graph(node, {});
    const succeeding = graph.backward([...graph.endingIn("return"), ...graph.endingIn("exit")]);
    return (at) => !succeeding.has(graph.at(at));
  }

  /** Guards are read from names, so one that cuts off the way to the anchor was misread. */
  #graphThatReaches(node: Node, steps: readonly Step[]): FlowGraph {
    const strict = this.#graph(node, { ...this.#facts, command: false });
    if (steps.every(({ at }) => strict.reachable.has(strict.at(at)))) return strict;
    const usual = this.#graph(node, this.#facts);
    return steps.some(({ at }) => usual.reachable.has(usual.at(at))) ? usual : this.#graph(node, {});
  }

  #graphIfNeeded(node: Node, facts: Facts, throwsMatter: boolean): FlowGraph | undefined {
    const matters = (flow: Flow): boolean => {
      switch (flow.kind) {
        case "branch":
        case "switch":
          return flow.arms.some(
            (arm) => (arm.when && this.#truthOf(node.module, arm.when, facts) !== undefined) || arm.flow.some(matters),
          );
        case "loop":
          return flow.flow.some(matters);
        case "try":
          return [flow.body, ...flow.handlers, flow.finalizer].some((block) => block?.flow.some(matters));
        default:
          return throwsMatter && flow.kind === "throw";
      }
    };
    return node.unit.flow.some(matters) || this.#exitsOf(node).length > 0 ? this.#graph(node, facts) : undefined;
  }

  #graph(node: Node, facts: Facts): FlowGraph {
    return new FlowGraph(node.unit, this.#exitsOf(node), (condition) => this.#truthOf(node.module, condition, facts));
  }

  #exitsOf(node: Node): Exit[] {
    const exits: Exit[] = node.unit.marks.filter((mark) => mark.kind === "exit");
    for (const { to, how, at, isAwaited } of this.#linker.edgesOf(node)) {
      const exit =
        to && how === "call" && to.unit.marks.length > 0 && (isAwaited || !to.unit.isAsync)
          ? this.#exitOf(to)
          : undefined;
      if (exit) exits.push({ ...exit, at: at + 1 });
    }
    return exits;
  }

  /** The exit of a function that never returns. */
  #exitOf(callee: Node): Exit | undefined {
    return memo(this.#exitOfCall, callee, () => {
      const exits = callee.unit.marks.filter((mark) => mark.kind === "exit");
      if (callee.unit.kind !== "function" || exits.length === 0) return undefined;
      const graph = new FlowGraph(callee.unit, exits, () => undefined);
      return graph.backward(graph.endingIn("return")).size > 0
        ? undefined
        : { at: 0, isClean: exits.some(({ isClean }) => isClean) };
    });
  }

  #truthOf(module: Module, condition: Condition | undefined, facts: Facts, depth = 0): Truth {
    if (!condition) return undefined;
    return truthOf(condition, { ...facts, main: module === this.#entry }, ({ target }) => {
      const { node, names } = this.#linker.follow(module, target);
      const result = names.every((name) => name.includes(" ")) && depth < MAX_HELPERS ? node?.unit.result : undefined;
      // A helper in another file that asks "is this the main module?" is asked on its caller's behalf.
      return node && result && !isMainTest(result) ? this.#truthOf(node.module, result, facts, depth + 1) : undefined;
    });
  }
}

const MAX_HELPERS = 4;

function isMainTest(condition: Condition): boolean {
  return truthOf(condition, { main: true }) !== undefined;
}

function liveIn(graph: FlowGraph, stretches: ReadonlySet<Stretch>): Live {
  const returning = graph.backward(graph.endingIn("return"));
  const exiting = graph.backward(graph.endingIn("exit"));
  const expected = new Map(
    graph.tests.flatMap(({ at, truthy, falsy }) =>
      stretches.has(truthy) === stretches.has(falsy) ? [] : [[at, stretches.has(truthy)] as const],
    ),
  );
  return {
    has: (at) => stretches.has(graph.at(at)),
    isBefore: () => false,
    isLeaving: (at) => exiting.has(graph.at(at)) && !returning.has(graph.at(at)),
    expectedAt: (at) => expected.get(at),
  };
}
