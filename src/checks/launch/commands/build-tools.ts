/** `cargo run`, `go run`, `dotnet run` and `gradle run`, which build a program of the project's and start it. */
import path from "node:path";
import { CARGO, DOTNET, GO, GRADLE } from "../../../catalog/launch/build-tools.js";
import { MANIFEST as CARGO_MANIFEST } from "../../../catalog/rust/runtime.js";
import { withoutKotlinComments } from "../../../tree-sitter/comments.js";
import { isInside } from "../../../workspace/root.js";
import type { Ends, Fault, Point } from "../flow.js";
import { candidatesOf, movedTo } from "../paths.js";
import { lacksFlag, type Process, record } from "../process.js";
import { argumentOf, type Flag, splitAnywhere, splitFlags, type Word } from "../words.js";
import type { Workspace } from "../workspace.js";
import { asksToServe, cargoPackagesOf, goNameOf, hasServerIn, isGoServer, isOwnBinary } from "./compiled.js";
import { runProgram } from "./programs.js";

/** What a tool starts, and what it does wrong on the way. */
interface Run {
  args: readonly Word[];
  /** The program's name, if it is a server of the project's. */
  findServer: () => string | undefined;
  fault?: Fault;
  printer?: string;
}

export function runBuildTool(name: string, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  const read = GRADLE.command.test(name) ? gradle : TOOLS.get(name);
  const run = read?.(args, process);
  if (!run) return undefined;
  const { fault, printer } = run;
  const isOwn = (): boolean => {
    const server = run.findServer();
    return server !== undefined && asksToServe(process.launch.workspace, server, run.args);
  };
  const started = fault ? record(process, at, { fault, printer }) : at;
  return runProgram({ args: run.args, isOwn, isLikely: true }, process, started);
}

const TOOLS = new Map([
  ["cargo", cargo],
  ["go", go],
  ["dotnet", dotnet],
]);

function cargo(words: readonly Word[], process: Process): Run | undefined {
  const { workspace } = process.launch;
  const before = splitFlags(words.slice(words[0]?.value.startsWith("+") ? 1 : 0), CARGO.valued);
  if (!CARGO.run.test(before.rest[0]?.value ?? "")) return undefined;
  const { flags, rest } = splitFlags(before.rest.slice(1), CARGO.valued);
  const [manifest, member, bin, example] = [/^--manifest-path$/, /^(?:-p|--package)$/, /^--bin$/, /^--example$/].map(
    (flag) => argumentOf(flags, flag)?.value,
  );
  const findServer: Run["findServer"] = () => {
    const [start] = manifest === undefined ? [process.cwd] : candidatesOf(process, path.dirname(manifest));
    const folder = workspace.foldersUp(start).find((each) => workspace.has(path.join(each, CARGO_MANIFEST)));
    if (folder === undefined || example !== undefined) return undefined;
    const all = cargoPackagesOf(workspace);
    const here = all.filter((each) => each.folder === folder && each.name !== undefined);
    const below = here.length > 0 ? here : all.filter((each) => isInside(folder, each.folder));
    const [program, other] = (member === undefined ? below : all.filter(({ name }) => name === member)).flatMap(
      (each) => [...each.programs].filter(([name]) => name === (bin ?? each.defaultRun ?? name)),
    );
    return program && !other && workspace.isServer(program[1]) ? program[0] : undefined;
  };
  return { args: rest, findServer };
}

function go(words: readonly Word[], outer: Process): Run | undefined {
  const before = splitFlags(words, GO.valued);
  if (before.rest[0]?.value !== "run") return undefined;
  const { flags, rest } = splitFlags(before.rest.slice(1), GO.valued);
  const moved = argumentOf([...before.flags, ...flags], /^--?C$/)?.value;
  const process = moved === undefined ? outer : { ...outer, ...movedTo(outer, moved) };
  // It is given one package, or the files of one.
  const target = rest[0]?.value ?? "";
  const isFile = (word: string): boolean => word.endsWith(".go");
  const args = rest.slice(1).filter(({ value }) => !(isFile(target) && isFile(value)));
  const { workspace } = process.launch;
  const found = pathAt(process, target);
  const folder = found && isFile(target) ? path.dirname(found) : found;
  return {
    args,
    findServer: () => (folder && isGoServer(workspace, folder) ? goNameOf(workspace, folder) : undefined),
  };
}

