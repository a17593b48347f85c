import path from "node:path";
import {
  CONFIG_HINT,
  DATA_FILE,
  IMAGE_HINT,
  MARKDOWN_HINT,
  MIXED_CONFIGS,
  SHELL_SCRIPT,
} from "../../catalog/launch/files.js";
import { CHORE } from "../../catalog/launch/shell.js";
import { SCRIPT_EXTENSIONS } from "../../catalog/paths.js";
import { MANIFEST, parseManifest } from "../../workspace/manifest.js";

/** Whether a file can hold a report. It is asked before anything is loaded, and not of code. */
export function concernsLaunch(file: string, text: string): boolean | undefined {
  const name = path.basename(file);
  if (name === MANIFEST) return hasWrapper(text);
  if (SCRIPT_EXTENSIONS.test(name)) return undefined;
  if (DATA_FILE.test(name)) return mayHoldEntries(file, text);
  // The commands in a page's other blocks are for people to run.
  if (path.dirname(file).endsWith(".md")) return false;
  if (/\.(?:mdx?|markdown)$/i.test(name)) return MARKDOWN_HINT.test(text);
  if (/\.(?:ba)?sh$/i.test(name) || SHELL_SCRIPT.test(text)) return true;
  return /(?:docker|container)file/i.test(name) ? IMAGE_HINT.test(text) : undefined;
}

export function mayHoldEntries(file: string, text: string): boolean {
  const isOffTopic = MIXED_CONFIGS.some(([name, topic]) => name.test(file) && !topic.test(text));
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
