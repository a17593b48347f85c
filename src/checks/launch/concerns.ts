import path from "node:path";
import { CONFIG_HINT } from "../../catalog/launch/files.js";
import { CHORE } from "../../catalog/launch/shell.js";
import { MANIFEST, parseManifest } from "../../workspace/manifest.js";

/** Whether a config or a shell script can hold a report. It is asked before anything is loaded, and not of code. */
export function concernsLaunch(file: string, text: string): boolean | undefined {
  const name = path.basename(file);
  if (name === MANIFEST) return hasWrapper(text);
  if (/\.(?:ba)?sh$/i.test(name)) return true;
  return /\.(?:jsonc?|ya?ml|toml|properties)$/.test(name) ? mayHoldEntries(file, text) : undefined;
}

export function mayHoldEntries(file: string, text: string): boolean {
  // Spring's files are mostly about other things, and may be templates that are not YAML yet.
  const isOffTopic = path.basename(file).startsWith("application") && !/\bmcp\b/i.test(text);
  return !isOffTopic && CONFIG_HINT.test(text);
}

/** A package script adds output to a server's only if it is a hook, or has a second command or a redirect. */
function hasWrapper(text: string): boolean {
  const { scripts } = parseManifest(text);
  // A manifest that does not parse is left to ESLint, which names the place.
  if (!scripts) return text.includes('"scripts"');
  return Object.entries(scripts).some(([name, script]) => {
    const hooked = name.replace(/^(?:pre|post)/, "");
    const isHook = hooked !== name && Object.hasOwn(scripts, hooked);
    return !CHORE.test(name) && (isHook || /[&;|\n]/.test(String(script)));
  });
}
