import {
  type Block,
  type Flow,
  type How,
  INSTANCE,
  type Mark,
  type Reference,
  type Role,
  SELF,
  type Unit,
  type Use,
} from "../../reach/summary.js";
import type { Node } from "../../syntax/nodes.js";

/**
 * What becomes of an expression's value. Beyond `How`: it is a call's `argument`, or it is `stored` under a name that
 * the summary follows, so that nothing runs until that name is used.
 */
export type Fate = How | "argument" | "stored";

/** What a use learns from the call that it is the callee of. */
export type CallSite = Pick<Use, "at" | "isAwaited" | "choosesHttp">;

/** Appends to the unit, and to the block of it, that the walk stands in. Spreading a site would be slow here. */
export class Recorder {
  unit: Unit;
  #flow: Flow[];
  #role: Role | undefined;

  constructor(top: Unit) {
    this.unit = top;
    this.#flow = top.flow;
  }

  inUnit(unit: Unit, walk: () => void): void {
    const outer = { unit: this.unit, flow: this.#flow, role: this.#role };
    this.unit = unit;
    this.#flow = unit.flow;
    this.#role = undefined;
    walk();
    ({ unit: this.unit, flow: this.#flow, role: this.#role } = outer);
  }

  inRole(role: Role | undefined, walk: () => void): void {
    const outer = this.#role;
    this.#role = role ?? outer;
    walk();
    this.#role = outer;
  }

  block({ range: [start, end] }: Pick<Node, "range">, walk: () => void): Block {
    const outer = this.#flow;
    const flow: Flow[] = (this.#flow = []);
    walk();
    this.#flow = outer;
    return { start, end, flow };
  }

  flow(flow: Flow): void {
    this.#flow.push(flow);
  }

  mark(mark: Mark | undefined): void {
    if (mark) this.unit.marks.push(mark);
  }

  reference(target: Reference | undefined, fate: Fate, { at, isAwaited, choosesHttp }: CallSite): void {
    if (!target || fate === "stored") return;
    // Returning or keeping an instance gives no outside code a chance to call it.
    const last = target.path.at(-1);
    const how = fate === "pass" && (last === INSTANCE || last === SELF) ? "mention" : howOf(fate);
    this.unit.uses.push({ kind: "reference", target, how, role: this.#roleOf(how), at, isAwaited, choosesHttp });
  }

  name(name: string, fate: Fate, { at, isAwaited, choosesHttp }: CallSite, isForeign = false): void {
    const how = howOf(fate);
    this.unit.uses.push({ kind: "name", name, isForeign, how, role: this.#roleOf(how), at, isAwaited, choosesHttp });
  }

  load(module: string, site: CallSite, isStatic = false): void {
    this.unit.uses.push({ kind: "load", module, isStatic, how: "call", role: this.#roleOf("call"), ...site });
  }

  /** A call among the arguments of `registerTool(...)` runs at once. One among a command's or route's exists only for it. */
  #roleOf(how: How): Role | undefined {
    return how !== "call" || this.#role === "command" || this.#role === "route" ? this.#role : undefined;
  }
}

function howOf(fate: Fate): How {
  return fate === "argument" || fate === "stored" ? "pass" : fate;
}
