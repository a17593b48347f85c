import { memo } from "./collections.js";
import { Coverage, NO_CHANNELS } from "./coverage.js";
import type { Edge, Module, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import { type Live, Paths } from "./paths.js";
import { type MarkTest, Spine } from "./spine.js";
import { isHolder } from "./summary.js";
import type { Facts } from "./truth.js";
import { type Channels, type Mode, type State, union, type Visit, Walk } from "./walk.js";

const STARTUP: ReadonlySet<Mode> = new Set(["spine", "before", "after", "leaving"]);

export function isStartup(mode: Mode): boolean {
  return STARTUP.has(mode);
}

/** One way of starting a process, and what runs in it while it serves. */
export class Program {
  readonly root: Node;
  readonly entry: Module;
  readonly paths: Paths;
  readonly spine: Spine;
  readonly coverage: Coverage;
  /** The edges that the walk took, and those that it passed by. An edge may be in both. */
  readonly taken = new Set<Edge>();
  readonly passedBy: [Visit, Edge][] = [];
  readonly #linker: Linker;
  readonly #throughSteps = new Map<Node, Live>();
  #walk: Walk | undefined;
  #whileServing: Channels | undefined;

  /** With `ignoresGuards`, the way to an anchor may pass a guard that seems to rule stdio out. */
  constructor(linker: Linker, root: Node, facts: Facts, isAnchor: MarkTest, ignoresGuards = false) {
    this.#linker = linker;
    this.root = root;
    this.entry = root.module;
    this.paths = new Paths(linker, this.entry, facts);
    this.spine = new Spine(linker, this.paths, root, isAnchor, ignoresGuards);
    this.coverage = new Coverage(linker, this.spine, (node) =>
      this.spine.has(node) ? this.#through(node) : this.paths.whole(node),
    );
  }

  get serves(): boolean {
    return this.spine.anchors.size > 0;
  }

  get walk(): Walk {
    return (this.#walk ??= new Walk(this.#linker, {
      runsUnnamed: true,
      runsAt: (visit, at) => this.liveOf(visit).has(at),
      follow: (visit, edge) => this.#follow(visit, edge),
      targetsOf: ({ mode }, edge) => (mode === "spine" ? this.spine.targetsOf(edge) : undefined),
      answersToName: (member) => !this.spine.has(member) || isHolder(member.unit),
    }).from(this.root, { mode: this.serves ? "spine" : "after", covered: NO_CHANNELS }));
  }

  /** What is redirected once startup is over. */
  get coveredWhileServing(): Channels {
    return (this.#whileServing ??= this.coverage.at(this.root, Infinity, NO_CHANNELS));
  }

  liveOf({ node, mode, expected }: Visit): Live {
    if (mode === "spine" && !isHolder(node.unit)) return this.#through(node);
    return mode === "before" ? this.paths.returning(node, expected) : this.paths.whole(node);
  }

  coveredAt({ node, covered }: Visit, at: number): Channels {
    return this.coverage.at(node, at, covered);
  }

  /** The mode in which a call from this position runs. */
  modeAt(visit: Visit, at: number): Mode {
    if (visit.mode !== "spine" && visit.mode !== "after") return visit.mode;
    const live = this.liveOf(visit);
    return live.isLeaving(at) ? "leaving" : live.isBefore(at) ? "before" : "after";
  }

  #through(node: Node): Live {
    return memo(this.#throughSteps, node, () => this.paths.through(node, this.spine.stepsOf(node)));
  }

  #follow(visit: Visit, edge: Edge): State | undefined {
    const state = isHolder(visit.node.unit) ? this.#followMember(visit, edge) : this.#followUse(visit, edge);
    if (state) this.taken.add(edge);
    // A step by name passes by every other member of that name.
    if (!state || (state.mode === "spine" && !edge.to)) this.passedBy.push([visit, edge]);
    return state;
  }

  #followUse(visit: Visit, edge: Edge): State | undefined {
    const { at, how, role, to } = edge;
    const live = this.liveOf(visit);
    if (!live.has(at)) return undefined;
    const covered = this.coveredAt(visit, at);
    if (visit.mode === "spine" && this.spine.targetsOf(edge)) return { mode: "spine", covered };
    if (role === "command" && isStartup(visit.mode)) return undefined;
    if (to && this.spine.has(to) && !isHolder(to.unit) && !(visit.mode === "request" && how === "call"))
      return undefined;

    const runsNow = how === "call" || (how === "mention" && to !== undefined && isHolder(to.unit));
    if (!runsNow || role === "route") return this.#deferred(this.modeAt(visit, at), edge, covered);
    const mode = this.modeAt(visit, at);
    return { mode, covered, expected: mode === "before" && how === "call" ? live.expectedAt(at) : undefined };
  }

  #followMember(visit: Visit, member: Edge): State | undefined {
    const { node, mode, covered } = visit;
    if (this.spine.targetsOf(member)) return mode === "spine" ? { mode, covered } : undefined;
    if (member.role === "command") return undefined;
    // A table that holds the way to the anchor is a table of subcommands or transports: the others do not run.
    if (this.spine.has(member.to as Node) || (this.spine.has(node) && node.unit.kind === "object" && !member.role))
      return undefined;
    return this.#deferred(mode, member, covered);
  }

  #deferred(mode: Mode, { role }: Edge, covered: Channels): State {
    const later = isStartup(mode) ? union(covered, this.coveredWhileServing) : covered;
    if (role === "request" || role === "shutdown") return { mode: role, covered: later };
    if (!isStartup(mode) || mode === "leaving") return { mode, covered: later };
    return { mode: role === "callback" ? "after" : "later", covered: later };
  }
}
