/** Follows redirects through a solved mode, in the order in which its code runs. */
import { memo, settle } from "../util/collections.js";
import { type Activation, isDirect } from "./activation.js";
import type { Site } from "./program.js";
import type { Solver } from "./solver.js";
import { patchAt } from "./stand-ins.js";

/** A way of writing that is off stdout. */
export interface Redirect {
  site: Site;
  /** Someone reads what is written, as a tool does that returns it. */
  captures: boolean;
  /** It lasts only as long as the transport is open. */
  isByTransport?: boolean;
  endsWithStartUp?: boolean;
}

/** The redirects in force, by the channel that each covers. */
export type Channels = ReadonlyMap<string, Redirect>;

export const NO_CHANNELS: Channels = new Map();

/** What running some code does to the redirects in force. */
interface Effect {
  adds: Channels;
  removes: ReadonlySet<string>;
}

/** The effect of all of a function's code up to and with `index`. */
interface Moment extends Effect {
  index: number;
}

const NOTHING: ReadonlySet<string> = new Set();

/** A redirect under an unknown condition counts. */
export class Coverage {
  readonly #solver: Solver;
  readonly #timelines = new Map<Activation, Moment[]>();
  readonly #captures = new Map<Activation, ReadonlyMap<number, Channels>>();

  constructor(solver: Solver) {
    this.#solver = solver;
  }

  /** What is redirected before an instruction, given what was when its function began. */
  at(activation: Activation, index: number, atStart: Channels): Channels {
    const moment = this.#timelineOf(activation).findLast((candidate) => candidate.index < index);
    if (!moment) return atStart;
    return new Map([...[...atStart].filter(([channel]) => !moment.removes.has(channel)), ...moment.adds]);
  }

  /** What is redirected only inside the call that the instruction makes. */
  inside(activation: Activation, index: number): Channels {
    return (activation.events.length > 0 && memo(this.#captures, activation, capturesIn).get(index)) || NO_CHANNELS;
  }

  after(activation: Activation, atStart: Channels): Channels {
    return this.at(activation, Infinity, atStart);
  }

  /** Whether running it redirects anything. */
  redirects(activation: Activation): boolean {
    return this.#timelineOf(activation).some(({ adds }) => adds.size > 0);
  }

  #timelineOf(activation: Activation): Moment[] {
    if (!this.#solver.hasRedirects) return [];
    return settle(this.#timelines, activation, [], () => {
      const changes = this.#changesIn(activation).sort((a, b) => a.index - b.index);
      const [adds, removes] = [new Map<string, Redirect>(), new Set<string>()];
      return changes.map((change) => {
        // Putting back what this very function replaced leaves an earlier redirect in force.
        for (const channel of change.removes) if (!adds.delete(channel) && !change.isScopeEnd) removes.add(channel);
        for (const [channel, redirect] of change.adds) adds.set(channel, redirect);
        return { index: change.index, adds: new Map(adds), removes: new Set(removes) };
      });
    });
  }

  #changesIn(activation: Activation): (Moment & { isScopeEnd?: boolean })[] {
    const { routine, events, edges } = activation;
    const changes: Moment[] = [];
    for (const event of events) {
      const { index } = event;
      if (event.kind === "restore") changes.push({ index, adds: NO_CHANNELS, removes: new Set(event.channels) });
      if (event.kind !== "redirect") continue;
      const patch = event.mayPassAllOn && patchAt(activation, index, this.#solver.program.semantics);
      if (patch === "listener") continue;
      const { captures, isByTransport } = event;
      const redirect = { site: routine.site(index), captures, isByTransport, endsWithStartUp: patch === "gate" };
      changes.push({ index, adds: new Map(event.channels.map((channel) => [channel, redirect])), removes: NOTHING });
    }
    for (const edge of edges) {
      const effect = isDirect(edge) && edge.guess !== "escape" ? this.#effectOfCalling(edge.to) : undefined;
      if (effect) changes.push({ ...effect, index: this.#whenDone(activation, edge.index, edge.to) });
    }
    if (changes.length === 0) return changes;

    const scopeEnds = routine.code.instructions.flatMap((instruction, index) => {
      if (instruction.kind !== "leave") return [];
      const inHeader = changes.filter((change) => instruction.start <= change.index && change.index < instruction.end);
      return {
        index,
        adds: NO_CHANNELS,
        removes: new Set(inHeader.flatMap(({ adds }) => [...adds.keys()])),
        isScopeEnd: true,
      };
    });
    return [...changes, ...scopeEnds];
  }

  /** A generator that manages a `with` has done its part when it yields. */
  #effectOfCalling(callee: Activation): Effect | undefined {
    const timeline = this.#timelineOf(callee);
    const pause = timeline.length > 0 ? callee.routine.code.instructions.findIndex(({ kind }) => kind === "yield") : -1;
    return timeline.findLast(({ index }) => pause < 0 || index < pause);
  }

  /** A module that awaits before it redirects lets the imports after it run first. */
  #whenDone({ routine }: Activation, index: number, callee: Activation): number {
    const { instructions } = routine.code;
    const isHoisted = (at: number): boolean => {
      const instruction = instructions[at];
      return instruction?.kind === "load" && instruction.form === "hoisted";
    };
    const first = this.#timelineOf(callee)[0]?.index ?? 0;
    const awaitsFirst =
      isHoisted(index) && callee.routine.code.instructions.slice(0, first).some(({ kind }) => kind === "await");
    return awaitsFirst ? instructions.findLastIndex((_, at) => isHoisted(at)) : index;
  }
}

const NO_CAPTURES: ReadonlyMap<number, Channels> = new Map();

function capturesIn({ events, routine }: Activation): ReadonlyMap<number, Channels> {
  const captures = events.flatMap((event): [number, Channels][] => {
    if (event.kind !== "capture") return [];
    const redirect = { site: routine.site(event.index), captures: true };
    return [[event.index, new Map(event.channels.map((channel) => [channel, redirect]))]];
  });
  return captures.length > 0 ? new Map(captures) : NO_CAPTURES;
}

export function merged(a: Channels, b: Channels): Channels {
  return a === b || b.size === 0 ? a : a.size === 0 ? b : new Map([...a, ...b]);
}
