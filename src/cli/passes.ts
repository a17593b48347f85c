import type { Linter } from "eslint";
import { ProjectIndex } from "../checks/launch/project-index.js";
import { askEngine } from "../worker/client.js";
import type { ProjectKey } from "../worker/protocol.js";
import type { Snapshot } from "../workspace/disk.js";
import { withParsers } from "../workspace/parsers.js";
import type { Sorted } from "./runner/disabling.js";
import { applyFixes } from "./runner/fixes.js";
import { lintText, type Target } from "./runner/lint.js";
import type { Refusal } from "./runner/source.js";

/** As in ESLint. */
const MAX_FIX_PASSES = 10;

/** A file's reports, for its text with the fixes. */
export interface Linted extends Sorted {
  target: Target;
  before: string;
  text: string;
  fixed: Linter.LintMessage[];
}

/**
 * Lints the files, and fixes them in the snapshot. A pass fixes every file before any is linted again, so the project is
 * analysed once for each pass and not once for each file.
 */
export async function lintInPasses(
  disk: Snapshot,
  project: ProjectKey,
  targets: readonly Target[],
  shouldFix: boolean,
): Promise<{ linted: Linted[]; refused: Map<string, Refusal> }> {
  const refused = new Map<string, Refusal>();
  const linted = targets.map((target): Linted => {
    const text = disk.text(target.file) as string;
    return { target, before: text, text, fixed: [], messages: [], suppressedMessages: [] };
  });

  for (let pass = 0, pending = linted; pending.length > 0; pass++) {
    for (const item of pending) {
      const outcome = await withParsers(() => lintText(item.target, item.text, project));
      if (typeof outcome === "string") refused.set(item.target.file, outcome);
      else Object.assign(item, outcome);
    }
    pending = pending.filter(({ target, messages }) => messages.length > 0 && !refused.has(target.file));
    const fixable = pending.filter(
      ({ target, messages }) => shouldFix && !target.entries && messages.some(({ fix }) => fix),
    );
    if (fixable.length === 0 || pass === MAX_FIX_PASSES) break;

    for (const item of fixable) {
      const { text, fixed } = applyFixes(item.text, item.messages);
      Object.assign(item, { text, fixed: [...item.fixed, ...fixed] });
      disk.edit(item.target.file, text);
    }
    askEngine(
      "edited",
      project,
      fixable.map(({ target }) => target.file),
    );
    ProjectIndex.forget(project.root);
  }
  return { linted: linted.filter(({ target }) => !refused.has(target.file)), refused };
}
