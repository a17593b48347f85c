import path from "node:path";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import type { PackageManager } from "../../../catalog/launch/launchers.js";
import { either, type Ends, type Fault, type Point } from "../flow.js";
import { movedTo, placeAt } from "../paths.js";
import { lacksFlag, type Process, record, remedyOf } from "../process.js";
import { argumentOf, type Flag, replaceWord, splitFlags, type Word } from "../words.js";
import { runPackageScript } from "./package-scripts.js";
import { runProgram } from "./programs.js";
import { runInline } from "./shells.js";

/** A package manager's command line, taken apart. */
interface Invocation {
  flags: Flag[];
  subcommand: string;
  /** The script or program, and its arguments. */
  operands: Word[];
  /** The workspace's package that it is to run in. */
  member?: Word;
}

export function runPackageManager(
  name: string,
  manager: PackageManager,
  args: readonly Word[],
  outer: Process,
  at: Point,
): Ends {
  const { flags, subcommand, operands, member } = readInvocation(manager, args);
  const { workspace } = outer.launch;
  const moved = argumentOf(flags, manager.folder)?.value;
  const start = moved === undefined ? outer : { ...outer, ...movedTo(outer, moved) };
  const process = member ? { ...start, ...placeAt(start, workspace.member(member.value, start.cwd)) } : start;
  const folder = workspace.packageOf(process.cwd);
  const level = flags.findLast(({ text }) => manager.level.test(text));
  const beforeProgram = (): Point => {
    if (subcommand === "dlx" || !installsFirst(name, manager, flags, process)) return at;
    const fact = "first installs any dependencies that are missing, and prints that to stdout";
    const fault = level ? hasLevel(name, fact, level) : lacksFlag(name, fact, "--silent", args[0]);
    return level && manager.silent.test(level.text) ? at : record(process, at, { fault });
  };

  if (manager.exec.test(subcommand)) {
    const call = argumentOf(flags, /^(?:-c|--call)$/);
    return call ? runInline(call, [], process, beforeProgram()) : runPackage(operands, process, beforeProgram());
  }
  const isSilent = level ? manager.silent.test(level.text) : isSilencedBySetting(manager, process, folder);
  if (manager.install.test(subcommand))
    return either(isSilent ? at : record(process, at, { printer: `${name} ${subcommand}`.trim() }));

  const [script, ...rest] = operands;
  const isNamed = manager.run.test(subcommand) || manager.shorthand?.test(subcommand);
  if (!script || (!isNamed && (manager.shorthand || script.value === UNKNOWN)))
    return runProgram({ args }, process, at);
  const isMissing = folder !== undefined && !workspace.scriptsOf(folder).has(script.value);
  // Given a name that is no script's, pnpm runs the program as `exec` does.
  if (name === "pnpm" && !isNamed && script.value !== "start" && isMissing)
    return process.launch.run.command(operands, process, beforeProgram());

  const isPinnedQuiet = pinnedMajor(name, process) >= manager.quietSince;
  const label = [name, manager.run.test(subcommand) ? subcommand : [], script.value].flat().join(" ");
  const fact = "prints lines of its own to stdout";
  const fault = level ? hasLevel(label, fact, level) : lacksFlag(label, fact, "--silent", args[0]);
  const started = isSilent || isPinnedQuiet ? at : record(process, at, { fault, printer: label });

  const env = new Map(process.env);
  if (isSilent && manager.passesOn) env.set(manager.variable.name, manager.passesOn);
  const hasHooks = !(name === "yarn" && isPinnedQuiet) && !flags.some((flag) => flag.text === "--ignore-scripts");
  return (
    runPackageScript({ folder, name: script.value, args: rest, hasHooks }, { ...process, env }, started) ??
    (name === "yarn" && isMissing
      ? process.launch.run.command(operands, process, started)
      : runProgram({ args: rest, isLikely: true }, process, started))
  );
}

