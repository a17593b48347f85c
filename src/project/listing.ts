import path from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Disk } from "./disk.js";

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

interface Rules {
  folder: string;
  matcher: Ignore;
}

/** Every file under the root that is not installed and that git does not ignore. */
export function listFiles(disk: Disk, root: string): string[] {
  const found: string[] = [];
  const pending: [string, Rules[]][] = [[root, []]];
  for (const [folder, inherited] of pending) {
    const { files, folders } = disk.list(folder);
    const patterns = files.includes(".gitignore") ? disk.text(path.join(folder, ".gitignore")) : undefined;
    const rules = patterns
      ? [{ folder, matcher: ignore({ allowRelativePaths: true }).add(patterns) }, ...inherited]
      : inherited;
    const keep = (names: string[], suffix: string): string[] =>
      names.map((name) => path.join(folder, name)).filter((file) => !isIgnored(rules, file + suffix));

    for (const file of keep(files, "")) found.push(file);
    for (const child of keep(
      folders.filter((name) => !SKIPPED_FOLDERS.has(name)),
      "/",
    ))
      pending.push([child, rules]);
    if (found.length > MAX_FILES) {
      throw new Error(
        `${root} holds more than ${MAX_FILES} files. Set settings["mcp-stdio"].root to the project's folder.`,
      );
    }
  }
  return found;
}

/** The nearest .gitignore that speaks of the file decides. */
function isIgnored(rules: readonly Rules[], file: string): boolean {
  for (const { folder, matcher } of rules) {
    const { ignored, unignored } = matcher.test(file.slice(folder.length).replace(/^[\\/]/, ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
