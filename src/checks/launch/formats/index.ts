import { createRequire } from "node:module";
import path from "node:path";
import picomatch from "picomatch";
import {
  ABOUT_DOCKERFILES,
  BARE_FILES,
  BLOCK_FILES,
  DOCKERFILES,
  LAUNCH_FILES,
  type LaunchFormat,
  MARKDOWN_FILES,
  SHELL_SCRIPT,
  TOOL_SCRIPTS,
} from "../../../catalog/launch/files.js";
import { SCRIPT_EXTENSIONS } from "../../../catalog/paths.js";
import type { Passage } from "../passage.js";
import type { Data } from "../words.js";
import { readJson } from "./json.js";
import type * as Properties from "./properties.js";
import type * as Toml from "./toml.js";
import type * as Yaml from "./yaml.js";

const require = createRequire(import.meta.url);

const matcherOf = (globs: readonly string[], ignore: string[] = []): ((tail: string) => boolean) =>
  picomatch([...globs], { dot: true, ignore });

const MATCHERS = Object.entries({
  block: matcherOf(BLOCK_FILES),
  ...Object.fromEntries(Object.entries(LAUNCH_FILES).map(([format, globs]) => [format, matcherOf(globs)])),
  markdown: matcherOf(MARKDOWN_FILES),
  dockerfile: matcherOf(DOCKERFILES, ABOUT_DOCKERFILES),
});
const isBare = matcherOf(BARE_FILES, TOOL_SCRIPTS);

/** No glob names more of a path than this. */
const MAX_STEPS = 3;

/** The format of a file that the preset lints. A script with no extension is known only by its text. */
export function formatOf(file: string, text = ""): LaunchFormat | undefined {
  if (SCRIPT_EXTENSIONS.test(file)) return undefined;
  const tail = file.split(path.sep).filter(Boolean).slice(-MAX_STEPS).join("/");
  const named = MATCHERS.find(([, matches]) => matches(tail))?.[0] as LaunchFormat | undefined;
  return named ?? (SHELL_SCRIPT.test(text) && isBare(tail) ? "shell" : undefined);
}

/** A config's documents. Most projects have only JSON, so the other parsers load when they are needed. */
export function readData(source: Passage, extension: string): Data[] {
  switch (extension) {
    case ".yml":
    case ".yaml":
      return (require("./yaml.js") as typeof Yaml).readYaml(source);
    case ".toml":
      return (require("./toml.js") as typeof Toml).readToml(source);
    case ".properties":
      return (require("./properties.js") as typeof Properties).readProperties(source);
    default:
      return readJson(source);
  }
}
