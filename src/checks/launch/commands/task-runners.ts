/** Programs that run several commands or package scripts. */
import { CONCURRENTLY, RUN_ALL } from "../../../catalog/launch/launchers.js";
import { either, type Ends, type Fault, join, type Point } from "../flow.js";
import { lacksFlag, type Process, record } from "../process.js";
import { splitAnywhere, type Word } from "../words.js";
import { runPackageScript } from "./package-scripts.js";
import { runProgram } from "./programs.js";
import { runInline } from "./shells.js";

export function runTasks(name: string, args: readonly Word[], process: Process, at: Point): Ends | undefined {
  if (CONCURRENTLY.command.test(name)) return runConcurrently(name, args, process, at);
  return RUN_ALL.command.test(name) ? runAll(name, args, process, at) : undefined;
}

/** With `--raw` its commands share the client's pipes, which more than one may want, so the flag is only suggested. */
function runConcurrently(name: string, args: readonly Word[], process: Process, at: Point): Ends {
  const { flags, rest } = splitAnywhere(args, CONCURRENTLY.valued);
  const fault = lacksFlag(name, "puts a prefix on each line, and gives its commands no stdin", "--raw", args[0], false);
  const isRaw = flags.some(({ text }) => CONCURRENTLY.raw.test(text));
  process.launch.runsSeveral ||= rest.length > 1;
  return inTurn(rest, isRaw ? at : record(process, at, { fault, printer: name }), (task, next) => {
    const [, manager, script] = /^(npm|pnpm|yarn|bun):(\S+)/.exec(task.value) ?? [];
    if (!manager || !script) return runInline(task, [], process, next);
    const words = [manager, "run", script].map((value) => ({ value, passage: task.passage }));
    return process.launch.run.command(words, process, next);
  });
}

function runAll(name: string, args: readonly Word[], outer: Process, at: Point): Ends {
  const { flags, rest } = splitAnywhere(args, RUN_ALL.valued);
  const has = (flag: RegExp): boolean => flags.some(({ text }) => flag.test(text));
  const isSilent =
    has(name === "npm-run-all" ? /^--silent$/ : RUN_ALL.silent) ||
    [...outer.env].some(([variable, value]) => variable.toLowerCase() === "npm_config_loglevel" && value === "silent");
  const isSeries = rest.length > 1 && name !== "run-p" && !has(RUN_ALL.parallel);
  const prints = !isSilent || has(RUN_ALL.labels);

  const advice = (fact: string, action: string): Fault => ({ label: name, fact, action });
  let fault: Fault | undefined;
  if (isSeries) fault = advice("hands the client's first messages to its first script", "Join the scripts with &&.");
  else if (has(RUN_ALL.labels)) fault = advice("prints the names of its scripts to stdout", "Give it only --silent.");
  else if (!isSilent) fault = lacksFlag(name, "runs npm, which prints lines of its own to stdout", "--silent", args[0]);
  const started = fault ? record(outer, at, { fault, printer: prints ? name : undefined }) : at;

  // The runs nested in it are silent once it is.
  const process = { ...outer, env: new Map(outer.env).set("npm_config_loglevel", "silent") };
  const folder = process.launch.workspace.packageOf(process.cwd);
  return inTurn(rest, started, ({ value }, next) => {
    const run = { folder, name: value.split(" ")[0] as string, args: [], hasHooks: true };
    return runPackageScript(run, process, next) ?? runProgram({ args: [], isLikely: true }, process, next);
  });
}

function inTurn(tasks: readonly Word[], at: Point, run: (task: Word, at: Point) => Ends): Ends {
  return either(
    tasks.reduce((next, task) => {
      const { ok, failed } = run(task, next);
      return join(ok, failed) ?? next;
    }, at),
  );
}
