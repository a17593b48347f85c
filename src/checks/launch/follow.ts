/** Follows a launch from where it starts, and says where each of its findings is reported. */
import path from "node:path";
import { UNKNOWN } from "../../catalog/launch/files.js";
import { PACKAGE_MANAGERS } from "../../catalog/launch/launchers.js";
import type { Remedy } from "../../findings/finding.js";
import { runCommand } from "./commands/index.js";
import { runPackageScript } from "./commands/package-scripts.js";
import { runInline } from "./commands/shells.js";
import { commandLineOf, type Entry } from "./entry.js";
import { type Finding, findingsOf } from "./findings.js";
import { either, type Ends, Point, reachable, type Site } from "./flow.js";
import { formatOf } from "./formats/index.js";
import type { Image } from "./images/index.js";
import type { Passage, Range } from "./passage.js";
import { CLIENT_STREAMS, Launch, type Process, TooLong } from "./process.js";
import { runScript } from "./shell/walk.js";
import type { Workspace } from "./workspace.js";

export interface Report {
  rule: "no-noisy-launcher" | "no-wrapper-stdout";
  file: string;
  range: Range;
  messageId: "noise" | "unreadable";
  fact: string;
  action?: string;
  remedy?: Remedy;
  /** Reports with the same place and key say the same. */
  key: string;
}

/** Where a launch starts. */
interface Origin extends Pick<Process, "env" | "cwd"> {
  source: Passage;
  kind: Site["kind"];
  run: (process: Process, at: Point) => Ends;
}

/** What the project tells others to start. */
export type Start = Entry | Image;

export function isImage(start: Start): start is Image {
  return "dockerfile" in start;
}

export function followStart(workspace: Workspace, start: Start): Report[] {
  if (!isImage(start)) return follow(workspace, originOf(workspace, start));
  const reports = start.asksForHttp ? [] : follow(workspace, originOfImage(start));
  const transport = reports.length > 0 && start.transportIn(workspace);
  if (transport !== "either") return transport === "stdio" ? reports : [];
  // The command may be meant for HTTP. A script stays in the way of whoever asks for stdio.
  return reports.filter(
    ({ rule, file }) => rule === "no-wrapper-stdout" && !["dockerfile", "manifest"].includes(formatOf(file) ?? ""),
  );
}

/** The files that decide what a launch does. */
export function filesOfStart(workspace: Workspace, start: Start): string[] {
  workspace.asked.clear();
  trace(workspace, isImage(start) ? originOfImage(start) : originOf(workspace, start));
  return [...workspace.asked];
}

/** Whether an entry starts a program whose code is not in the project. */
export function leavesProject(workspace: Workspace, entry: Entry): boolean {
  const traced = trace(workspace, originOf(workspace, entry));
  if (traced instanceof TooLong || traced.launch.readsStdin) return false;
  const programs = [...reachable([traced.start], "after")].flatMap(
    ({ step }) => step?.program ?? step?.job?.program ?? [],
  );
  const server = traced.launch.reader ?? programs.at(-1);
  return server !== undefined && !server.isProjectFile && !programs.some((program) => program.isOwnServer());
}

function originOfImage(image: Image): Origin {
  const run: Origin["run"] = (process, at) => image.run(process, at) ?? either(at);
  return { source: image.dockerfile.inner([0, 0], ""), kind: "image", env: new Map(), cwd: undefined, run };
}

function originOf(workspace: Workspace, { anchor, words, env, cwd }: Entry): Origin {
  const folder = path.dirname(anchor.file);
  // A client reads `.vscode/mcp.json` in the folder above.
  const base = path.basename(folder).startsWith(".") && folder !== workspace.root ? path.dirname(folder) : folder;
  const line = commandLineOf(words);
  return {
    source: anchor,
    kind: "entry",
    env,
    cwd: cwd === undefined ? base : workspace.folder(cwd, base, base),
    run: (process, at) => (line ? runInline(line, [], process, at) : runCommand(words, process, at)),
  };
}

