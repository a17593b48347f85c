import { createRequire } from "node:module";
import path from "node:path";
import type * as Toml from "smol-toml";
import type * as Dockerfile from "./dockerfile.js";
import type * as Ini from "./ini.js";
import type * as Json from "./json.js";
import type * as Markdown from "./markdown.js";
import type * as Properties from "./properties.js";
import type * as Xml from "./xml.js";
import type * as Yaml from "./yaml.js";

/** A config's scalars by their dotted keys. The scalars of a list share its key. */
export type Values = Map<string, string[]>;

export type ValuesReader = (text: string) => Values | undefined;

const require = createRequire(import.meta.url);

/** Each gives maps, lists and scalars. For a malformed text it throws or gives nothing. Parsers load when needed. */
const READERS: readonly [extension: RegExp, read: (text: string) => unknown][] = [
  [/^\.(?:json[c5]?|code-workspace)$/i, (text) => (require("./json.js") as typeof Json).jsonData(text)],
  [/^\.ya?ml$/i, (text) => (require("./yaml.js") as typeof Yaml).yamlData(text)],
  [/^\.toml$/i, (text) => (require("smol-toml") as typeof Toml).parse(text)],
  [/^\.properties$/i, (text) => (require("./properties.js") as typeof Properties).propertiesData(text)],
  [/^\.(?:ini|conf|cfg)$/i, (text) => (require("./ini.js") as typeof Ini).iniData(text)],
  [/^\.xml$/i, (text) => (require("./xml.js") as typeof Xml).xmlData(text)],
  [/^\.(?:mdx?|markdown)$/i, markdownData],
];

/** A block that does not parse is its text. */
function markdownData(page: string): unknown {
  return (require("./markdown.js") as typeof Markdown)
    .dataBlocksOf(page)
    .map(({ extension, text }) => valuesReaderOf(`block${extension}`)?.(text) ?? [text]);
}

/** No extension tells a Dockerfile. */
export const readDockerfileValues = valuesBy((text) =>
  (require("./dockerfile.js") as typeof Dockerfile).dockerfileData(text),
);

/** What reads the values of such a file, if it is a config. A malformed text has none. */
export function valuesReaderOf(file: string): ValuesReader | undefined {
  const read = READERS.find(([extension]) => extension.test(path.extname(file)))?.[1];
  return read && valuesBy(read);
}

function valuesBy(read: (text: string) => unknown): ValuesReader {
  return (text) => {
    try {
      const data = read(text);
      return data === undefined ? undefined : collect(data, "", new Map());
    } catch {
      // Besides syntax errors: aliases that multiply or hold themselves, and nesting that overflows the stack.
      return undefined;
    }
  };
}

function collect(data: unknown, key: string, values: Values): Values {
  if (isScalar(data)) {
    if (!values.has(key)) values.set(key, []);
    values.get(key)?.push(String(data));
  } else if (Array.isArray(data)) {
    for (const [index, item] of data.entries()) collect(item, isScalar(item) ? key : `${key}[${index}]`, values);
  } else {
    const fields = data instanceof Map ? (data as Map<unknown, unknown>) : Object.entries(data as object);
    for (const [name, value] of fields) collect(value, `${key}.${String(name)}`, values);
  }
  return values;
}

function isScalar(data: unknown): boolean {
  return typeof data !== "object" || data === null || data instanceof Date;
}
