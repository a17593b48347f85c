/**
 * A large command-line program may import a command's module only when that command is chosen:
 *
 *     COMMANDS = {"mcp": "notes.commands.mcp:serve"}
 *
 * How it does so varies too much to follow, so the module is taken to be loaded once the program has set itself up.
 */
import path from "node:path";
import type { Program } from "./program.js";

/** For each of the `starts`: the nearest module of commands above it that the entry names, but does not import. */
export function lazyCommandsOf(program: Program, entry: string, starts: readonly string[]): string[] {
  const { codebase } = program;
  const imported = program.below([entry]);
  const names = new Set([...imported].flatMap((file) => codebase.scanOf(file).commandLine?.namedModules ?? []));
  const isNamed = (file: string): boolean =>
    !imported.has(file) && !!codebase.scanOf(file).commandLine && names.has(moduleNameOf(file));
  if (names.size === 0) return [];
  return [...new Set(starts.flatMap((file) => [...program.above([file])].find(isNamed) ?? []))];
}

function moduleNameOf(file: string): string {
  const { name, dir } = path.parse(file);
  return name === "__init__" ? path.basename(dir) : name;
}
