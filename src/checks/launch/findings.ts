/** Decides which process of a launch is the server, and what is wrong on the way to it. */
import path from "node:path";
import { LAUNCH_NAME } from "../../catalog/launch/shell.js";
import type { Remedy } from "../../findings/finding.js";
import { type Merge, type Point, reachable, type Site, type Step, TO_STDERR } from "./flow.js";

export interface Finding {
  site: Site;
  /** The launcher at fault. Other findings are output that can be moved. */
  launcher?: string;
  fact: string;
  action: string;
  remedy?: Remedy;
}

/**
 * `root` is what the launch starts at. A client starts an entry, so something in it is a server even if the project does
 * not hold it. People start scripts too, and may mean a server in the background.
 */
export function findingsOf(start: Point, end: Point | undefined, root: Site["kind"], file: string): Finding[] {
  // A demo or a check runs the program among other things, and then tells its user how that went.
  const isPlainScript = root === "shell script" && !LAUNCH_NAME.test(path.basename(file));
  const isDeclared = root === "entry";
  const points = [...reachable([start], "after")];
  const jobs = isDeclared || root === "image" ? points.filter(({ step }) => step?.job) : [];
  if (jobs.length === 0 && !points.some(({ step }) => step?.printer ?? step?.fault ?? step?.merge)) return [];

  const programs = points.filter(({ step }) => step?.program);
  const deaf = withoutSuccessor(jobs, programs).filter(({ step }) => step?.job?.program.isOwnServer());
  const own = [...programs.filter(({ step }) => step?.program?.isOwnServer()), ...deaf];
  const ending = end ? [end] : [];
  const last = [...reachable(ending, "before", ({ step }) => Boolean(step?.program))].filter(
    ({ step }) => step?.program,
  );
  const servers = new Set(own.length > 0 || !isDeclared ? own : last);

  const leading = reachable(servers, "before");
  const following = reachable(servers, "after");
  const succeeding = reachable(ending, "before");
  const serving = sitesAround(servers);
  const goesOnPrinting = (): boolean =>
    [...following].some((point) => point.step?.printer && succeeding.has(point) && !servers.has(point));
  if (isPlainScript && goesOnPrinting()) return [];
  // If the wrong process was taken for the server, redirecting the right one would cut it off.
  const sure = reachable(
    [...servers].filter(({ step }) => own.length > 0 || step?.program?.isLikely),
    "before",
  );
  const mayServe = sitesAround(programs.filter((point) => !sure.has(point)));

  // A function that the launch calls may also print the answer to an option such as `--where`.
  const otherModes = [...succeeding].filter((point) => !leading.has(point) && !following.has(point));
  const shared = new Set([...sitesAround(otherModes)].filter((site) => !serving.has(site)).map(placeOf));

  const isSafe = (point: Point, step: Step, site: Site): boolean =>
    !mayServe.has(site) &&
    !shared.has(placeOf(site)) &&
    (own.length > 0 || (sure.has(point) ? !step.program : isMessage(step)));

  const findings: Finding[] = [];
  const merges = new Set<Merge>();
  for (const point of points) {
    const { step } = point;
    if (!step || !(leading.has(point) || (following.has(point) && succeeding.has(point)))) continue;
    const { fault, printer, merge } = step;
    const moved = printer !== undefined && !serving.has(step.site) ? outermost(step.site, serving) : undefined;
    if (moved) findings.push(outputFinding(step, moved, isSafe(point, step, moved)));
    else if (fault && serving.has(step.site))
      findings.push({ ...fault, site: step.site, launcher: fault.label, fact: `${fault.label} ${fault.fact}` });
    // The `>&2` of a command takes its own `2>&1` along.
    if (merge && !(moved && holds(moved, merge.site))) merges.add(merge);
  }
  const lost = deaf.flatMap(({ step }) => (step?.job ? { ...LOST_STDIN, site: step.job.site } : []));
  return [...findings, ...lost, ...Array.from(merges, (merge) => mergeFinding(merge, serving))];
}

const LOST_STDIN = {
  launcher: "&",
  fact: "& gives the server /dev/null for its stdin",
  action: "Start it with exec, or save stdin with exec 3<&0 and add <&3.",
};

/** What is started as servers are after a job may be a proxy to it. */
function withoutSuccessor(jobs: readonly Point[], programs: readonly Point[]): Point[] {
  const followed = reachable(
    programs.filter(({ step }) => step?.program?.isLikely),
    "before",
  );
  return jobs.filter((job) => !followed.has(job));
}

/** Unlike `cat` or a build tool, these cannot be the server or pass on its replies. */
function isMessage({ printer }: Step): boolean {
  return printer === "echo" || printer === "printf";
}

/** Output is reported on the outermost command that does not hold the server, since others may want what is inside. */
function outermost(origin: Site, serving: ReadonlySet<Site>): Site {
  let site = origin;
  while (site.caller && !serving.has(site.caller)) site = site.caller;
  return site;
}

function outputFinding({ site: origin, printer }: Step, site: Site, isSafe: boolean): Finding {
  const remedy = site.toStderr?.();
  return {
    site,
    fact: site === origin ? `${printer} prints to stdout` : `${site.label} runs ${printer}, which prints to stdout`,
    action: TO_STDERR,
    remedy: safeIf(isSafe && !site.isCaptured && !site.rewires, remedy),
  };
}

/** Others may want the merged output of what does not hold the server. */
function mergeFinding({ site, remedy }: Merge, serving: ReadonlySet<Site>): Finding {
  return {
    site,
    remedy: safeIf(!site.isCaptured && outermost(site, serving) === site, remedy),
    fact: `${site.label} sends stderr to stdout`,
    action: remedy?.description ?? "Leave stderr as it is.",
  };
}

function safeIf(isSafe: boolean, remedy: Remedy | undefined): Remedy | undefined {
  return remedy && { ...remedy, isSafe: isSafe && remedy.isSafe };
}

function sitesAround(points: Iterable<Point>): Set<Site> {
  const sites = new Set<Site>();
  for (const { step } of points)
    for (let site = step?.site; site && !sites.has(site); site = site.caller) sites.add(site);
  return sites;
}

function placeOf({ file, range }: Site): string {
  return `${file}:${range.join()}`;
}

/** Whether one is written in the other, or in something that the other runs. */
function holds(outer: Site, inner: Site): boolean {
  const isWritten = outer.file === inner.file && outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
  return isWritten || (inner.caller !== undefined && holds(outer, inner.caller));
}
