/** `mcp-stdio.json`, which the command and the plugin both read. */
import { createRequire } from "node:module";
import path from "node:path";
import type Picomatch from "picomatch";
import type * as Validated from "../formats/validated.js";
import { configSchema } from "../util/package.js";
import { openDisk } from "../workspace/disk.js";
import { WHY } from "../workspace/flaws.js";
import { CONFIG_FILE, labelOf } from "../workspace/root.js";
import type { Settings } from "./settings.js";

export type Level = "off" | "warn" | "error";

/** As `schema.json` describes it. */
interface Written extends Omit<Settings, "root"> {
  ignore?: string[];
  rules?: Record<string, Level | [Level, ...unknown[]]>;
}

export interface Config extends Omit<Settings, "root"> {
  /** Empty if there is no file. */
  text: string;
  /** By name, without the prefix. */
  rules: ReadonlyMap<string, { level: Level; options: unknown[] }>;
  ignores(file: string): boolean;
}

const NONE: Config = { text: "", rules: new Map(), ignores: () => false };

const require = createRequire(import.meta.url);

let last: { root: string; config: Config } | undefined;

/** The file is read each time, so an editor sees a change at once. */
export function readConfig(root: string): Config {
  const file = path.join(root, CONFIG_FILE);
  const content = openDisk().read(file);
  if ("problem" in content) {
    if (content.problem === "missing") return NONE;
    throw new Error(`${file} cannot be used: ${WHY[content.problem]}.`);
  }
  if (last?.root !== root || last.config.text !== content.text)
    last = { root, config: parseConfig(root, file, content.text) };
  return last.config;
}

function parseConfig(root: string, file: string, text: string): Config {
  const { parseValidated } = require("../formats/validated.js") as typeof Validated;
  const {
    entries,
    scope,
    dependencies,
    ignore = [],
    rules = {},
  } = parseValidated(file, text, configSchema()) as Written;
  const settings = Object.entries(rules).map(([name, value]) => {
    const [level, ...options] = typeof value === "string" ? [value] : value;
    return [name, { level, options }] as const;
  });
  const isIgnored = matcherOf(ignore.filter((glob) => !glob.startsWith("!")));
  const isExcepted = matcherOf(ignore.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  const ignores = (other: string): boolean => isIgnored(labelOf(root, other)) && !isExcepted(labelOf(root, other));
  return { text, entries, scope, dependencies, rules: new Map(settings), ignores };
}

/** A glob that names a folder takes in all below it. */
function matcherOf(globs: readonly string[]): (label: string) => boolean {
  const bare = globs.map((glob) => glob.replace(/^\/(?=.)|(?<=.)\/$/g, ""));
  return (require("picomatch") as typeof Picomatch)(
    bare.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
}
