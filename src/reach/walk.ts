import { append } from "./collections.js";
import { type Edge, type MemberEdge, type Module, type Node, overrideOf } from "./graph.js";
import type { Linker } from "./linker.js";
import { CONSTRUCTOR, type How, isHolder, WHOLE_MODULE } from "./summary.js";

/**
 * How running code came to a unit, in the order in which visits are made:
 * - `spine`: on the way to an anchor. `before`, `after`: called at startup, before or after serving starts.
 * - `leaving`: called at startup on a path that always exits.
 * - `request`, `shutdown`: from a handler registered as such. `later`: handed on, to be run who knows when.
 */
export const MODES = ["spine", "before", "after", "leaving", "request", "shutdown", "later"] as const;
export type Mode = (typeof MODES)[number];

export type Channels = ReadonlySet<string>;

export interface State {
  mode: Mode;
  /** The ways of writing that are redirected on every way here. */
  covered: Channels;
  /** What the caller needs this helper to return. */
  expected?: boolean;
}

export interface Visit extends State {
  node: Node;
  how: How;
  isInstance?: boolean;
  via?: Visit;
}

/** Decides which edges a walk takes. The walk itself knows how holders and names work. */
export interface Policy {
  runsAt(visit: Visit, at: number): boolean;
  /** The state in which the edge's target runs; none if it does not. The edge may be a holder's member. */
  follow(visit: Visit, edge: Edge): State | undefined;
  /** The members that an edge by name leads to, if it is known to mean only these. */
  targetsOf?(visit: Visit, edge: Edge): readonly Node[] | undefined;
  /** Whether a use of a name may run this member. */
  answersToName?(member: Node): boolean;
  /** Whether a member that no loaded module names is run by whoever was given its object. */
  runsUnnamed: boolean;
}

/** Finds what runs, from a root: a mention is a call, and methods go by name. */
export class Walk {
  readonly visits = new Map<Node, Visit[]>();
  /** The loaded modules, by file. */
  readonly modules = new Map<string, Module>();
  /** The members of the holders that were mentioned. */
  readonly membersByName = new Map<string, MemberEdge[]>();
  readonly #linker: Linker;
  readonly #policy: Policy;
  readonly #queues = MODES.map(() => ({ visits: [] as Visit[], next: 0 }));
  readonly #nameUses = new Map<string, Visit[]>();
  readonly #coveredWhenMade = new Map<Node, Channels>();
  readonly #named = new Set<string>();
  #unscanned: Module[] = [];
  #escapes: [Visit, MemberEdge][] = [];
  #routes: [Visit, Edge][] | undefined = [];

  constructor(linker: Linker, policy: Policy) {
    this.#linker = linker;
    this.#policy = policy;
  }

  from(root: Node, state: State): this {
    this.#enter(root, state, { how: "call" }, undefined);
    return this.finish();
  }

  /** Queues one edge, as if the visit had been made. */
  take(visit: Visit, edge: Edge): void {
    if (edge.role === "route" && this.#routes) return void this.#routes.push([visit, edge]);
    const state = this.#policy.follow(visit, edge);
    if (!state) return;
    const targets = edge.to ? [edge.to] : this.#policy.targetsOf?.(visit, edge);
    if (targets) for (const target of targets) this.#enter(target, state, edge, visit);
    else this.#useName(edge, state, visit);
  }

  /** Lets a holder's members run by name. */
  mention(holder: Node, covered: Channels): void {
    const known = this.#coveredWhenMade.get(holder);
    const narrowed = known ? intersection(known, covered) : covered;
    if (narrowed === known) return;
    this.#coveredWhenMade.set(holder, narrowed);
    for (const member of this.#linker.membersOf(holder)) {
      if (member.name === undefined || member.name === CONSTRUCTOR) continue;
      for (const name of holder.unit.uses.length > 0 ? [member.name, overrideOf(member.name)] : [member.name]) {
        if (!known) append(this.membersByName, name, member);
        for (const use of this.#nameUses.get(name) ?? []) this.#runByName(member, use);
      }
    }
  }

  /** Runs until nothing new is found. */
  finish(): this {
    do {
      for (let visit = this.#next(); visit; visit = this.#next()) this.#process(visit);
    } while (this.#runUnnamed());
    return this;
  }

  /** An HTTP server listens, so its routes run. */
  #listen(): void {
    const routes = this.#routes ?? [];
    this.#routes = undefined;
    for (const [visit, edge] of routes) this.take(visit, edge);
  }

  #next(): Visit | undefined {
    const queue = this.#queues.find(({ visits, next }) => next < visits.length);
    return queue?.visits[queue.next++];
  }

  #enter(
    node: Node,
    state: State,
    { how, isInstance }: Pick<Edge, "how" | "isInstance">,
    via: Visit | undefined,
  ): void {
    const isModule = node.unit.kind === "module";
    const visit = {
      node,
      how: isHolder(node.unit) ? how : "call",
      isInstance: isInstance === true,
      mode: state.mode,
      covered: state.covered,
      expected: state.expected,
      via,
    } as const;
    // A module runs once, whoever imports it again.
    const changed = merge(this.visits, node, visit, isModule);
    if (!changed) return;
    if (isModule && !this.modules.has(node.module.file)) {
      this.modules.set(node.module.file, node.module);
      this.#unscanned.push(node.module);
    }
    this.#queues[MODES.indexOf(changed.mode)]?.visits.push(changed);
  }

  #useName({ name, how, from }: Edge, state: State, via: Visit): void {
    const members = this.membersByName.get(name as string);
    const use = merge(
      this.#nameUses,
      name,
      { node: from, how, isInstance: false, mode: state.mode, covered: state.covered, expected: state.expected, via },
      false,
    );
    if (use && members) for (const member of members) this.#runByName(member, use);
  }