export function followShellScript(workspace: Workspace, source: Passage): Report[] {
  const kind = "shell script";
  const run: Origin["run"] = (process, at) => runScript({ source, kind }, process, at);
  return follow(workspace, { source, kind, env: new Map(), cwd: path.dirname(source.file), run });
}

export function followPackageScript(workspace: Workspace, name: string, source: Passage): Report[] {
  const folder = path.dirname(source.file);
  // Only a silent package manager can launch it cleanly, and the runs nested in that one are silent too.
  const env = new Map(
    [...PACKAGE_MANAGERS.values()].flatMap(({ variable, passesOn }) => (passesOn ? [[variable.name, passesOn]] : [])),
  );
  const run: Origin["run"] = (process, at) =>
    runPackageScript({ folder, name, args: [], hasHooks: true }, process, at) ?? either(at);
  return follow(workspace, { source, kind: "package script", env, cwd: folder, run });
}

interface Trace {
  launch: Launch;
  root: Site;
  start: Point;
  /** Where it leaves off if all goes well. */
  end: Point | undefined;
}

function trace(workspace: Workspace, { source, kind, env, cwd, run }: Origin): Trace | TooLong {
  const launch = new Launch(workspace, { command: runCommand, script: runScript });
  const root: Site = { file: source.file, range: source.range, kind, label: "The command" };
  const start = new Point();
  try {
    return { launch, root, start, end: run({ launch, site: root, streams: CLIENT_STREAMS, env, cwd }, start).ok };
  } catch (error) {
    if (error instanceof TooLong) return error;
    throw error;
  }
}

function follow(workspace: Workspace, origin: Origin): Report[] {
  const isDeclared = origin.kind === "entry";
  const traced = trace(workspace, origin);
  if (traced instanceof TooLong)
    return isDeclared ? [unreadable("no-noisy-launcher", origin.source.file, origin.source.range, traced.message)] : [];

  const { launch, root, start, end } = traced;
  const isMeant = launch.readsStdin || (launch.runsSeveral && !isDeclared);
  const findings = isMeant ? [] : findingsOf(start, end, origin.kind, root.file);
  return [
    ...findings.flatMap((finding) => place(finding, root, workspace) ?? []),
    ...(isDeclared ? launch.malformed : []).map(({ source, at, message }) =>
      unreadable("no-wrapper-stdout", source.file, source.locate([at, at]), message),
    ),
  ];
}

export function unreadable(rule: Report["rule"], file: string, range: Range, fact: string): Report {
  return { rule, file, range, messageId: "unreadable", fact: fact.replace(/\.$/, ""), key: fact };
}

/**
 * A finding stays where it is written, unless ESLint does not visit that file, or it is a launcher in a package script.
 * People run those too, so there the fault lies with the command that chose the script.
 */
function place(
  { site: origin, launcher, fact, action, remedy }: Finding,
  root: Site,
  workspace: Workspace,
): Report | undefined {
  const isVisited = (file: string): boolean => formatOf(file, workspace.read(file)?.value) !== undefined;
  const skipsPackageScripts = launcher !== undefined || !isVisited(origin.file);
  const canHold = ({ kind, file }: Site): boolean =>
    kind === "entry" || (kind === "package script" ? !skipsPackageScripts : isVisited(file));
  let site: Site | undefined = origin;
  while (site && !canHold(site)) site = site.caller;
  if (!site || (site === root && root.kind !== "entry")) return undefined;

  const { file, range } = site.kind === "entry" ? root : site;
  const isHere = site === origin && origin.file === file;
  return {
    rule: launcher || site.kind === "entry" ? "no-noisy-launcher" : "no-wrapper-stdout",
    file,
    range,
    messageId: "noise",
    fact: (site === origin ? fact : `In ${workspace.label(origin.file)}, ${fact}`).replaceAll(UNKNOWN, "..."),
    action,
    remedy: isHere ? remedy : undefined,
    key: launcher?.split(" ")[0] ?? `${origin.file}:${origin.range[0]}`,
  };
}
