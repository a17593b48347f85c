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
  /** How many problems it had before any fix. */
  firstCount?: number;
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
  tell: (progress: string) => void,
): Promise<{ linted: Linted[]; refused: Map<string, Refusal> }> {
  const refused = new Map<string, Refusal>();
  const linted = targets.map((target): Linted => {
    const text = disk.text(target.file) as string;
    return { target, before: text, text, messages: [], suppressedMessages: [] };
  });

  for (let pass = 0, pending = linted; pending.length > 0; pass++) {
    for (const [index, item] of pending.entries()) {
      tell(`${pass === 0 ? "linting" : "checking the fixes in"} file ${index + 1} of ${pending.length}`);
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
      item.firstCount ??= item.messages.length;
      item.text = applyFixes(item.text, item.messages);
      disk.edit(item.target.file, item.text);
    }
    askEngine(
      "edited",
      project,
      fixable.map(({ target }) => target.file),
    );
    (await import("../checks/launch/project-index.js")).ProjectIndex.forget(project.root);
  }
  return { linted: linted.filter(({ target }) => !refused.has(target.file)), refused };
}
