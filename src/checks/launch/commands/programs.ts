import path from "node:path";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { INLINE_CODE, JAVA_WITHOUT_STDIO, NODE_VALUED } from "../../../catalog/launch/launchers.js";
import { SERVING_WORD } from "../../../catalog/launch/shell.js";
import { SCRIPT_EXTENSIONS } from "../../../catalog/paths.js";
import { isInstalled } from "../../../workspace/listing.js";
import { either, type Ends, type Point, type Site } from "../flow.js";
import type { Passage } from "../passage.js";
import { candidatesOf } from "../paths.js";
import { type Process, record } from "../process.js";
import { argumentOf, splitFlags, type Word } from "../words.js";
import { entriesOfCommand, isOwnClass, isOwnCommand, isOwnJar, isOwnModule } from "./installed.js";
import { isOtherMode } from "./modes.js";
import { runPackageScript } from "./package-scripts.js";

interface Start {
  /** The file that is run, if one is named. */
  file?: Word;
  /** The name that it has if it is installed. */
  command?: string;
  /** Another way to tell that it is the project's server. */
  isOwn?: () => boolean;
  args: readonly Word[];
  isLikely?: boolean;
}

/** A statement that is not indented runs whenever the file does. */
function printsAtTopLevel({ file, value }: Passage): boolean {
  return SCRIPT_EXTENSIONS.test(file) && /^console\.(?:log|info)\(/m.test(value);
}

/** No entry and no image starts it. */
function isInScriptAlone({ kind, caller }: Site): boolean {
  return caller ? isInScriptAlone(caller) : kind === "package script" || kind === "shell script";
}

/** `mcp doctor`, as opposed to `mcp` and `mcp start`. */
function isJobOfGroup([group, job]: readonly Word[]): boolean {
  return group?.value === "mcp" && /^[a-z][\w-]*$/.test(job?.value ?? "") && !SERVING_WORD.test(job?.value ?? "");
}

/** Starts something that is not followed any further, and that may be the server. */
export function runProgram({ file, command, isOwn, args, isLikely = false }: Start, process: Process, at: Point): Ends {
  const { workspace } = process.launch;
  // A word of which nothing is known may be any file.
  const isNamed = file !== undefined && file.value.replaceAll(UNKNOWN, "") !== "";
  const paths = (isNamed ? candidatesOf(process, file.value) : []).flatMap((target) => {
    const { main } = workspace.manifestOf(target);
    if (typeof main === "string") return path.resolve(target, main);
    return path.extname(target) ? target : [target, `${target}.js`, `${target}.py`, path.join(target, "__main__.py")];
  });
  const source = paths.map((target) => workspace.read(target)).find((found) => found);
  const mayServe = !process.isOtherMode && !isOtherMode(args, process.env);
  const targets = source ? [source.file] : paths;
  // With no subcommand, a script is for people. An entry or an image may be given one later.
  const isOtherCommand = (): boolean =>
    (/^[a-z]/.test(args[0]?.value ?? "") || isInScriptAlone(process.site)) &&
    ![command ?? "", ...args.map(({ value }) => value)].some((word) => SERVING_WORD.test(word)) &&
    [...targets, ...entriesOfCommand(workspace, command)].some((target) => workspace.needsCommand(target));
  const isOwnServer = (): boolean =>
    mayServe &&
    !isOtherCommand() &&
    !(isInScriptAlone(process.site) && isJobOfGroup(args)) &&
    (targets.some((target) => workspace.isServer(target)) ||
      (command !== undefined && isOwnCommand(workspace, command, args)) ||
      Boolean(isOwn?.()));
  const isProjectFile = source !== undefined && !isInstalled(workspace.root, source.file);
  const prints = source && workspace.derive(source, printsAtTopLevel);
  return either(
    record(process, at, {
      program: { isOwnServer, isProjectFile, isLikely: isLikely || Boolean(process.isExec) },
      printer: prints ? workspace.label(source.file) : undefined,
    }),
  );
}

export function runRuntime(name: string, args: readonly Word[], process: Process, at: Point): Ends {
  if (name.startsWith("py")) return runPython(args, process, at);
  if (name === "java") return runJava(args, process, at);
  const before = splitFlags(args, NODE_VALUED);
  const hasSubcommand = /^(?:bun|deno|(?:fast)?mcp)$/.test(name) && before.rest[0]?.value === "run";
  const { rest } = hasSubcommand ? splitFlags(before.rest.slice(1), NODE_VALUED) : before;

  // Neither `bun run` nor `node --run` prints, and only bun runs hooks.
  const script = name === "bun" ? rest[0] : argumentOf(before.flags, /^--run$/);
  const folder = process.launch.workspace.packageOf(process.cwd);
  const run = script && {
    folder,
    name: script.value,
    args: rest.slice(name === "bun" ? 1 : 0),
    hasHooks: name === "bun",
  };
  const ends = run && runPackageScript(run, process, at);
  if (ends) return ends;

  if (before.flags.some((flag) => INLINE_CODE.test(flag.name)))
    return runProgram({ args: rest, isLikely: true }, process, at);
  const [target, ...others] = rest;
  // Python's runners take the name of the server after its file.
  const file = target && { ...target, value: target.value.replace(/(?<=\.py):\w+$/, "") };
  return runProgram({ file, args: others, isLikely: true }, process, at);
}

function runPython(args: readonly Word[], process: Process, at: Point): Ends {
  const { flags, rest } = splitFlags(args, /^-(?:[cWX]|[a-zA-Z]*m)$/);
  const module = flags.find(({ name }) => /^-[a-zA-Z]*m$/.test(name))?.argument;
  if (flags.some(({ name }) => name === "-c")) return runProgram({ args: rest, isLikely: true }, process, at);
  if (!module) return runProgram({ file: rest[0], args: rest.slice(1), isLikely: true }, process, at);
  // The flags after the module's name are its own.
  return runProgram(
    {
      file: { ...module, value: module.value.replaceAll(".", "/") },
      isOwn: () => isOwnModule(process.launch.workspace, module.value),
      args: args.slice(args.indexOf(module) + 1),
      isLikely: true,
    },
    process,
    at,
  );
}

function runJava(args: readonly Word[], process: Process, at: Point): Ends {
  // A variable may hold more options.
  const words = args.filter(
    ({ value }, index) =>
      (value !== UNKNOWN && value !== "") || /^-(?:jar|cp|classpath)$/.test(args[index - 1]?.value ?? ""),
  );
  const { flags, rest } = splitFlags(words, /^(?:-(?:cp|classpath|p)|--(?:class-path|module-path|add-\w+))$/);
  const [main, ...others] = rest;
  const isOwn = (): boolean =>
    main !== undefined &&
    !flags.some(({ text }) => JAVA_WITHOUT_STDIO.test(text)) &&
    (flags.some(({ name }) => name === "-jar")
      ? isOwnJar(process, main.value)
      : isOwnClass(process.launch.workspace, main.value));
  return runProgram({ file: main, isOwn, args: others, isLikely: true }, process, at);
}
