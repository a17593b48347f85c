import fs from "node:fs";
import path from "node:path";
import type { Question } from "../analysis/verdict.js";
import type { FileKey } from "../worker/protocol.js";
import { findRoot } from "../workspace/root.js";
import { type Config, readConfig } from "./config-file.js";
import { NAMESPACE, readSettings, type Settings } from "./settings.js";

export type Inquiry = Pick<Question, "explains" | "entries">;

/** The part of a rule's context that is the same in every language and host. */
export interface Context {
  cwd: string;
  filename: string;
  settings: Readonly<Record<string, unknown>>;
  sourceCode: { text: string; ast: object };
  /** What `mcp-stdio check` adds to each question. No other host has it. */
  inquiry?: Inquiry;
}

export function pathOf({ cwd, filename }: Context): string {
  return path.resolve(cwd, filename);
}

let lastKey: FileKey | undefined;

/** The file that the engine was last told of. */
export function lastFileKey(): FileKey | undefined {
  return lastKey;
}

/** The project of a linted file, with ESLint's settings laid over its configuration file. */
export interface Setup extends Required<Settings> {
  config: Config;
}

/** By syntax tree, so that all the rules of one pass look for the root once. */
const setups = new WeakMap<object, Setup>();

export function setupOf(context: Context): Setup {
  const { ast } = context.sourceCode;
  let setup = setups.get(ast);
  if (!setup) {
    const settings = readSettings(context.settings);
    setups.set(ast, (setup = setupAt(rootOf(pathOf(context), context.cwd, settings), settings)));
  }
  return setup;
}

export function setupAt(root: string, { entries, scope, dependencies }: Settings): Setup {
  const config = readConfig(root);
  return {
    root,
    config,
    entries: entries ?? config.entries ?? [],
    scope: scope ?? config.scope ?? "auto",
    dependencies: dependencies ?? config.dependencies ?? false,
  };
}

/** Names the linted file and its project to the engine. */
export function fileKeyOf(context: Context, language: string): FileKey {
  const { root, entries } = setupOf(context);
  return (lastKey = { root, entries, language, file: pathOf(context), text: context.sourceCode.text });
}

function rootOf(file: string, cwd: string, settings: Settings): string {
  if (settings.root === undefined) return findRoot(path.dirname(file), cwd);
  const root = path.resolve(cwd, settings.root);
  if (fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new Error(`settings["${NAMESPACE}"].root must be a folder, and ${root} is not one.`);
}
