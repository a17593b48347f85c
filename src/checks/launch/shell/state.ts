import type * as Bash from "unbash";
import type { Ends, Site } from "../flow.js";
import type { Passage } from "../passage.js";
import type { Launch, Mount, Streams } from "../process.js";
import type { Word } from "../words.js";
import type { Captures } from "./captures.js";

/** The text that is being followed, and who is answerable for it. */
export interface Frame {
  /** The text as it is in its file, and with Unix line ends. */
  written: Passage;
  source: Passage;
  kind: Site["kind"];
  caller: Site;
  captures: Captures;
  /** It is the body of a function whose output is a result somewhere. */
  isCaptured?: boolean;
  /** Where the `return`s of the function or sourced file are gathered. */
  returns: Ends[];
  /** A failure here is tested, so `set -e` does not end the script. */
  isTested?: boolean;
}

/** One shell process. It is changed in the order of the text, whichever branch a change is in. */
export interface State {
  launch: Launch;
  /** The command, in another process, that started this shell. */
  startedBy: Site;
  env: Map<string, string>;
  /** The variables whose value is certain: each was set outside any branch, from what is certain. */
  settled: Set<string>;
  /** How many branches and loops the command at hand is in. */
  branches: number;
  args: readonly Word[] | undefined;
  cwd: string | undefined;
  mount: Mount | undefined;
  streams: Streams;
  functions: Map<string, { body: Bash.Function["body"]; frame: Frame }>;
  sourced: Set<Passage>;
  stopsOnError: boolean;
  /** `set -m` leaves a background job its stdin. */
  hasJobControl?: boolean;
  isOtherMode: boolean | undefined;
  /** Where its `exit`s and `exec`s are gathered. */
  exits: Ends[];
}

export function subshellOf(state: State): State {
  return { ...state, env: new Map(state.env), settled: new Set(state.settled), exits: [] };
}
