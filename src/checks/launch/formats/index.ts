import { createRequire } from "node:module";
import path from "node:path";
import picomatch from "picomatch";
import { LAUNCH_FILES, type LaunchFormat } from "../../../catalog/launch/files.js";
import type { Passage } from "../passage.js";
import type { Data } from "../words.js";
import { readJson } from "./json.js";
import type * as Properties from "./properties.js";
import type * as Toml from "./toml.js";
import type * as Yaml from "./yaml.js";

const require = createRequire(import.meta.url);

const MATCHERS = Object.entries(LAUNCH_FILES).map(
  ([format, globs]) => [format as LaunchFormat, picomatch([...globs], { dot: true })] as const,
);

/** The format of a file that the preset lints. */
export function formatOf(file: string): LaunchFormat | undefined {
  const tail = `${path.basename(path.dirname(file))}/${path.basename(file)}`;
  return MATCHERS.find(([, matches]) => matches(tail))?.[0];
}

/** A config's documents. Most projects have only JSON, so the other parsers load when they are needed. */
export function readData(source: Passage, format: LaunchFormat | undefined): Data[] {
  switch (format) {
    case "yaml":
      return (require("./yaml.js") as typeof Yaml).readYaml(source);
    case "toml":
      return (require("./toml.js") as typeof Toml).readToml(source);
    case "properties":
      return (require("./properties.js") as typeof Properties).readProperties(source);
    default:
      return readJson(source);
  }
}
