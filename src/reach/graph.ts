import type { How, Role, Summary, Unit } from "./summary.js";

export interface Module {
  file: string;
  summary: Summary;
  /** The file has no usable text; `summary` is empty. */
  isBroken: boolean;
  /** One for each unit; the first is the top level. */
  nodes: [Node, ...Node[]];
  /** The holder whose members are the exports. */
  namespace: Node;
}

/** A unit in its module. */
export interface Node {
  module: Module;
  unit: Unit;
}

/** A use, linked. It leads to a node, or else to whatever member has the name. */
export interface Edge {
  from: Node;
  /** Negative for an import that runs before the file's statements. */
  at: number;
  how: How;
  to?: Node;
  name?: string;
  role?: Role;
  /** `to` is a class, but what is used is an object made from it. */
  isInstance?: boolean;
  isForeign?: boolean;
  isStatic?: boolean;
  isImplied?: boolean;
  isAwaited?: boolean;
  choosesHttp?: boolean;
}

export interface MemberEdge extends Edge {
  to: Node;
}

/** Subtracted from the offset of a hoisted import, which keeps imports in their order. */
export const HOISTING = 2 ** 30;

/** The name under which a subclass's member answers to `this.name` in its base class. */
export function overrideOf(name: string): string {
  return `override ${name}`;
}
