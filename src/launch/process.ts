import type { Remedy } from "../writes/write.js";
import { type Ends, type Fault, type Merge, Point, type Site, type Step } from "./flow.js";
import type { Passage } from "./passage.js";
import type { Word } from "./words.js";
import type { Workspace } from "./workspace.js";

/** The descriptors that lead to the client. Any other is left out. */
export type Streams = ReadonlyMap<number, "stdin" | "stdout" | Merge>;

export const CLIENT_STREAMS: Streams = new Map([
  [0, "stdin"],
  [1, "stdout"],
]);

/** What a command inherits. */
export interface Process {
  launch: Launch;
  site: Site;
  streams: Streams;
  env: ReadonlyMap<string, string>;
  /** None once it has left the project. */
  cwd: string | undefined;
  /** It takes the place of the shell that starts it. */
  isExec?: boolean;
  /** A caller has chosen something other than serving stdio. */
  isOtherMode?: boolean;
}

export interface Script {
  source: Passage;
  kind: Site["kind"];
  /** Its arguments; none if they are not known. */
  args?: readonly Word[];
  stopsOnError?: boolean;
}

/** Commands run scripts, and scripts run commands. */
export interface Runner {
  command(words: readonly Word[], process: Process, at: Point): Ends;
  script(script: Script, process: Process, at: Point): Ends;
}

/** More commands than this, counting each call of a function, and a launch is not followed. */
export const MAX_COMMANDS = 50_000;

export class TooLong extends Error {}

/** One launch that is being followed. Nothing is run. */
export class Launch {
  readonly workspace: Workspace;
  readonly run: Runner;
  /** The scripts and functions that are under way, to end recursion. */
  readonly #active = new Set<unknown>();
  #commands = 0;
  /** The shell reads the client's messages itself, so it is a server or asks a person. Its output is meant. */
  readsStdin = false;
  /** The shell scripts in the chain that cannot be parsed. */
  readonly malformed: { source: Passage; at: number; message: string }[] = [];

  constructor(workspace: Workspace, run: Runner) {
    this.workspace = workspace;
    this.run = run;
  }

  count(): void {
    if (++this.#commands > MAX_COMMANDS) throw new TooLong();
  }

  /** Follows a script or function, unless that would be recursion or nest too deeply. */
  enter(key: unknown, follow: () => Ends): Ends | undefined {
    if (this.#active.has(key) || this.#active.size > 32) return undefined;
    this.#active.add(key);
    const ends = follow();
    this.#active.delete(key);
    return ends;
  }
}

/** Records what a process does, as far as its streams let that matter. */
export function record({ site, streams }: Process, at: Point, { printer, fault, program }: Omit<Step, "site">): Point {
  const hasStdout = streams.get(1) === "stdout";
  const merge = [streams.get(1), streams.get(2)].find((target) => typeof target === "object");
  return new Point({
    site,
    merge,
    ...(hasStdout && { printer, fault, program: streams.get(0) === "stdin" ? program : undefined }),
  }).follow(at);
}

/** The fault of a launcher that a flag silences. The flag goes before `next`. */
export function lacksFlag(label: string, fact: string, flag: string, next: Word | undefined, isSafe = true): Fault {
  return { label, fact, action: `Add ${flag}.`, remedy: remedyOf(`Add ${flag}.`, next?.insertBefore?.(flag), isSafe) };
}

export function remedyOf(description: string, edits: Remedy["edits"] | undefined, isSafe: boolean): Remedy | undefined {
  return edits && { description, edits, isSafe };
}
