/**
 * The commands with which a project starts its programs, for what they preload. The engine cannot follow a launch as the
 * launch rules do, so each command is read by itself.
 */
import { createRequire } from "node:module";
import path from "node:path";
import { readCommandLine } from "../../analysis/preloads.js";
import { NODE_LAUNCH_FILE, SERVING_SCRIPT, SHELL_SCRIPT } from "../../catalog/launch/files.js";
import { NOT_A_LAUNCH } from "../../catalog/launch/shell.js";
import { TEST_PATH } from "../../catalog/paths.js";
import type * as Json from "../../formats/json.js";
import { append } from "../../util/collections.js";
import type { Tree } from "../../workspace/language.js";
import { MANIFEST, pathsIn } from "../../workspace/manifest.js";
import { labelOf } from "../../workspace/root.js";
import type { Packages } from "./packages.js";

/** Its paths are as they are written. */
interface Command {
  script: string[];
  preloads: string[];
}

const require = createRequire(import.meta.url);

const RUNTIME = /(?:^|[\\/])(?:node|tsx|ts-node|bun)(?:\.exe)?$/;
const NODE_OPTIONS = /\bNODE_OPTIONS[= ]("[^"]*"|'[^']*'|\S*)/;

/** For each program, the preloaded files of each command that starts it. `sourceOf` gives the source behind a path. */
export function launchesIn(
  tree: Tree,
  packages: Packages,
  sourceOf: (file: string) => string | undefined,
): Map<string, string[][]> {
  const launches = new Map<string, string[][]>();
  const add = (from: string, commands: readonly Command[]): void => {
    const folders = [path.dirname(from), packages.of(from).folder];
    const find = (written: string): string | [] =>
      endsOf(written)
        .flatMap((end) => folders.map((folder) => sourceOf(path.join(folder, end))))
        .find(Boolean) ?? [];
    for (const { script, preloads } of commands)
      for (const program of script.flatMap(find)) append(launches, program, preloads.flatMap(find));
  };

  for (const { folder, manifest } of packages.all) {
    const from = path.join(folder, MANIFEST);
    for (const [name, script] of Object.entries(manifest.scripts ?? {}))
      if (SERVING_SCRIPT.test(name)) add(from, commandsInScript(String(script)));
    for (const bin of pathsIn(manifest.bin)) {
      const file = sourceOf(path.join(folder, bin)) ?? path.join(folder, bin);
      const text = tree.textOf(file) ?? "";
      if (SHELL_SCRIPT.test(text)) add(file, commandsInScript(text));
      else add(from, [{ preloads: [], ...commandOf(wordsOf(hashbangOf(text)), ""), script: [bin] }]);
    }
  }
  for (const file of tree.files.filter((each) => NODE_LAUNCH_FILE.test(each))) {
    if (TEST_PATH.test(labelOf(tree.root, file)) || NOT_A_LAUNCH.test(path.basename(file))) continue;
    const text = tree.disk.text(file) ?? "";
    add(file, file.endsWith(".json") ? commandsInConfig(text) : commandsInScript(text));
  }
  return launches;
}

export function hashbangOf(text: string): string {
  return /^#!(.*)/.exec(text)?.[1] ?? "";
}

/** The start of a path that is absolute, or holds a variable, stands for some folder of the project. */
function endsOf(written: string): string[] {
  const steps = written.split("/").slice(-MAX_STEPS);
  return /^(?:\/|file:)|\$/.test(written) ? steps.map((_, index) => steps.slice(index).join("/")) : [written];
}

const MAX_STEPS = 16;

function commandsInScript(text: string): Command[] {
  let options = "";
  const lines = text.replace(/\\\r?\n/g, " ").split("\n");
  return lines
    .flatMap((line) => (line.trimStart().startsWith("#") ? [] : line.split(/&&|[;|]/)))
    .flatMap((command) => {
      options = NODE_OPTIONS.exec(command)?.[1] ?? options;
      return commandOf(wordsOf(command.replace(NODE_OPTIONS, "")), options) ?? [];
    });
}

function commandsInConfig(text: string): Command[] {
  if (!text.includes('"command"')) return [];
  const objects = [(require("../../formats/json.js") as typeof Json).jsonData(text)].filter(isObject);
  for (const object of objects) for (const value of object.values()) if (isObject(value)) objects.push(value);
  return objects.flatMap((entry) => {
    const env = entry.get("env");
    const options = isObject(env) ? env.get("NODE_OPTIONS") : undefined;
    const words = [entry.get("command"), entry.get("args")].flat().filter((word) => typeof word === "string");
    return commandOf(words, typeof options === "string" ? options : "") ?? [];
  });
}

function isObject(value: unknown): value is Map<string, unknown> {
  return value instanceof Map;
}

function commandOf(words: readonly string[], options: string): Command | undefined {
  const start = words.findIndex((word) => RUNTIME.test(word));
  if (start < 0) return undefined;
  const { preloads } = readCommandLine(wordsOf(options).map((word) => [word]));
  const command = readCommandLine(words.slice(start + 1).map((word) => [word]));
  return { ...command, preloads: [...preloads, ...command.preloads] };
}

/** Of a shell's command, or of a JSON array. */
function wordsOf(line: string): string[] {
  return (
    line
      .replace(/\$\([^()]*\)/g, "$")
      .replace(/["']/g, "")
      .match(/[^\s,[\]]+/g) ?? []
  );
}
