/** The record of a launch: what may happen in it, where that is written, and in which order. */
import type { Remedy } from "../../findings/finding.js";
import type { Range } from "./passage.js";

export const TO_STDERR = "Redirect it with >&2.";

/** A command in the chain. */
export interface Site {
  file: string;
  range: Range;
  /** What it is written in. */
  kind: "entry" | "image" | "package script" | "shell script";
  /** Its name in messages. */
  label: string;
  /** The command that runs it. */
  caller?: Site;
  toStderr?: () => Remedy | undefined;
  /** It is in a function whose output is a result somewhere. */
  isCaptured?: boolean;
  /** It runs an `exec` that changes the shell's descriptors, which a redirect around it would distort or undo. */
  rewires?: boolean;
}

/** A redirect of stderr into the client's pipe. */
export interface Merge {
  site: Site;
  remedy: Remedy | undefined;
}

/** Something that a launcher does wrong if what it launches is the server. */
export interface Fault {
  /** The launcher. */
  label: string;
  fact: string;
  action: string;
  remedy?: Remedy;
}

export interface Step {
  site: Site;
  /** It prints to the client's pipe, and this is its name. */
  printer?: string;
  fault?: Fault;
  merge?: Merge;
  program?: Program;
  /** It would be that, but a shell runs it in the background, with the command at that site. */
  job?: { program: Program; site: Site };
}

/** A process that has both ends of the client's pipe, so it may be the server. */
export interface Program {
  /** Whether it is a stdio server of this project. This may take an analysis of the project's sources. */
  isOwnServer: () => boolean;
  /** It is a file of the project, whether or not that is known to serve. */
  isProjectFile: boolean;
  /** It is started as servers are: by `exec`, a runtime or a launcher. */
  isLikely: boolean;
}

/** A moment in a launch. */
export class Point {
  readonly before: Point[] = [];
  readonly after: Point[] = [];
  readonly step: Step | undefined;

  constructor(step?: Step) {
    this.step = step;
  }

  follow(earlier: Point | undefined): this {
    if (!earlier) return this;
    this.before.push(earlier);
    earlier.after.push(this);
    return this;
  }
}

/** Where a command leaves off if it succeeds, and if it fails. It has neither if it never returns. */
export interface Ends {
  ok?: Point;
  failed?: Point;
}

export function either(point: Point | undefined): Ends {
  return { ok: point, failed: point };
}

export function join(...points: (Point | undefined)[]): Point | undefined {
  const live = [...new Set(points)].filter((point) => point !== undefined);
  return live.length > 1 ? live.reduce((joined, point) => joined.follow(point), new Point()) : live[0];
}

export function joinEnds(all: readonly Ends[]): Ends {
  return all.reduce<Ends>((a, b) => ({ ok: join(a.ok, b.ok), failed: join(a.failed, b.failed) }), {});
}

/** The starts and every point before or after them, going no further than one that `stops`. */
export function reachable(
  starts: Iterable<Point>,
  direction: "before" | "after",
  stops?: (point: Point) => boolean,
): Set<Point> {
  const found = new Set(starts);
  for (const point of found) if (!stops?.(point)) for (const next of point[direction]) found.add(next);
  return found;
}
