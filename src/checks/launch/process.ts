import type { Remedy } from "../../findings/finding.js";
import { type Ends, type Fault, type Merge, Point, type Program, type Site, type Step } from "./flow.js";
import type { ImageFiles } from "./images/files.js";
import type { Passage } from "./passage.js";
import type { Word } from "./words.js";
import type { Workspace } from "./workspace.js";

/** Where a descriptor leads. `logged stdout` gets there through a `tee`; `lost stdin` is a background job's. */
export type Stream = "stdin" | "lost stdin" | "stdout" | "logged stdout" | "stderr" | Merge;

/** The descriptors that lead to the client. Any other is left out. */
export type Streams = ReadonlyMap<number, Stream>;

export const CLIENT_STREAMS: Streams = new Map([
  [0, "stdin"],
  [1, "stdout"],
  [2, "stderr"],
]);

export function isStdout(stream: Stream | undefined): boolean {
  return stream === "stdout" || stream === "logged stdout";
}

/** The image that a process runs in, and its folder there if that is known. */
export interface Mount {
  files: ImageFiles;
  workdir: string | undefined;
}

/** What a command inherits. */
export interface Process {
  launch: Launch;
  site: Site;
  streams: Streams;
  env: ReadonlyMap<string, string>;
  /** None once it has left the project. */
  cwd: string | undefined;
  mount?: Mount;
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

/** The words of the commands in a launch, counted each time that they are followed; and in all the launches of a lint. */
const MAX_WORDS = 200_000;
const MAX_WORDS_IN_ALL = 500_000;
/** A few functions or scripts that call one another can multiply. */
const MAX_CALLS = 5000;
const MAX_NESTING = 400;

export class TooLong extends Error {}

/** One launch that is being followed. Nothing is run. */
export class Launch {
  readonly workspace: Workspace;
  readonly run: Runner;
  /** The scripts and functions that are under way, to end recursion. */
  readonly #active = new Set<unknown>();
  #words = 0;
  #calls = 0;
  #nesting = 0;
  /** The latest program that is started as servers are, and that reads the client's messages. */
  reader: Program | undefined;
  /** The latest command that lost stdin by being run in the background. */
  job: Site | undefined;
  /** The shell reads the client's messages itself, so it is a server or asks a person. Its output is meant. */
  readsStdin = false;
  /** It runs several commands side by side, as a script for development does. */
  runsSeveral = false;
  /** The shell scripts in the chain that cannot be parsed. */
  readonly malformed: { source: Passage; at: number; message: string }[] = [];

  constructor(workspace: Workspace, run: Runner) {
    this.workspace = workspace;
    this.run = run;
  }

  /** Follows a command of so many words. It throws `TooLong`. */
  nest(words: number, follow: () => Ends): Ends {
    this.workspace.spent += words;
    this.#words += words;
    if (this.#words > MAX_WORDS) throw new TooLong(`its commands come to more than ${MAX_WORDS} words`);
    if (this.workspace.spent > MAX_WORDS_IN_ALL)
      throw new TooLong(`this file's launches come to more than ${MAX_WORDS_IN_ALL} words`);
    if (++this.#nesting > MAX_NESTING) throw new TooLong("its scripts nest too deeply");
    const ends = follow();
    this.#nesting--;
    return ends;
  }

  /** Follows a script or function, unless that would be recursion. */
  enter(key: unknown, follow: () => Ends): Ends | undefined {
    if (this.#active.has(key)) return undefined;
    if (++this.#calls > MAX_CALLS) throw new TooLong(`it makes more than ${MAX_CALLS} calls of scripts and functions`);
    this.#active.add(key);
    const ends = follow();
    this.#active.delete(key);
    return ends;
  }
}

/** Records what a process does, as far as its streams let that matter. */
export function record(
  { launch, site, streams }: Process,
  at: Point,
  { printer, fault, program }: Omit<Step, "site">,
): Point {
  if (program?.isLikely && streams.get(0) === "stdin") launch.reader = program;
  const hasStdout = isStdout(streams.get(1));
  const merge = [streams.get(1), streams.get(2)].find((target) => typeof target === "object");
  return new Point({
    site,
    merge,
    ...(hasStdout && { printer, fault, program: streams.get(0) === "stdin" ? program : undefined }),
    job: hasStdout && streams.get(0) === "lost stdin" && program ? { program, site: launch.job ?? site } : undefined,
  }).follow(at);
}

/** The fault of a launcher that a flag silences. The flag goes before `next`. */
export function lacksFlag(label: string, fact: string, flag: string, next: Word | undefined, isSafe = true): Fault {
  return { label, fact, action: `Add ${flag}.`, remedy: remedyOf(`Add ${flag}.`, next?.insertBefore?.(flag), isSafe) };
}

export function remedyOf(description: string, edits: Remedy["edits"] | undefined, isSafe: boolean): Remedy | undefined {
  return edits && { description, edits, isSafe };
}
