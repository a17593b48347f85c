import type { Remedy } from "../write.js";

/** What a judge says of a use that leaks: the edits of its record's cure, and any other redirects that stop it. */
export interface Judgement extends Pick<Remedy, "edits" | "isSafe"> {
  stoppedBy?: readonly string[];
}
