import { type Ends, joinEnds, type Point } from "../flow.js";
import { placeAt } from "../paths.js";
import type { Process } from "../process.js";
import type { Word } from "../words.js";
import { isOtherMode } from "./modes.js";

export interface ScriptRun {
  folder: string | undefined;
  name: string;
  args: readonly Word[];
  hasHooks: boolean;
}

/** Runs a package script between its `pre` and `post` hooks, if the project has it. */
export function runPackageScript(
  { folder, name, args, hasHooks }: ScriptRun,
  outer: Process,
  at: Point,
): Ends | undefined {
  const { launch } = outer;
  const scripts = folder === undefined ? undefined : launch.workspace.scriptsOf(folder);
  if (!scripts?.has(name)) return undefined;

  const process = { ...outer, ...placeAt(outer, folder), isOtherMode: outer.isOtherMode || isOtherMode(args) };
  let ends: Ends = { ok: at };
  for (const stage of hasHooks ? [`pre${name}`, name, `post${name}`] : [name]) {
    const source = scripts.get(stage);
    if (!source || !ends.ok) continue;
    const ran = launch.run.script({ source, kind: "package script", args: [] }, process, ends.ok);
    ends = joinEnds([ran, { failed: ends.failed }]);
  }
  return ends;
}
