import type { Node } from "../../syntax/nodes.js";
import type { Remedy } from "../../../../findings/finding.js";

/** What a judge says of a use that leaks: the edits of its record's cure, and any other redirects that stop it. */
export interface Judgement extends Pick<Remedy, "edits" | "isSafe"> {
  /** Where to report it, if not at the use. */
  site?: Node;
  stoppedBy?: readonly string[];
}
