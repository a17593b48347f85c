import path from "node:path";
import type { Disk } from "./disk.js";
import { ignoreRulesOf } from "./ignore-rules.js";
import { labelOf } from "./root.js";

/** More than this is not a project but, say, a home folder. */
export const MAX_FILES = 200_000;

const SKIPPED_FOLDERS: ReadonlySet<string> = new Set([
  "node_modules",
  ".git",
  ".hg",
  ".yarn",
  ".venv",
  "site-packages",
]);

/** What lies under a root, but for what is installed. Nothing in a folder that is ignored, linked or locked is named. */
export interface Listing {
  /** Symbolic links to files are among them. */
  files: string[];
  /** The files and folders that git ignores. */
  ignored: string[];
  /** Symbolic links, to files and to folders. */
  links: string[];
  /** The folders that may not be read. */
  locked: string[];
  /** Whether git itself said what it ignores. */
  isFromGit: boolean;
}

export function listTree(disk: Disk, root: string): Listing {
  return disk.derive(`listing ${root}`, () => walk(disk, root));
}

function walk(disk: Disk, root: string): Listing {
  const top = ignoreRulesOf(disk, root, SKIPPED_FOLDERS);
  const listing: Listing = { files: [], ignored: [], links: [], locked: [], isFromGit: top.isFromGit };
  const pending = [{ folder: root, rules: top }];
  for (const { folder, rules } of pending) {
    const { files, folders, links, isLocked } = disk.list(folder);
    if (isLocked) listing.locked.push(folder);
    for (const [index, name] of [...files, ...folders.filter((other) => !SKIPPED_FOLDERS.has(other))].entries()) {
      const [entry, isFolder, isLink] = [path.join(folder, name), index >= files.length, links.has(name)];
      if (isLink) listing.links.push(entry);
      if (rules.ignores(entry, isFolder && !isLink)) listing.ignored.push(entry);
      else if (!isFolder) listing.files.push(entry);
      else if (!isLink) pending.push({ folder: entry, rules: rules.enter(entry) });
    }
    if (listing.files.length > MAX_FILES) {
      throw new Error(
        `${root} holds more than ${MAX_FILES} files. Set settings["mcp-stdio"].root to the project's folder.`,
      );
    }
  }
  return listing;
}

/** Every file under the root that is not installed and that git does not ignore. */
export function listFiles(disk: Disk, root: string): string[] {
  return listTree(disk, root).files;
}

/** Every file under a folder that is not installed, through links too, and whatever git says of it. */
export function listAllFiles(disk: Disk, top: string): string[] {
  const found: string[] = [];
  const followed = new Set<string>();
  const pending = [top];
  for (const folder of pending) {
    const { files, folders, links } = disk.list(folder);
    for (const name of files) found.push(path.join(folder, name));
    for (const name of folders) {
      const target = links.get(name);
      if (SKIPPED_FOLDERS.has(name) || (target !== undefined && followed.has(target))) continue;
      if (target !== undefined) followed.add(target);
      pending.push(path.join(folder, name));
    }
    if (found.length > MAX_FILES) break;
  }
  return found;
}

/** Whether the way from the root to the file leads through a folder of installed packages. */
export function isInstalled(root: string, file: string): boolean {
  return labelOf(root, file)
    .split("/")
    .some((name) => SKIPPED_FOLDERS.has(name));
}
