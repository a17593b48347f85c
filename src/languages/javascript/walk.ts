import type { Summary } from "../../reach/summary.js";
import type { Conditions } from "../../syntax/conditions.js";
import type { Node } from "../../syntax/nodes.js";
import type { PathPatterns } from "../../syntax/path-patterns.js";
import type { Values } from "../../syntax/values.js";
import type { Anchors } from "./anchors.js";
import type { Guards } from "./guards.js";
import type { CallSite, Fate, Recorder } from "./recorder.js";
import type { Redirects } from "./redirects.js";
import type { Units } from "./units.js";

/** What the visitors of one file share. */
export interface Walk {
  file: string;
  summary: Summary;
  values: Values;
  units: Units;
  conditions: Conditions;
  paths: PathPatterns;
  anchors: Anchors;
  redirects: Redirects;
  /** None while the terms are put off. */
  guards: Guards | undefined;
  record: Recorder;
  visit(node: Node | null | undefined, fate?: Fate, site?: CallSite): void;
}

/** A visitor for each type of node that needs more than a visit to its children. */
export type Visitors = {
  [Type in Node["type"]]?: (walk: Walk, node: Extract<Node, { type: Type }>, fate: Fate, site?: CallSite) => void;
};

export function siteOf(node: Node): CallSite {
  return { at: node.range[0] };
}
