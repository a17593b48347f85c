import { settle } from "./collections.js";
import type { Edge, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import type { Live } from "./paths.js";
import type { Spine } from "./spine.js";
import { isHolder } from "./summary.js";
import type { Channels } from "./walk.js";

/** What running some code does to the redirects in force. */
interface Effect {
  adds: Channels;
  removes: Channels;
}

/** The effect of all of a unit's code up to `at`. */
interface Moment extends Effect {
  at: number;
}

export const NO_CHANNELS: Channels = new Set();

/** The place of the file's first statement, after every hoisted import. */
const AFTER_IMPORTS = -1;

/** Follows redirects through a program in evaluation order. It follows calls, not mentions. */
export class Coverage {
  readonly #linker: Linker;
  readonly #spine: Spine;
  readonly #liveOf: (node: Node) => Live;
  readonly #timelines = new Map<Node, Moment[]>();
  readonly #effectsByName = new Map<string, Effect | undefined>();

  constructor(linker: Linker, spine: Spine, liveOf: (node: Node) => Live) {
    this.#linker = linker;
    this.#spine = spine;
    this.#liveOf = liveOf;
  }

  /** What is redirected at a position, given what was when its unit began. */
  at(node: Node, at: number, atStart: Channels): Channels {
    const timeline = this.#timelineOf(node);
    const moment = timeline.length > 0 ? timeline.findLast((candidate) => candidate.at < at) : undefined;
    return moment
      ? new Set([...[...atStart].filter((channel) => !moment.removes.has(channel)), ...moment.adds])
      : atStart;
  }

  /** Whether running the unit redirects anything. */
  redirects(node: Node): boolean {
    return this.#timelineOf(node).some(({ adds }) => adds.size > 0);
  }

  #timelineOf(node: Node): Moment[] {
    let timeline = this.#timelines.get(node);
    if (timeline) return timeline;
    // Set first, so that recursion finds no effect.
    this.#timelines.set(node, (timeline = []));

    const events = this.#eventsOf(node);
    if (events.length === 0) return timeline;
    const [adds, removes] = [new Set<string>(), new Set<string>()];
    for (const event of events.filter(({ at }) => this.#liveOf(node).has(at)).sort((a, b) => a.at - b.at)) {
      // Putting back what this very unit replaced leaves an earlier redirect in force.
      for (const channel of event.removes) if (!adds.delete(channel)) removes.add(channel);
      for (const channel of event.adds) adds.add(channel);
      timeline.push({ at: event.at, adds: new Set(adds), removes: new Set(removes) });
    }
    return timeline;
  }

  #eventsOf(node: Node): Moment[] {
    const events: Moment[] = [];
    for (const mark of node.unit.marks) {
      if (mark.kind !== "redirect" && mark.kind !== "restore") continue;
      const at = mark.isImported ? this.#linker.positionOfImport(node.module, mark.at) : mark.at - 1;
      const channels = new Set(mark.channels);
      events.push(
        mark.kind === "redirect"
          ? { at, adds: channels, removes: NO_CHANNELS }
          : { at, adds: NO_CHANNELS, removes: channels },
      );
    }
    for (const edge of this.#linker.edgesOf(node)) {
      const effect = this.#effectOf(edge);
      if (effect)
        events.push({ ...effect, at: edge.at < 0 && this.#awaitsFirst(edge.to as Node) ? AFTER_IMPORTS : edge.at });
    }
    return events;
  }

  #effectOf(edge: Edge): Effect | undefined {
    const steps = this.#spine.targetsOf(edge);
    if (steps) return this.#firstEffect(steps);
    if (edge.how !== "call" || edge.role) return undefined;
    if (edge.to) return isHolder(edge.to.unit) ? undefined : this.#timelineOf(edge.to).at(-1);

    const name = edge.name as string;
    return settle(this.#effectsByName, name, undefined, () => {
      const effect = this.#firstEffect((this.#spine.survey.membersByName.get(name) ?? []).map(({ to }) => to));
      return effect && { adds: effect.adds, removes: NO_CHANNELS };
    });
  }

  #firstEffect(nodes: readonly Node[]): Effect | undefined {
    for (const node of nodes) {
      const effect = isHolder(node.unit)
        ? this.#firstEffect(
            this.#linker
              .membersOf(node)
              .flatMap((member) => (isHolder(member.to.unit) ? [] : (this.#spine.targetsOf(member) ?? []))),
          )
        : this.#timelineOf(node).at(-1);
      if (effect) return effect;
    }
    return undefined;
  }

  /** A module that awaits before it redirects lets the imports after it run first. */
  #awaitsFirst(top: Node): boolean {
    const first = this.#timelineOf(top)[0]?.at ?? 0;
    return top.unit.marks.some(({ kind, at }) => kind === "await" && at <= first);
  }
}
