import { closure } from "./collections.js";
import type { Arm, Block, Condition, Flow } from "./summary.js";
import type { Truth } from "./truth.js";

/** A run of text with no branch in it. */
export interface Stretch {
  start: number;
  next: Stretch[];
  previous: Stretch[];
  /** Where an exception from here is caught. */
  handlers: Stretch[];
  /** `exit` is one that may be clean; `failure` is an uncaught throw or an exit with an error. */
  ending?: "return" | "exit" | "failure";
  returns?: boolean;
}

export interface Exit {
  at: number;
  isClean: boolean;
}

/** A branch on the result of the call at `at`. */
export interface Test {
  at: number;
  truthy: Stretch;
  falsy: Stretch;
}

/** The control flow of one unit, with the arms that cannot run cut off. */
export class FlowGraph {
  /** In the order of the text. */
  readonly stretches: Stretch[] = [];
  readonly tests: Test[] = [];
  readonly reachable: Set<Stretch>;
  readonly #truthOf: (condition: Condition | undefined) => Truth;
  readonly #exits: Exit[];
  #current: Stretch;
  #breaks: Stretch[] = [];
  #continues: Stretch[] = [];
  #handlers: Stretch[] = [];

  constructor(unit: Block, exits: readonly Exit[], truthOf: (condition: Condition | undefined) => Truth) {
    this.#truthOf = truthOf;
    this.#exits = exits.toSorted((a, b) => b.at - a.at);
    const entry = (this.#current = this.#begin(-Infinity, []));
    Object.assign(this.#block(unit), { ending: "return", returns: false });
    this.reachable = this.forward([entry]);
  }

  at(offset: number): Stretch {
    let [low, high] = [0, this.stretches.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.stretches[middle] as Stretch).start <= offset) low = middle;
      else high = middle - 1;
    }
    return this.stretches[low] as Stretch;
  }

  /** What can run from these stretches on. */
  forward(starts: Iterable<Stretch>): Set<Stretch> {
    return closure(starts, ({ next, handlers }) => (handlers.length === 0 ? next : [...next, ...handlers]));
  }

  /** What can run and lead to these stretches. */
  backward(ends: Iterable<Stretch>): Set<Stretch> {
    const isReachable = (stretch: Stretch): boolean => this.reachable.has(stretch);
    return closure([...ends].filter(isReachable), ({ previous }) => previous.filter(isReachable));
  }

  endingIn(ending: Stretch["ending"]): Stretch[] {
    return this.stretches.filter((stretch) => stretch.ending === ending);
  }

  #create(from: readonly Stretch[]): Stretch {
    const stretch: Stretch = { start: 0, next: [], previous: [], handlers: this.#handlers };
    for (const source of from) link(source, stretch);
    return stretch;
  }

  #begin(start: number, from: readonly Stretch[], stretch = this.#create([])): Stretch {
    for (const source of from) link(source, stretch);
    stretch.start = Math.max(start, this.stretches.at(-1)?.start ?? start);
    stretch.handlers = this.#handlers;
    this.stretches.push(stretch);
    return (this.#current = stretch);
  }

  /** Ends a path at each exit up to the offset. */
  #advance(offset: number): Stretch {
    for (let exit = this.#exits.at(-1); exit && exit.at <= offset; exit = this.#exits.at(-1)) {
      this.#current.ending = exit.isClean ? "exit" : "failure";
      this.#exits.pop();
      this.#begin(exit.at, []);
    }
    return this.#current;
  }

  #block({ flow, end }: Block): Stretch {
    for (const item of flow) {
      this.#advance("at" in item ? item.at : item.start);
      this.#flow(item);
    }
    return this.#advance(end);
  }

  #flow(flow: Flow): void {
    const before = this.#current;
    switch (flow.kind) {
      case "branch":
      case "switch":
        return this.#branch(flow.arms, flow.end, flow.kind === "switch");
      case "loop": {
        const outer = [this.#breaks, this.#continues] as const;
        [this.#breaks, this.#continues] = [[], []];
        const body = this.#begin(flow.start, [before]);
        const repeats = [this.#block(flow), ...this.#continues];
        for (const stretch of repeats) link(stretch, body);
        this.#begin(flow.end, [before, ...repeats, ...this.#breaks]);
        [this.#breaks, this.#continues] = outer;
        return;
      }
      case "try":
        return this.#try(flow);
      case "return":
        Object.assign(before, { ending: "return", returns: flow.value });
        break;
      case "throw":
        for (const handler of this.#handlers) link(before, handler);
        if (this.#handlers.length === 0) before.ending = "failure";
        break;
      default:
        (flow.kind === "break" ? this.#breaks : this.#continues).push(before);
    }
    this.#begin(flow.at, []);
  }

  #branch(arms: Arm[], end: number, fallsThrough: boolean): void {
    const before = this.#current;
    const outerBreaks = this.#breaks;
    const truths = arms.map(({ when }) => this.#truthOf(when));
    const certain = truths.indexOf(true);
    const otherwise = this.#create(certain < 0 ? [before] : []);
    const ends = arms.some(({ isOtherwise }) => isOtherwise) ? [] : [otherwise];
    let last: Stretch[] = [];
    if (fallsThrough) this.#breaks = ends;

    arms.forEach((arm, index) => {
      const canEnter = certain < 0 ? truths[index] !== false : index === certain;
      const first = this.#begin(arm.start, [...last, ...(arm.isOtherwise ? [otherwise] : canEnter ? [before] : [])]);
      this.#noteTest(arm.when, first, otherwise);
      const stretch = this.#block(arm);
      if (fallsThrough) last = [stretch];
      else ends.push(stretch);
    });
    this.#breaks = outerBreaks;
    this.#begin(end, [...ends, ...last]);
  }

  #noteTest(when: Condition | undefined, truthy: Stretch, falsy: Stretch): void {
    if (when?.kind === "not") this.#noteTest(when.operand, falsy, truthy);
    else if (when?.kind === "result" && when.at !== undefined) this.tests.push({ at: when.at, truthy, falsy });
  }

  #try({ body, handlers, finalizer, end }: Extract<Flow, { kind: "try" }>): void {
    const before = this.#current;
    const outer = this.#handlers;
    const catches = handlers.map(() => this.#create([before]));
    const last = finalizer && this.#create([]);
    if (catches.length > 0) this.#handlers = catches;
    const first = this.stretches.length;
    this.#begin(body.start, [before]);
    const ends = [this.#block(body)];
    for (const handler of catches) link(ends[0] as Stretch, handler);
    this.#handlers = outer;

    handlers.forEach((handler, index) => {
      this.#begin(handler.start, [], catches[index]);
      ends.push(this.#block(handler));
    });
    if (!finalizer || !last) return void this.#begin(end, ends);

    // A return passes through the finalizer, but does not go on from there.
    for (const stretch of this.stretches.slice(first))
      if (stretch.ending === "return") stretch.handlers = [...stretch.handlers, last];
    this.#begin(finalizer.start, ends, last);
    this.#block(finalizer);
  }
}

function link(from: Stretch, to: Stretch): void {
  from.next.push(to);
  to.previous.push(from);
}
