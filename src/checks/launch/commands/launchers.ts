import semver from "semver";
import { type Launcher, LAUNCHERS } from "../../../catalog/launch/launchers.js";
import { versionRangeOf } from "../../../workspace/versions.js";
import type { Ends, Fault, Point } from "../flow.js";
import { fileAt } from "../paths.js";
import { lacksFlag, type Process, record } from "../process.js";
import { argumentOf, type Flag, splitFlags, type Word } from "../words.js";
import { runProgram } from "./programs.js";
import { runInline } from "./shells.js";

/** Runs a command that the catalog knows to print around what it launches. */
export function runLauncher(name: string, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  for (const launcher of LAUNCHERS) {
    const before = splitFlags(args, launcher.valued);
    const subcommand = launcher.subcommand?.test(before.rest[0]?.value ?? "") ? before.rest.slice(0, 1) : [];
    const after = splitFlags(before.rest.slice(subcommand.length), launcher.valued);
    const flags = [...before.flags, ...after.flags];
    const own = launcher.isBuildTool ? args : subcommand;
    if (!launcher.command.test([name, ...own.map(({ value }) => value), ...flags.map(({ text }) => text)].join(" ")))
      continue;

    const { rest } = after;
    if (launcher.hasLateFlags) flags.push(...splitFlags(rest.slice(1), launcher.valued).flags);
    const next = subcommand.length > 0 ? before.rest[1] : args[0];
    const fault = faultOf(launcher, name, flags, next, process);
    const started = fault ? record(process, at, { fault, printer: launcher.isMute ? undefined : fault.label }) : at;

    const inner = argumentOf(flags, /^(?:-x|--exec)$/);
    if (inner && rest.length === 0) return runInline(inner, [], process, started);
    if (subcommand[0]?.value === "run") return process.launch.run.command(rest, process, started);
    const [file, ...others] = launcher.isBuildTool ? [] : rest;
    return runProgram({ file, args: others, isLikely: true }, process, started);
  }
  return undefined;
}

function faultOf(
  { label, fact, quiet, quietVersions, advice = "" }: Launcher,
  name: string,
  flags: readonly Flag[],
  next: Word | undefined,
  { site }: Process,
): Fault | undefined {
  if (!quiet) return { label: label ?? name, fact, action: advice };
  if (flags.some(({ text }) => quiet.given.test(text))) return undefined;
  const range = quietVersions && semver.validRange(versionRangeOf(quietVersions.name, site.file));
  if (range && semver.subset(range, `>=${quietVersions.since}`)) return undefined;
  return lacksFlag(label ?? name, fact, quiet.flag, next);
}

export function runMake(args: readonly Word[], process: Process, at: Point): Ends {
  const valued = /^(?:-[Cfj]|--directory|--file)$/;
  const before = splitFlags(args, valued);
  const flags = [...before.flags, ...splitFlags(before.rest.slice(1), valued).flags];
  const isSilent = flags.some(({ name }) => /^(?:-[a-z]*s[a-z]*|--silent|--quiet)$/.test(name));
  const namesFolder = argumentOf(flags, /^(?:-C|--directory)$/) !== undefined;

  const name = argumentOf(flags, /^(?:-f|--file)$/)?.value ?? "Makefile";
  const makefile = fileAt(process, name);
  const isQuiet = isSilent || (!namesFolder && makefile && !echoes(makefile.value, before.rest[0]?.value));
  const fault = lacksFlag("make", "prints what it does to stdout", "-s", args[0]);
  return runProgram({ args: [] }, process, isQuiet ? at : record(process, at, { fault, printer: "make" }));
}

/** Whether the recipe of a target, or of one that it needs, has a line without `@`. */
function echoes(makefile: string, goal: string | undefined): boolean {
  const text = makefile.replace(/\r/g, "").replace(/\\\n/g, " ");
  if (/^\.SILENT:[ \t]*$|^MAKEFLAGS\b.*(?: -s\b|--silent)/m.test(text)) return false;
  const rules = new Map(
    Array.from(text.matchAll(/^(\w[\w./-]*)[ \t]*:(?!=)(.*)((?:\n\t.*)*)/gm), ([, target, needs = "", recipe = ""]) => [
      target,
      { needs: needs.split(/\s+/), recipe },
    ]),
  );
  const targets = new Set([goal ?? [...rules.keys()][0]]);
  if (![...targets].some((target) => rules.has(target))) return true;
  for (const target of targets) for (const need of rules.get(target)?.needs ?? []) targets.add(need);
  return [...targets].some((target) => /^\t(?![-+ ]*@|\s*$)/m.test(rules.get(target)?.recipe ?? ""));
}