  #runByName({ from, to, isInstance }: MemberEdge, use: Visit): void {
    if (this.#policy.answersToName?.(to) === false) return;
    // A method cannot run before its object is made.
    const covered = union(use.covered, this.#coveredWhenMade.get(from) as Channels);
    this.#enter(to, { mode: use.mode, covered, expected: use.expected }, { how: use.how, isInstance }, use.via);
  }

  #process(visit: Visit): void {
    const { node } = visit;
    if (isHolder(node.unit)) return this.#processHolder(visit);
    for (const edge of this.#linker.edgesOf(node)) this.take(visit, edge);
    if (this.#routes && node.unit.marks.some(({ kind, at }) => kind === "listen" && this.#policy.runsAt(visit, at)))
      this.#listen();
  }

  #processHolder(visit: Visit): void {
    const { node, how, isInstance } = visit;
    const isClass = node.unit.kind === "class";
    this.mention(node, visit.covered);
    for (const base of this.#linker.edgesOf(node))
      if (base.to) this.#enter(base.to, visit, { how, isInstance: true }, visit.via);

    for (const member of this.#linker.membersOf(node)) {
      const isPassed = how !== "mention";
      if (member.name === CONSTRUCTOR) {
        if (isPassed && !isInstance) this.take(visit, member);
      } else if (member.name === undefined || member.role || how === "open") this.take(visit, member);
      else if (
        isPassed &&
        !isClass &&
        (isHolder(member.to.unit) || member.name === "default" || member.name === WHOLE_MODULE)
      )
        this.take(visit, member);
      else if (this.#policy.runsUnnamed && (node.unit.isManaged || isPassed) && node !== node.module.namespace)
        this.#escapes.push([visit, member]);
    }
  }

  /** Left until last, when it is known which modules are loaded. */
  #runUnnamed(): boolean {
    const escapes = this.#escapes;
    if (escapes.length === 0) return false;
    for (const module of this.#unscanned) addNames(module, this.#named);
    [this.#escapes, this.#unscanned] = [[], []];
    for (const [visit, member] of escapes) if (!this.#named.has(member.name as string)) this.take(visit, member);
    return true;
  }
}

function addNames({ summary }: Module, names: Set<string>): void {
  for (const { uses } of summary.units) {
    for (const use of uses) {
      if (use.kind === "name") names.add(use.name);
      else if (use.kind === "reference")
        for (const name of use.target.path.slice("module" in use.target ? 1 : 0)) names.add(name);
    }
  }
}

/** Adds the visit, or narrows the coverage of its like. Returns the one to process, if anything is new. */
function merge<Key>(known: Map<Key, Visit[]>, key: Key, visit: Visit, isAlwaysAlike: boolean): Visit | undefined {
  const like = known
    .get(key)
    ?.find(
      (other) =>
        isAlwaysAlike ||
        (other.mode === visit.mode &&
          other.how === visit.how &&
          other.expected === visit.expected &&
          other.isInstance === visit.isInstance),
    );
  if (!like) {
    append(known, key, visit);
    return visit;
  }
  const covered = intersection(like.covered, visit.covered);
  if (covered === like.covered) return undefined;
  like.covered = covered;
  return like;
}

/** Returns `a` itself if nothing is lost. */
function intersection(a: Channels, b: Channels): Channels {
  if (a === b || a.size === 0) return a;
  const shared = [...a].filter((channel) => b.has(channel));
  return shared.length === a.size ? a : new Set(shared);
}

export function union(a: Channels, b: Channels): Channels {
  return a === b || b.size === 0 ? a : a.size === 0 ? b : new Set([...a, ...b]);
}
