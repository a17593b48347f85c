import fs from "node:fs";
import picomatch from "picomatch";
import { readConfig } from "../eslint/config-file.js";
import type { ProjectKey } from "../worker/protocol.js";
import { labelOf } from "../workspace/root.js";
import { existing } from "./location.js";

/** The project with the entries of its configuration, and those of `--entry`, which start at the working folder. */
export function projectAt(root: string, given: readonly string[]): ProjectKey {
  return { root, entries: [...(readConfig(root).entries ?? []), ...given.map((entry) => fromRoot(root, entry))] };
}

function fromRoot(root: string, entry: string): string {
  const { isGlob, base, glob } = picomatch.scan(entry);
  if (!isGlob || fs.existsSync(entry)) return labelOf(root, existing(entry));
  const folder = labelOf(root, existing(base || ".")).replace(/[*?()[\]{}!+@|]/g, "\\$&");
  return folder === "" ? glob : `${folder}/${glob}`;
}
