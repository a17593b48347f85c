/** Follows a launch from where it starts, and says where each of its findings is reported. */
import path from "node:path";
import { UNKNOWN } from "../catalog/launch-files.js";
import { PACKAGE_MANAGERS } from "../catalog/launchers.js";
import type { Remedy } from "../writes/write.js";
import { runCommand } from "./commands/index.js";
import { runPackageScript } from "./commands/package-scripts.js";
import { runInline } from "./commands/shells.js";
import type { Entry } from "./entry.js";
import { type Finding, findingsOf } from "./findings.js";
import { either, type Ends, Point, type Site } from "./flow.js";
import { formatOf } from "./formats/index.js";
import type { Passage, Range } from "./passage.js";
import { CLIENT_STREAMS, Launch, MAX_COMMANDS, type Process, TooLong } from "./process.js";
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

export function followEntry(workspace: Workspace, { anchor, words, env, cwd }: Entry): Report[] {
  const folder = path.dirname(anchor.file);
  // A client reads `.vscode/mcp.json` in the folder above.
  const base = path.basename(folder).startsWith(".") && folder !== workspace.root ? path.dirname(folder) : folder;
  const start = { env, cwd: cwd === undefined ? base : workspace.folder(cwd, base, base) };
  return follow(workspace, anchor, "entry", start, (process, at) => {
    const [command, ...args] = words;
    // Some clients take a whole command line as the command. A path with a space in it is not one.
    const isLine = command && args.length === 0 && /^[\w.-]+ |^\.\/\S+ /.test(command.value);
    return isLine ? runInline(command, [], process, at) : runCommand(words, process, at);
  });
}

export function followShellScript(workspace: Workspace, source: Passage): Report[] {
  return follow(workspace, source, "shell script", { env: new Map(), cwd: path.dirname(source.file) }, (process, at) =>
    runScript({ source, kind: "shell script" }, process, at),
  );
}

export function followPackageScript(workspace: Workspace, name: string, source: Passage): Report[] {
  const folder = path.dirname(source.file);
  // Only a silent package manager can launch it cleanly, and the runs nested in that one are silent too.
  const env = new Map(
    [...PACKAGE_MANAGERS.values()].flatMap(({ variable, passesOn }) => (passesOn ? [[variable.name, passesOn]] : [])),
  );
  return follow(
    workspace,
    source,
    "package script",
    { env, cwd: folder },
    (process, at) => runPackageScript({ folder, name, args: [], hasHooks: true }, process, at) ?? either(at),
  );
}

function follow(
  workspace: Workspace,
  { file, range }: Passage,
  kind: Site["kind"],
  { env, cwd }: Pick<Process, "env" | "cwd">,
  run: (process: Process, at: Point) => Ends,
): Report[] {
  const launch = new Launch(workspace, { command: runCommand, script: runScript });
  const root: Site = { file, range, kind, label: "The command" };
  const start = new Point();
  const isDeclared = kind === "entry";
  let end: Point | undefined;
  try {
    end = run({ launch, site: root, streams: CLIENT_STREAMS, env, cwd }, start).ok;
  } catch (error) {
    if (!(error instanceof TooLong)) throw error;
    const fact = `it leads to more than ${MAX_COMMANDS} commands`;
    return isDeclared ? [unreadable("no-noisy-launcher", file, range, fact)] : [];
  }
  const findings = launch.readsStdin ? [] : findingsOf(start, end, isDeclared);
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
  const canHold = ({ kind, file }: Site): boolean =>
    kind === "entry" || (formatOf(file) !== undefined && !(launcher && kind === "package script"));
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