/** The last of several levels counts, so that one is changed. */
function hasLevel(label: string, fact: string, { word, argument, text }: Flag): Fault {
  const [target, silent] = argument && word.value !== text ? [argument, "silent"] : [word, "--silent"];
  const action = `Use ${silent} in place of ${target.value}.`;
  return { label, fact, action, remedy: remedyOf(action, replaceWord(target, silent), true) };
}

/** Runs what `npx` is given: `nodemon@3` is nodemon, but `@acme/make` is not make. */
export function runPackage([name, ...args]: readonly Word[], process: Process, at: Point): Ends {
  if (!name) return either(at);
  const value = name.value.replace(/(?<=.)@[^/]*$/, "").replace(/^@([\w-]+)\/\1$/, "$1");
  if (value.startsWith("@")) return runProgram({ command: path.basename(value), args, isLikely: true }, process, at);
  return process.launch.run.command([{ ...name, value }, ...args], process, at);
}

function readInvocation(manager: PackageManager, args: readonly Word[]): Invocation {
  const flags: Flag[] = [];
  const skipFlags = (words: readonly Word[]): Word[] => {
    const split = splitFlags(words, manager.valued);
    flags.push(...split.flags);
    return split.rest;
  };
  let operands = skipFlags(args);
  const member = operands[0]?.value === "workspace" ? operands[1] : undefined;
  if (member) operands = skipFlags(operands.slice(2));

  const subcommand = operands[0]?.value ?? "";
  const isExec = manager.exec.test(subcommand);
  if (isExec || manager.run.test(subcommand) || manager.install.test(subcommand))
    operands = skipFlags(operands.slice(1));
  if (!isExec && (manager.hasLateFlags || manager.install.test(subcommand))) {
    const end = operands.findIndex(({ value }) => value === "--");
    const own = end < 0 ? operands : operands.slice(0, end);
    const positional: Word[] = [];
    for (let rest = own; rest[0]; rest = skipFlags(rest.slice(1))) positional.push(rest[0]);
    operands = [...positional, ...operands.slice(own.length + 1)];
  }
  if (isExec) operands = operands.filter(({ value }, index) => index !== 1 || value !== "--");
  return { flags, subcommand, operands, member: member ?? argumentOf(flags, manager.member) };
}

function isSilencedBySetting(
  { variable, file }: PackageManager,
  process: Process,
  folder: string | undefined,
): boolean {
  const [, value] = [...process.env].findLast(([name]) => name.toLowerCase() === variable.name) ?? [];
  if (value !== undefined) return variable.value.test(value);
  const { workspace } = process.launch;
  return workspace
    .foldersUp(folder)
    .some((above) => file.line.test(workspace.read(path.join(above, file.name))?.value ?? ""));
}

/** An image has its dependencies from its build. */
function installsFirst(
  name: string,
  { autoInstall }: PackageManager,
  flags: readonly Flag[],
  process: Process,
): boolean {
  if (!autoInstall || process.mount || pinnedMajor(name, process) !== autoInstall.major) return false;
  const { workspace } = process.launch;
  const settings = [
    ...flags.map(({ text }) => text),
    ...Array.from(process.env, ([variable, value]) => `${variable}=${value}`),
    ...workspace
      .foldersUp(process.cwd)
      .map((folder) => workspace.read(path.join(folder, autoInstall.file))?.value ?? ""),
  ];
  return !settings.some((text) => autoInstall.unless.test(text));
}

/** The major version that the nearest `packageManager` field pins, or 0. */
function pinnedMajor(name: string, { launch: { workspace }, cwd }: Process): number {
  const pin = workspace
    .foldersUp(cwd)
    .map((folder) => workspace.manifestOf(folder) as { packageManager?: unknown })
    .find(({ packageManager }) => packageManager !== undefined)?.packageManager;
  return typeof pin === "string" && pin.startsWith(`${name}@`) ? parseInt(pin.slice(name.length + 1)) || 0 : 0;
}
