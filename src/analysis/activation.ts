/** One function in one context, and the record of what it was found to do. */
import type { Role, Start } from "../catalog/behaviour.js";
import type { Command } from "./apis.js";
import type { Execution } from "./executions.js";
import type { Frame } from "./frame.js";
import { Cell, type Obj } from "./heap.js";
import type { Routine, Site } from "./program.js";
import { type Flag, NONE, type Value, type Values } from "./values.js";
import type { Way } from "./way.js";

/** A call, a load, or a function that was handed to a library to run in some role. */
export interface Edge {
  from: Activation;
  index: number;
  to: Activation;
  role: Exclude<Role, "never"> | "load";
  /** It rests on a match by name, on a library that the catalog does not know, or on a computed path. */
  guess: Guess | undefined;
  /** It runs beside the other targets of its instruction. Else the instruction takes only one of them. */
  isOneOfAll: boolean;
  /** The `source` of the object that the function is called on. */
  receiver: object | undefined;
  command: Command | undefined;
}

export function isDirect({ role }: Edge): boolean {
  return role === "now" || role === "load";
}

/** Whether an instruction takes only one of its targets. */
export function isChoice({ role, isOneOfAll }: Pick<Edge, "role" | "isOneOfAll">): boolean {
  return role === "now" && !isOneOfAll;
}

export type Guess = "name" | "escape" | "path";

export type Event = { index: number } & (
  | { kind: "anchor"; start: Start; scripts?: string[]; preloads?: string[]; namesOtherCommand?: boolean }
  /** `emit` may run listeners, and `log` may use any logger. */
  | { kind: "http" | "listen" | "emit" | "log" }
  /** A command-line library runs the tree of this command. */
  | { kind: "dispatch"; command: Command | undefined; keepsErrors: RegExp | undefined }
  /** `forEach` on a library's value, which may be a stream that calls back for as long as the program runs. */
  | { kind: "subscription" }
  | { kind: "exit"; isClean: boolean }
  /** A redirect to anything but stderr `captures` what is written. */
  | {
      kind: "redirect";
      channels: readonly string[];
      captures: boolean;
      isByTransport?: boolean;
      mayPassAllOn?: boolean;
    }
  /** A `capture` is a redirect for the length of one call. */
  | { kind: "restore" | "capture"; channels: readonly string[] }
  /** A write through a value that was named at `origin`, or else one that only values show. */
  | { kind: "write"; origin: Site | undefined; stoppedBy: readonly string[]; isText: boolean }
  /** The `origin` was handed to a library, which may write through it. */
  | { kind: "handover"; origin: Site }
  | { kind: "script"; scripts: string[] }
);

/** For each instruction, whether it ran and where control went from it. See `FlowGraph`. */
export const RAN = 1;
export const FELL_THROUGH = 2;
export const JUMPED = 4;

let lastId = 0;

export class Activation {
  readonly id = ++lastId;
  readonly routine: Routine;
  /** The activation that its function was defined in. */
  readonly scope: Activation | undefined;
  /** The top level of its module. */
  readonly top: Activation;
  /** Which of its instructions run in the mode that is being solved, if not all. */
  readonly way: Way | undefined;
  readonly arguments: Values[];
  readonly result = new Cell();
  readonly flow: Uint8Array;
  readonly edges: Edge[] = [];
  readonly events: Event[] = [];
  /** By the index of each branch that tested a flag: what it tested. */
  guards: Map<number, { flags: Flag[]; values: Values }> | undefined;
  /** The branches at which constants say that it does not go on to serve, and which it was made to take all the same. */
  forced: Set<number> | undefined;
  /** For a top level: its exports, and whether it is the program. */
  namespace: Obj | undefined;
  isMain = false;
  /** For a top level: CommonJS's `module`, and the load that ran it. */
  holder: Obj | undefined;
  loadedBy: Edge | undefined;
  state: "stale" | "running" | "running-stale" | "done" = "stale";
  /** It runs once, on every way to serving, so what it assigns replaces what was there. */
  isCertain = false;
  /** A library gets its result. */
  isEscaped = false;
  runsAtStart = false;
  mayReturn = false;
  mayExit = false;
  hasReplaced = false;
  /** While serving, it has given a library a function that may run before this one ends. */
  hasListeners = false;
  /** It is a constructor, or a helper that one always calls. */
  isConstructor = false;
  /** Its last run took long. */
  isCostly = false;
  /** With the values that its variables had at the end. It is kept only where an edit may be tried on them. */
  lastRun: Frame | undefined;
  /** By the index of each instruction. They are kept only where it is likely to run again. */
  executions: (Execution | undefined)[] | undefined;
  callers = 0;
  runs = 0;
  #variables: Cell[] | undefined;
  #made: Map<unknown, Value> | undefined;
  #edgesAt: Map<number, Map<Activation, Edge[]>> | undefined;
  #eventKeys: Set<string> | undefined;

  constructor(routine: Routine, scope: Activation | undefined, way: Way | undefined) {
    this.routine = routine;
    this.scope = scope;
    this.top = scope?.top ?? this;
    this.way = way;
    this.arguments = routine.code.parameters.map(() => NONE);
    this.flow = new Uint8Array(routine.code.instructions.length);
  }

  ran(index: number): boolean {
    return (this.flow[index] ?? 0) !== 0;
  }

  hasEvent(kind: Event["kind"], index: number): boolean {
    return this.events.some((event) => event.kind === kind && event.index === index);
  }

  /** The cell through which other functions see one of its variables. */
  variable(slot: number): Cell {
    return ((this.#variables ??= [])[slot] ??= new Cell());
  }

  get variables(): readonly (Cell | undefined)[] {
    return this.#variables ?? [];
  }

  /** The one value that a part of its code makes, however often that runs. */
  made<Made extends Value>(key: unknown, make: () => Made): Made {
    let value = (this.#made ??= new Map<unknown, Value>()).get(key);
    if (!value) this.#made.set(key, (value = make()));
    return value as Made;
  }

  /** Says whether the edge is new. An old one stops being a guess if this one is none. */
  addEdge(edge: Edge): boolean {
    const alike = this.#edgesAt ? this.#edgesAt.get(edge.index)?.get(edge.to) : this.edges;
    const known = alike && sameEdgeAmong(alike, edge);
    if (known) known.guess &&= edge.guess && known.guess;
    else if (this.edges.push(edge) > MAX_LISTED_EDGES)
      for (const each of this.#edgesAt ? [edge] : this.edges) this.#index(each);
    return !known;
  }

  /** `detail` tells events of one kind at one instruction apart. */
  addEvent(event: Event, detail: string | number = ""): void {
    const key = `${event.index} ${event.kind} ${detail}`;
    if ((this.#eventKeys ??= new Set()).has(key)) return;
    this.#eventKeys.add(key);
    this.events.push(event);
  }

  #index(edge: Edge): void {
    this.#edgesAt ??= new Map();
    const targets = this.#edgesAt.get(edge.index) ?? new Map<Activation, Edge[]>();
    this.#edgesAt.set(edge.index, targets.set(edge.to, [...(targets.get(edge.to) ?? []), edge]));
  }
}

const MAX_LISTED_EDGES = 32;

function sameEdgeAmong(edges: readonly Edge[], { to, index, role }: Edge): Edge | undefined {
  for (const edge of edges) if (edge.to === to && edge.index === index && edge.role === role) return edge;
  return undefined;
}
