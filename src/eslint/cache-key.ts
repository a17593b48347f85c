import path from "node:path";
import { askEngine } from "../worker/client.js";
import type { Watched } from "../worker/protocol.js";
import { findRoot, isInside } from "../workspace/root.js";
import { lastFileKey, setupAt } from "./file-key.js";
import type { Settings } from "./settings.js";

/**
 * Settings that make `eslint --cache` notice a change in another file. ESLint has no interface for that, but it keys its
 * cache on the JSON of the config, and so on what `toJSON` returns. The user's own settings are merged into this object.
 */
export function cacheKeySettings(watched: Watched): { toJSON(this: Settings): object } {
  return {
    toJSON() {
      const { root, entries, scope, dependencies } = this;
      return {
        root,
        entries: entries ?? [],
        scope,
        dependencies,
        fingerprints: rootsOf(root).map((folder) => fingerprintOf(folder, this, watched)),
      };
    },
  };
}

/** `toJSON` is not told ESLint's working folder, which a program may have set to another than its own. */
function rootsOf(root: string | undefined): string[] {
  const cwd = process.cwd();
  const own = root === undefined ? findRoot(cwd, cwd) : path.resolve(root);
  const linted = lastFileKey()?.root;
  return linted === undefined || isInside(own, linted) ? [own] : [own, linted];
}

function fingerprintOf(root: string, settings: Settings, watched: Watched): string {
  try {
    const { entries, config, dependencies } = setupAt(root, settings);
    return config.text + askEngine("fingerprint", { root, entries }, watched, dependencies);
  } catch (error) {
    // A wrong setting is for the rules to report, with the file's name.
    return String(error);
  }
}
