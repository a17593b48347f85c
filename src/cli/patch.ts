import { formatPatch, structuredPatch } from "diff";
import { printable } from "../eslint/printable.js";
import { labelOf } from "../workspace/root.js";
import type { Rewrite } from "./outcome.js";

/** The fixes as `git diff` would show them, with paths from the root, and without the last line break. */
export function patchOf(root: string, rewrites: readonly Rewrite[]): string {
  const patches = rewrites.map(({ file, before = "", after }) => {
    const label = labelOf(root, file);
    return formatPatch({
      ...structuredPatch(`a/${label}`, `b/${label}`, before, after, undefined, undefined, { context: 3 }),
      isGit: true,
    });
  });
  const patch = patches.join("").slice(0, -1);
  // Git needs the exact bytes, and a terminal must not obey them.
  return process.stdout.isTTY ? patch.replace(/[^\t\n]+/g, printable) : patch;
}
