import { SHELL } from "../../../catalog/launch/launchers.js";
import { type Ends, type Fault, type Point } from "../flow.js";
import { commandFileAt, fileAt } from "../paths.js";
import { isStdout, lacksFlag, type Process, record, remedyOf } from "../process.js";
import { replaceWord, splitFlags, type Word } from "../words.js";
import { runProgram } from "./programs.js";

export function runShell(name: string, args: readonly Word[], process: Process, at: Point): Ends {
  const { flags, rest } = splitFlags(args, /^(?:-[a-z]*o|-O|--rcfile|--init-file)$/);
  const has = (letter: string, long?: string): Word | undefined =>
    flags.find((flag) => flag.name === long || (/^-[a-z]+$/i.test(flag.name) && flag.name.includes(letter)))?.word;
  const isGiven = (long: string): boolean => flags.some((flag) => flag.name === long);

  const login = isGiven("--noprofile") ? undefined : has("l", "--login");
  const interactive = isGiven("--norc") || isGiven("--rcfile") || has("l", "--login") ? undefined : has("i");
  const flag = login ?? interactive;
  const fault = flag && startUpFault(name, flag, flag === login, args[0]);
  const started = fault ? record(process, at, { fault }) : at;

  const [first, ...others] = rest;
  if (first && has("c")) return runInline(first, others.slice(1), process, started, Boolean(has("e")));
  const { launch } = process;
  const source = first && (fileAt(process, first.value) ?? commandFileAt(process, first.value));
  if (!source) return runProgram({ args: others, isLikely: true }, process, started);
  return launch.run.script(
    { source, kind: "shell script", args: others, stopsOnError: Boolean(has("e")) },
    process,
    started,
  );
}

/** The start-up files often set the PATH that the server needs, so skipping them is only suggested. */
function startUpFault(name: string, flag: Word, isLogin: boolean, first: Word | undefined): Fault {
  const letter = isLogin ? "l" : "i";
  const label = `${name} -${letter}`;
  const fact = `runs the user's ${isLogin ? "profile" : "rc file"}, and whatever that prints goes to stdout`;
  if (name === "bash") return lacksFlag(label, fact, isLogin ? "--noprofile" : "--norc", first, false);
  const action = `Remove -${letter}.`;
  const kept = flag.value.startsWith("--") ? "-" : flag.value.replace(letter, "");
  return {
    label,
    fact,
    action,
    remedy: remedyOf(action, kept === "-" ? flag.remove?.() : replaceWord(flag, kept), false),
  };
}

/** Runs a word as a script. */
export function runInline(code: Word, args: readonly Word[], process: Process, at: Point, stopsOnError = false): Ends {
  const { passage, value } = code;
  // A script that comes from a variable or an expression is not written where the word is.
  const source = /^\$\{?\w+\}?$/.test(passage.value) ? passage.opaque([0, passage.value.length], value) : passage;
  return process.launch.run.script({ source, kind: process.site.kind, args, stopsOnError }, process, at);
}

/** `cmd /c`, which reads its arguments as one line. */
export function runCmd(args: readonly Word[], process: Process, at: Point): Ends {
  const words = args.slice(args.findIndex(({ value }) => /^\/[ck]$/i.test(value)) + 1);
  const [first] = words;
  if (first && words.length === 1 && first.value.includes(" ")) return runInline(first, [], process, at);

  const redirect = words.find(({ value }) => value === "2>&1");
  if (!redirect || !isStdout(process.streams.get(1))) return process.launch.run.command(words, process, at);
  const site = { ...process.site, label: redirect.value, range: redirect.passage.range };
  const streams = new Map(process.streams).set(2, { site, remedy: undefined });
  return process.launch.run.command(
    words.filter((word) => word !== redirect),
    { ...process, streams },
    at,
  );
}

/** Runs a file of the project, if it is a shell script or a batch file. */
export function runFile(command: Word, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  const { launch } = process;
  const source = commandFileAt(process, command.value);
  if (!source) return undefined;

  if (/\.(?:cmd|bat)$/i.test(source.file)) {
    const echoes = /^[ \t]*[^@:\s]/m.test(source.value.split(/^[ \t]*@echo off\b/im)[0] as string);
    const label = launch.workspace.label(source.file);
    const fault = { label, fact: "echoes its commands to stdout", action: "Start it with @echo off." };
    return runProgram({ args, isLikely: true }, process, echoes ? record(process, at, { fault }) : at);
  }
  const [, interpreter, options = ""] =
    /^#! *\S*?(?:env +(?:-S +)?)?([\w.]+)(?=\s|$)(?<!env)(.*)/.exec(source.value) ?? [];
  const isShell = interpreter === undefined ? /\.(?:ba)?sh$/.test(source.file) : SHELL.test(interpreter);
  if (!isShell) return undefined;
  return launch.run.script({ source, kind: "shell script", args, stopsOnError: / -\w*e/.test(options) }, process, at);
}
