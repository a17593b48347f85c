import fs from "node:fs";
import path from "node:path";
import type { FileKey } from "../engine/protocol.js";
import { findRoot } from "../project/root.js";
import { NAMESPACE, readSettings } from "./settings.js";

/** The part of a rule's context that is the same in every language and host. */
export interface Context {
  cwd: string;
  filename: string;
  settings: Readonly<Record<string, unknown>>;
  sourceCode: { text: string };
}

export function pathOf({ cwd, filename }: Context): string {
  return path.resolve(cwd, filename);
}

let lastRoot: string | undefined;

export function lastLintedRoot(): string | undefined {
  return lastRoot;
}

/** Names the linted file and its project to the engine. */
export function fileKeyOf(context: Context, language: string): FileKey {
  const settings = readSettings(context.settings);
  const file = pathOf(context);
  const root =
    settings.root === undefined ? findRoot(path.dirname(file), context.cwd) : path.resolve(context.cwd, settings.root);
  if (settings.root !== undefined && !fs.statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`settings["${NAMESPACE}"].root must be a folder, and ${root} is not one.`);
  }
  lastRoot = root;
  return { root, entries: settings.entries ?? [], language, file, text: context.sourceCode.text };
}
