import { append, closure } from "./collections.js";
import type { Edge, MemberEdge, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import type { Paths, Step } from "./paths.js";
import { isHolder, type Mark } from "./summary.js";
import { Walk } from "./walk.js";

export type MarkTest = (mark: Mark, node: Node) => boolean;

/** An edge with the node that it was found to lead to. */
type Link = readonly [Edge, Node];

/**
 * The kinds of edge that may lead to an anchor, surest first. A guess is made only where the sure edges give no way,
 * since a wrong step turns another subcommand's output into a leak.
 */
const TRUST = ["calls", "names", "anything"] as const;

/** The units on the ways from a program's start to its anchors, and the steps in each. Request handlers are never on it. */
export class Spine {
  readonly anchors = new Map<Node, Mark[]>();
  /** A first walk, of all that startup could run. */
  readonly survey: Walk;
  readonly #targets = new Map<Edge, Node[]>();
  readonly #steps = new Map<Node, Step[]>();
  readonly #incoming = new Map<Node, Edge[]>();
  readonly #nameUses = new Map<string, Edge[]>();
  readonly #memberships = new Map<Node, [string, MemberEdge][]>();

  constructor(linker: Linker, paths: Paths, root: Node, isAnchor: MarkTest, ignoresGuards: boolean) {
    this.survey = this.#survey(linker, paths, root, ignoresGuards);
    for (const node of this.survey.visits.keys()) {
      const marks = node.unit.marks.filter((mark) => isAnchor(mark, node) && paths.canRun(node, mark.at));
      if (marks.length > 0 && this.#connect(root, node)) this.anchors.set(node, marks);
    }
    this.#placeSteps();
  }

  has(node: Node): boolean {
    return this.#steps.has(node);
  }

  stepsOf(node: Node): readonly Step[] {
    return this.#steps.get(node) ?? [];
  }

  /** Where the edge leads, if it is a step. */
  targetsOf(edge: Edge): readonly Node[] | undefined {
    return this.#targets.get(edge);
  }

  #survey(linker: Linker, paths: Paths, root: Node, ignoresGuards: boolean): Walk {
    const state = { mode: "spine", covered: new Set<string>() } as const;
    const isRepeated = repeatsLoad(linker, paths, root);
    const walk = new Walk(linker, {
      runsUnnamed: true,
      runsAt: () => false,
      follow: ({ node }, edge) => {
        if (edge.role === "request" || edge.role === "shutdown" || isRepeated(edge)) return undefined;
        if (!(ignoresGuards ? paths.canRun(node, edge.at) : paths.whole(node).has(edge.at))) return undefined;
        if (edge.to) append(this.#incoming, edge.to, edge);
        else append(this.#nameUses, edge.name, edge);
        return state;
      },
    }).from(root, state);
    for (const [name, members] of walk.membersByName)
      for (const member of members) append(this.#memberships, member.to, [name, member]);
    return walk;
  }

  #connect(root: Node, anchor: Node): boolean {
    for (const trust of TRUST) {
      const outgoing = new Map<Node, Link[]>();
      const leading = closure([anchor], (node) =>
        this.#edgesInto(node, trust).map((edge) => {
          append(outgoing, edge.from, [edge, node]);
          return edge.from;
        }),
      );
      if (!leading.has(root)) continue;
      closure([root], (node) =>
        (outgoing.get(node) ?? []).map(([edge, to]) => {
          if (!this.#targets.get(edge)?.includes(to)) append(this.#targets, edge, to);
          return to;
        }),
      );
      return true;
    }
    return false;
  }

  #edgesInto(node: Node, trust: (typeof TRUST)[number]): Edge[] {
    const all = (this.#incoming.get(node) ?? []).filter((edge) => !edge.choosesHttp);
    const direct = isHolder(node.unit) ? firstOf(all, ({ how }) => how !== "mention") : all;
    const isSure = ({ how, role, from, isImplied }: Edge): boolean =>
      (how === "call" && !isImplied) || role !== undefined || (isHolder(from.unit) && this.#isCommand(from));
    if (trust === "calls") return direct.filter(isSure);
    return [...(trust === "names" ? direct.filter(isSure) : direct), ...this.#usesByName(node)];
  }

  #isCommand(holder: Node): boolean {
    return this.#incoming.get(holder)?.some(({ role }) => role === "command") ?? false;
  }

  /** Of all uses of a method's name, those likeliest to mean this method. */
  #usesByName(method: Node): Edge[] {
    return (this.#memberships.get(method) ?? []).flatMap(([name, { from: holder }]) => {
      let uses = (this.#nameUses.get(name) ?? []).filter((edge) => edge.from !== method && !edge.choosesHttp);
      uses = firstOf(uses, ({ isForeign }) => !isForeign);
      uses = firstOf(uses, ({ how }) => how === "call");
      if (uses.length < 2) return uses;
      const makers = closure([holder], (node) => (this.#incoming.get(node) ?? []).map(({ from }) => from));
      const modules = new Set([...makers].map(({ module }) => module));
      return firstOf(
        firstOf(uses, ({ from }) => modules.has(from.module)),
        ({ from }) => makers.has(from),
      );
    });
  }

  #placeSteps(): void {
    const callers = new Map<Node, Node[]>();
    const isCall = ({ how, role }: Edge): boolean => how === "call" && role === undefined;
    for (const [edge, targets] of this.#targets)
      if (isCall(edge)) for (const target of targets) append(callers, target, edge.from);
    const starting = closure(this.anchors.keys(), (node) => callers.get(node) ?? []);

    for (const [node, marks] of this.anchors)
      for (const { at } of marks) append(this.#steps, node, { at, isActive: true });
    for (const [edge, targets] of this.#targets) {
      append(this.#steps, edge.from, {
        at: edge.at,
        isActive: isCall(edge) && targets.some((target) => starting.has(target)),
      });
    }
    for (const [{ unit }, steps] of this.#steps) {
      if (steps.some(({ isActive }) => isActive)) continue;
      for (const { kind, at } of unit.marks) if (kind === "dispatch") steps.push({ at, isActive: true });
    }
  }
}

/** A module runs once. So importing the entry again leads nowhere, nor does a function's import of what is loaded at the start. */
function repeatsLoad(linker: Linker, paths: Paths, root: Node): (edge: Edge) => boolean {
  const [entry] = root.module.nodes;
  const loaded = closure([entry], (top) =>
    linker.edgesOf(top).flatMap(({ to, at }) => (to?.unit.kind === "module" && paths.whole(top).has(at) ? to : [])),
  );
  return ({ from, to }) =>
    from !== root && to !== undefined && (to === entry || (loaded.has(to) && from.unit.kind !== "module"));
}

/** The items that pass the test, or all of them if none does. */
function firstOf<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : items;
}
