import fs from "node:fs";
import path from "node:path";
import { openDisk } from "./disk.js";
import { MANIFEST, parseManifest } from "./manifest.js";

export const CONFIG_FILE = "mcp-stdio.json";

/** A file as messages and globs name it. */
export function labelOf(root: string, file: string): string {
  // `path.relative` is slow, and this is asked for every file.
  const isPlain = file[root.length] === path.sep && file.startsWith(root) && !file.includes("..");
  const relative = isPlain ? file.slice(root.length + 1) : path.relative(root, file);
  return path.sep === "/" ? relative : relative.replaceAll(path.sep, "/");
}

/** The folder and each one above it. */
export function foldersUp(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/**
 * The nearest folder with `.git`, else the outermost workspace, else the nearest with our configuration, else the nearest
 * package, else the working folder. A folder outside the working folder stands for itself.
 */
export function findRoot(folder: string, cwd: string): string {
  return openDisk().derive(`root ${folder}\0${cwd}`, () => searchRoot(folder, cwd));
}

function searchRoot(folder: string, cwd: string): string {
  const folders = foldersUp(folder);
  const has = (name: string) => (candidate: string) => fs.existsSync(path.join(candidate, name));
  const isWorkspace = (candidate: string): boolean =>
    has("pnpm-workspace.yaml")(candidate) ||
    (has(MANIFEST)(candidate) &&
      parseManifest(openDisk().text(path.join(candidate, MANIFEST))).workspaces !== undefined);
  return (
    folders.find(has(".git")) ??
    folders.findLast(isWorkspace) ??
    folders.find(has(CONFIG_FILE)) ??
    folders.find(has(MANIFEST)) ??
    (isInside(cwd, folder) ? cwd : folder)
  );
}
