import type { Finding } from "../../../findings/finding.js";
import type { Node } from "../syntax/nodes.js";

/** A finding in JavaScript. */
export interface Write extends Finding {
  /** What is underlined. */
  node: Node;
}
