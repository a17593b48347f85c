import path from "node:path";
import { NODE_VALUED } from "../../../catalog/launch/launchers.js";
import { SCRIPT_EXTENSIONS } from "../../../catalog/paths.js";
import { either, type Ends, type Point } from "../flow.js";
import type { Passage } from "../passage.js";
import { type Process, record } from "../process.js";
import { argumentOf, splitFlags, type Word } from "../words.js";
import { isOtherMode } from "./modes.js";
import { runPackageScript } from "./package-scripts.js";

interface Start {
  /** The file that is run, if one is named. */
  file?: Word;
  args: readonly Word[];
  isLikely?: boolean;
}

/** A statement that is not indented runs whenever the file does. */
function printsAtTopLevel({ file, value }: Passage): boolean {
  return SCRIPT_EXTENSIONS.test(file) && /^console\.(?:log|info)\(/m.test(value);
}

/** Starts something that is not followed any further, and that may be the server. */
export function runProgram({ file, args, isLikely = false }: Start, process: Process, at: Point): Ends {
  const { launch, cwd, site } = process;
  const { workspace } = launch;
  const paths = (file ? workspace.candidates(file.value, cwd, path.dirname(site.file)) : []).flatMap((target) => {
    const { main } = workspace.manifestOf(target);
    if (typeof main === "string") return path.resolve(target, main);
    return path.extname(target) ? target : [target, `${target}.js`, `${target}.py`, path.join(target, "__main__.py")];
  });
  const source = paths.map((target) => workspace.read(target)).find((found) => found);
  const mayServe = !process.isOtherMode && !isOtherMode(args, process.env);
  const isOwnServer = (): boolean =>
    mayServe && (source ? [source.file] : paths).some((target) => workspace.isServer(target));
  const prints = source && workspace.derive(source, printsAtTopLevel);
  return either(
    record(process, at, {
      program: { isOwnServer, isLikely: isLikely || Boolean(process.isExec) },
      printer: prints ? workspace.label(source.file) : undefined,
    }),
  );
}

export function runRuntime(name: string, args: readonly Word[], process: Process, at: Point): Ends {
  const valued = name.startsWith("py") ? /^-[mcWX]$/ : name === "java" ? /^-(?:cp|classpath)$/ : NODE_VALUED;
  const before = splitFlags(args, valued);
  const hasSubcommand = /^(?:bun|deno|fastmcp)$/.test(name) && before.rest[0]?.value === "run";
  const { rest } = hasSubcommand ? splitFlags(before.rest.slice(1), valued) : before;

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

  const module = argumentOf(before.flags, /^-m$/);
  const [file, ...others] = module ? [{ ...module, value: module.value.replaceAll(".", "/") }, ...rest] : rest;
  return runProgram({ file, args: others, isLikely: true }, process, at);
}
