/** Works out what one command line does: it is a launcher, a script, a printer or some program. */
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { CONTAINER_ENGINE, PACKAGE_MANAGERS, RUNTIME, SHELL, WRAPPERS } from "../../../catalog/launch/launchers.js";
import { FILTER, PRINTERS, QUIET_COMMAND, SILENT_ON_STDERR } from "../../../catalog/launch/shell.js";
import { either, type Ends, type Point } from "../flow.js";
import { movedTo } from "../paths.js";
import { type Process, record } from "../process.js";
import { argumentOf, MAX_ARGUMENTS, programName, splitFlags, type Word } from "../words.js";
import { runBuildTool } from "./build-tools.js";
import { isOwnExecutable } from "./compiled.js";
import { runContainer } from "./containers.js";
import { runLauncher, runMake } from "./launchers.js";
import { runPackage, runPackageManager } from "./package-managers.js";
import { runProgram, runRuntime } from "./programs.js";
import { runTasks } from "./task-runners.js";
import { runCmd, runFile, runInline, runShell } from "./shells.js";

export function runCommand(words: readonly Word[], process: Process, at: Point): Ends {
  const [command, ...args] = words.slice(0, MAX_ARGUMENTS);
  return command
    ? process.launch.nest(args.length, () => dispatch(command, args, whereWritten(command, process), at))
    : either(at);
}

/** An image's `CMD` answers for itself, though its entrypoint runs it. */
function whereWritten({ passage }: Word, process: Process): Process {
  const { site, mount } = process;
  if (passage.file !== mount?.files.dockerfile) return process;
  const { file, range } = passage;
  const isInSite = file === site.file && site.range[0] <= range[0] && range[1] <= site.range[1];
  return isInSite ? process : { ...process, site: { file, range, kind: "image", label: "The command", caller: site } };
}

function dispatch(command: Word, args: readonly Word[], process: Process, at: Point): Ends {
  const name = programName(command);

  const ends =
    runLauncher(name, args, process, at) ??
    runBuildTool(name, args, process, at) ??
    runTasks(name, args, process, at) ??
    runPrinter(name, args, process, at);
  if (ends) return ends;
  const manager = PACKAGE_MANAGERS.get(name);
  if (manager) return runPackageManager(name, manager, args, process, at);
  if (SHELL.test(name)) return runShell(name, args, process, at);
  if ((RUNTIME.test(name) && args[0]?.value !== "x") || (name === "mcp" && args[0]?.value === "run"))
    return runRuntime(name, args, process, at);
  if (CONTAINER_ENGINE.test(name)) return runContainer(name, args, process, at);
  if (name === "make") return runMake(args, process, at);
  if (name === "cmd") return runCmd(args, process, at);
  if (QUIET_COMMAND.test(name)) return either(at);
  return (
    runWrapper(name, args, process, at) ?? runFile(command, args, process, at) ?? runUnknown(command, args, process, at)
  );
}

function runUnknown(command: Word, args: readonly Word[], process: Process, at: Point): Ends {
  // A variable may hold the interpreter.
  if (command.value.endsWith(UNKNOWN) && args.slice(0, 2).some(({ value }) => /^-(?:m|jar)$/.test(value)))
    return runRuntime(args.some(({ value }) => value === "-jar") ? "java" : "python", args, process, at);
  const isInstalled = /(?:^|(?:bin|Scripts)[\\/])[^\\/]+$/.test(command.value);
  const name = isInstalled ? command.value.split(/[\\/]/).at(-1) : undefined;
  const isFile = (process.mount ? /[./]/ : /\./).test(command.value);
  const isOwn = (): boolean => isOwnExecutable(process, command, args);
  return runProgram({ file: isFile ? command : undefined, command: name, isOwn, args }, process, at);
}

function runPrinter(name: string, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  const line = [name, ...args.map(({ value }) => value)].join(" ");
  if (FILTER.test(name)) {
    // A filter that reads the client's messages is passing them on.
    const hasInput = process.streams.get(0) !== "stdin" || (name === "cat" && splitFlags(args).rest.length > 0);
    return either(hasInput && /^(?:cat|tee)$/.test(name) ? record(process, at, { printer: name }) : at);
  }
  if (SILENT_ON_STDERR.test(line) && (process.streams.get(1) ?? "stderr") === "stderr") return either(at);
  const printer = PRINTERS.find(({ command }) => command.test(line));
  if (!printer) return undefined;
  if (printer.unless?.test(line)) return CONTAINER_ENGINE.test(name) ? undefined : either(at);
  const hasSubcommand = !/^(?:echo|printf)$/.test(name) && /^[a-z]+$|^--version$/.test(args[0]?.value ?? "");
  const printed = record(process, at, { printer: hasSubcommand ? `${name} ${args[0]?.value}` : name });
  return printer.onlyOnFailure ? { ok: at, failed: printed } : either(printed);
}

function runWrapper(name: string, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  for (const { command, valued, folder, runsPackage, operands = 0, code, module } of WRAPPERS) {
    const before = splitFlags(args, valued);
    const hasSubcommand = command.test(`${name} ${before.rest[0]?.value}`);
    if (!hasSubcommand && !command.test(name)) continue;
    const after = hasSubcommand ? splitFlags(before.rest.slice(1), valued) : { flags: [], rest: before.rest };
    const flags = [...before.flags, ...after.flags];

    // Flags, or the end of them, may follow its own operands.
    const skipped =
      operands === "--"
        ? Math.max(
            after.rest.findIndex(({ value }) => value === "--"),
            0,
          )
        : operands;
    const late = skipped > 0 ? splitFlags(after.rest.slice(skipped), valued) : { flags: [], rest: after.rest };
    const { rest } = late;
    const call = argumentOf([...flags, ...late.flags], code);
    if (call) return runInline(call, [], process, at);
    if (runsPackage) return runPackage(rest, process, at);

    const env = new Map(process.env);
    let start = 0;
    for (const { value } of rest) {
      const [, variable, text = ""] = /^(\w+)=([^]*)$/.exec(value) ?? [];
      if (!variable) break;
      env.set(variable, text);
      start++;
    }
    const moved = argumentOf(flags, folder)?.value;
    const inner = { ...process, env, ...(moved !== undefined && movedTo(process, moved)) };
    const asModule = flags.find((flag) => module?.test(flag.name))?.word;
    if (asModule) return runRuntime("python", [{ ...asModule, value: "-m" }, ...rest], inner, at);
    return process.launch.run.command(rest.slice(start), inner, at);
  }
  return undefined;
}