function dotnet(words: readonly Word[], process: Process): Run | undefined {
  const { workspace } = process.launch;
  const [subcommand, ...after] = words;
  if (subcommand?.value !== "run") {
    const [assembly, ...args] = splitFlags(subcommand?.value === "exec" ? after : words, DOTNET.valued).rest;
    if (!assembly?.value.endsWith(".dll")) return undefined;
    const name = path.win32.basename(assembly.value, ".dll");
    return { args, findServer: () => (isOwnBinary(workspace, name) ? name : undefined) };
  }

  const end = after.findIndex(({ value }) => value === "--");
  const { flags, rest } = splitAnywhere(end < 0 ? after : after.slice(0, end), DOTNET.valued);
  const source = rest[0]?.value.endsWith(".cs") ? rest.shift() : undefined;
  const written = (argumentOf(flags, /^--(?:project|file)$/) ?? source)?.value;
  const target = written === undefined ? folderWith(workspace, process.cwd, DOTNET.project) : pathAt(process, written);
  const folder = target !== undefined && DOTNET.project.test(target) ? path.dirname(target) : target;
  const settings = folder?.endsWith(".cs")
    ? folder.replace(/cs$/, "run.json")
    : folder && path.join(folder, DOTNET.launchSettings);
  const fault = faultOfDotnet(flags, after[0], !!settings && workspace.read(settings) !== undefined);
  // It passes on the flags that it does not know.
  const unknown = flags.flatMap(({ name, word }) => (DOTNET.valued.test(name) ? [] : word));
  const args = [...rest, ...(end < 0 ? [] : after.slice(end + 1)), ...unknown];
  return { args, findServer: () => serverIn(workspace, "csharp", folder), fault, printer: fault?.label };
}

function faultOfDotnet(flags: readonly Flag[], next: Word | undefined, hasSettings: boolean): Fault | undefined {
  const label = "dotnet run";
  const has = (name: string): boolean => flags.some((flag) => flag.name === name);
  if (!has("--no-build")) {
    const fault = lacksFlag(label, "builds first, and prints any warnings to stdout", "--no-build", next, false);
    return { ...fault, action: "Build beforehand, and add --no-build or launch the built dll." };
  }
  const verbosity = flags.map(({ text }) => DOTNET.verbosity.exec(text)).findLast(Boolean);
  if (!hasSettings || has("--no-launch-profile") || /^q/i.test(verbosity?.[1] ?? "")) return undefined;
  const fact = "prints a line about its launch settings to stdout";
  return verbosity ? { label, fact, action: "Make its verbosity quiet." } : lacksFlag(label, fact, DOTNET.quiet, next);
}

function gradle(words: readonly Word[], process: Process): Run | undefined {
  const { workspace } = process.launch;
  const { flags, rest } = splitAnywhere(words, GRADLE.valued);
  const task = rest.map(({ value }) => GRADLE.run.exec(value)).find(Boolean);
  if (!task) return undefined;
  const written = argumentOf(flags, /^(?:-p|--project-dir)$/)?.value;
  const build = folderWith(workspace, written === undefined ? process.cwd : pathAt(process, written), GRADLE.script);
  const folder = build && path.join(build, ...(task[1] ?? "").split(":"));

  const level = flags.findLast(({ text }) => GRADLE.level.test(text));
  const properties = workspace.foldersUp(build).map((each) => workspace.read(path.join(each, "gradle.properties")));
  const isQuiet = level
    ? GRADLE.quiet.test(level.text)
    : properties.some((each) => GRADLE.quietProperty.test(each?.value ?? ""));
  const given = argumentOf(flags, /^--args$/);
  return {
    args: given?.value.split(/\s+/).map((value) => ({ value, passage: given.passage })) ?? [],
    findServer: () => serverIn(workspace, "java", folder),
    fault: faultOfGradle(folder ? passesStdin(workspace, folder) : undefined, isQuiet, level, words[0]),
    printer: isQuiet ? undefined : "Gradle",
  };
}

/** `hasStdin` is not known for a build outside the project. There `-q` may not be enough, so it is only suggested. */
function faultOfGradle(hasStdin: boolean | undefined, isQuiet: boolean, level?: Flag, next?: Word): Fault | undefined {
  const [label, prints] = ["Gradle", "prints its progress to stdout"];
  if (hasStdin === false) {
    return {
      label,
      fact: `${isQuiet ? "" : `${prints}, and `}gives the program an empty stdin`,
      action: `Launch the built program, or set standardInput = System.in on the task${isQuiet ? "" : " and add -q"}.`,
    };
  }
  if (isQuiet) return undefined;
  if (level) return { label, fact: prints, action: `Use -q in place of ${level.text}.` };
  return lacksFlag(label, prints, "-q", next, hasStdin === true);
}

/** A task's name also runs it in the projects below, and a script above may configure it. */
function passesStdin(workspace: Workspace, folder: string): boolean {
  // The settings may put a project in any folder.
  const isNear = (other: string): boolean =>
    !workspace.isFolder(folder) || isInside(folder, other) || isInside(other, folder);
  const scripts = workspace.filesLike(GRADLE.script).filter((file) => isNear(path.dirname(file)));
  return [...scripts, ...workspace.filesLike(GRADLE.sharedLogic)].some((file) =>
    GRADLE.setsStdin.test(withoutKotlinComments(workspace.read(file)?.value ?? "")),
  );
}

function serverIn(workspace: Workspace, language: string, folder: string | undefined): string | undefined {
  return folder && hasServerIn(workspace, language, folder) ? path.basename(folder) : undefined;
}

function pathAt(process: Process, written: string): string | undefined {
  return candidatesOf(process, written).find((each) => process.launch.workspace.has(each));
}

/** The nearest one that holds such a file, since a script's own folder need not be the one that it is run in. */
function folderWith(workspace: Workspace, start: string | undefined, name: RegExp): string | undefined {
  return workspace.foldersUp(start).find((folder) => workspace.disk.list(folder).files.some((file) => name.test(file)));
}
