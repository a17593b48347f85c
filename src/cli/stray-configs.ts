import path from "node:path";
import type { Disk } from "../workspace/disk.js";
import { CONFIG_FILE, foldersUp, isInside } from "../workspace/root.js";
import { nameOf } from "./notes.js";

const STRAY_CONFIG = /^\.?mcp-stdio\.json[c5]?$/i;

/** A file that looks as if it configured this run, and does not. */
export function describeStrayConfigs(disk: Disk, root: string, paths: readonly string[]): string[] {
  const own = path.join(root, CONFIG_FILE);
  const folders = new Set(paths.flatMap(foldersUp).filter((folder) => isInside(root, folder)));
  return [...folders]
    .flatMap((folder) =>
      disk
        .list(folder)
        .files.filter((name) => STRAY_CONFIG.test(name))
        .map((name) => path.join(folder, name)),
    )
    .filter((file) => file !== own && !(path.dirname(file) === root && disk.exists(own)))
    .map((file) => `${nameOf(file)} is not read: the configuration is ${nameOf(own)}, at the root.`);
}
