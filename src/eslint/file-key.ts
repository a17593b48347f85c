import fs from "node:fs";
import path from "node:path";
import type { FileKey } from "../worker/protocol.js";
import { findRoot } from "../workspace/root.js";
import { NAMESPACE, readSettings, type Settings } from "./settings.js";

/** The part of a rule's context that is the same in every language and host. */
export interface Context {
  cwd: string;
  filename: string;
  settings: Readonly<Record<string, unknown>>;
  sourceCode: { text: string; ast: object };
}

export function pathOf({ cwd, filename }: Context): string {
  return path.resolve(cwd, filename);
}

let lastKey: FileKey | undefined;

/** The file that the engine was last told of. */
export function lastFileKey(): FileKey | undefined {
  return lastKey;
}

/** By syntax tree, so that all the rules of one pass look for the root once. */
const roots = new WeakMap<object, string>();

/** Names the linted file and its project to the engine. */
export function fileKeyOf(context: Context, language: string): FileKey {
  const { ast, text } = context.sourceCode;
  const settings = readSettings(context.settings);
  const file = pathOf(context);
  const root = roots.get(ast) ?? rootOf(file, context.cwd, settings);
  roots.set(ast, root);
  return (lastKey = { root, entries: settings.entries ?? [], language, file, text });
}

function rootOf(file: string, cwd: string, settings: Settings): string {
  if (settings.root === undefined) return findRoot(path.dirname(file), cwd);
  const root = path.resolve(cwd, settings.root);
  if (fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) return root;
  throw new Error(`settings["${NAMESPACE}"].root must be a folder, and ${root} is not one.`);
}
