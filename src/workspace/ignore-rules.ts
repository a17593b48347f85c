import path from "node:path";
import ignore, { type Ignore } from "ignore";
import type { Disk } from "./disk.js";
import { askGitForIgnored } from "./git.js";

/** What git ignores among the entries of one folder. */
export interface IgnoreRules {
  /** Git gave them, so they spare what it tracks. */
  isFromGit: boolean;
  ignores(entry: string, isFolder: boolean): boolean;
  /** The rules of a folder in this one. */
  enter(folder: string): IgnoreRules;
}

interface Patterns {
  folder: string;
  matcher: Ignore;
}

/** Git's own answer where it gives one, else what the ignore files say. Each repository has rules of its own. */
export function ignoreRulesOf(disk: Disk, root: string, skippedNames: ReadonlySet<string>): IgnoreRules {
  const holds = (folder: string, name: string): boolean => {
    const { files, folders } = disk.list(folder);
    return files.includes(name) || folders.includes(name);
  };
  // Git reads these too, but reading them here is what makes a later change to them noticed.
  const patternsIn = (folder: string, file: string): Patterns[] => {
    const text = holds(folder, file.split("/")[0] as string) ? disk.text(path.join(folder, file)) : undefined;
    return text ? [{ folder, matcher: ignore({ allowRelativePaths: true, ignorecase: false }).add(text) }] : [];
  };
  const rulesIn = (folder: string, inherited: Patterns[], answer: ReadonlySet<string> | undefined): IgnoreRules => {
    const patterns = [...patternsIn(folder, ".gitignore"), ...inherited];
    return {
      isFromGit: answer !== undefined,
      ignores: (entry, isFolder) => answer?.has(entry) ?? matches(patterns, isFolder ? `${entry}/` : entry),
      enter: (child) =>
        holds(child, ".git") ? repository(child) : rulesIn(child, answer ? [] : reopened(patterns, child), answer),
    };
  };
  const repository = (folder: string): IgnoreRules => {
    const answer = askGitForIgnored(folder, skippedNames);
    // A project may lie in a folder that the repository around it ignores.
    return rulesIn(folder, patternsIn(folder, ".git/info/exclude"), answer?.has(folder) ? undefined : answer);
  };
  return repository(root);
}

/** The nearest file that speaks of the entry decides. */
function matches(patterns: readonly Patterns[], entry: string): boolean {
  for (const { folder, matcher } of patterns) {
    const { ignored, unignored } = matcher.test(labelIn(folder, entry));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Where a nearer file has taken a folder back, a farther one no longer ignores what is in it for the folder's sake. */
function reopened(patterns: readonly Patterns[], child: string): Patterns[] {
  return patterns.map(({ folder, matcher }) => {
    const label = labelIn(folder, `${child}/`);
    if (!matcher.ignores(label)) return { folder, matcher };
    const exception = `!/${label.replace(/[\\*?[]/g, "\\$&")}`;
    return { folder, matcher: ignore({ allowRelativePaths: true, ignorecase: false }).add(matcher).add(exception) };
  });
}

function labelIn(folder: string, entry: string): string {
  return entry.slice(folder.length).replaceAll(path.sep, "/").replace(/^\//, "");
}
