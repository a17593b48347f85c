/** The functions that libraries were given, in the order in which those among them run that are a part of start-up. */
import type { Edge } from "./activation.js";

/** A hook comes first, then a step towards the anchor, then a callback. */
const TURNS: readonly ((edge: Edge) => boolean)[] = [
  ({ role }) => role === "hook",
  ({ to }) => to.way?.leadsToAnchor === true,
  ({ role, to }) => role === "callback" && to.events.length + to.edges.length > 0,
];

export class Agenda<From> {
  /** What has no turn in start-up. */
  readonly later: [From, Edge][] = [];
  readonly #queues = TURNS.map(() => ({ waiting: [] as [From, Edge][], taken: 0 }));

  add(items: readonly [From, Edge][]): void {
    for (const item of items) {
      const queue = this.#queues[TURNS.findIndex((isTurn) => isTurn(item[1]))];
      (queue?.waiting ?? this.later).push(item);
    }
  }

  takeNext(): [From, Edge] | undefined {
    const queue = this.#queues.find(({ waiting, taken }) => taken < waiting.length);
    return queue?.waiting[queue.taken++];
  }
}
