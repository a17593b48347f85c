import path from "node:path";
import {
  BARE_CONFIG,
  CONFIG_HINT,
  ENTRY_PATHS,
  MCPB_ENTRY,
  RECIPE,
  REMOTE_KEYS,
  REMOTE_TYPE,
  SINGLE_CONFIG,
  SPRING_SERVERS_FILE,
  TEMPLATE,
  TYPED_ENTRY_PATHS,
  UNKNOWN,
} from "../../catalog/launch/files.js";
import { STDIO_VALUE } from "../../catalog/names.js";
import { entriesOfCode } from "./code-entries.js";
import { mayHoldEntries } from "./concerns.js";
import type { Entry } from "./entry.js";
import { formatOf, readData } from "./formats/index.js";
import { Malformed } from "./formats/malformed.js";
import { Passage } from "./passage.js";
import { type Data, isWord, listedWord, readOnly, type Word } from "./words.js";

/** The entries of a config file. It throws `Malformed`. `read` gives the text of a file that the config names. */
export function entriesOfConfig(source: Passage, read: (file: string) => string | undefined): Entry[] {
  const { file, value } = source;
  if (!mayHoldEntries(file, value)) return [];
  const extension = path.extname(file);
  const isTemplate = RECIPE.test(file) && TEMPLATE.test(value);
  const places = [...(BARE_CONFIG.test(file) ? ["*"] : []), ...(SINGLE_CONFIG.test(file) ? [""] : [])];
  return (isTemplate ? readIfSound(source, extension) : readData(source, extension)).flatMap((document) => [
    ...entriesOfDocument(document, places),
    ...select(document, SPRING_SERVERS_FILE)
      .filter(isWord)
      .flatMap((name) => referredEntries(name, read)),
  ]);
}

/** The entries of a config that a page shows. One that does not parse is an excerpt. */
export function entriesOfExample(source: Passage, extension: string): Entry[] {
  if (!CONFIG_HINT.test(source.value)) return [];
  return readIfSound(source, extension).flatMap((document) => entriesOfDocument(document, []));
}

function readIfSound(source: Passage, extension: string): Data[] {
  try {
    return readData(source, extension);
  } catch (error) {
    if (error instanceof Malformed) return [];
    throw error;
  }
}

function entriesOfDocument(document: Data, places: readonly string[]): Entry[] {
  const at = (paths: readonly string[]): Data[] => paths.flatMap((where) => select(document, where));
  const typed = at(TYPED_ENTRY_PATHS).filter((entry) => STDIO_VALUE.test(typeOf(entry) ?? ""));
  return [
    ...[...new Set([...at([...ENTRY_PATHS, ...places]), ...typed])].flatMap(entryOf),
    ...select(document, MCPB_ENTRY).flatMap(platformEntries),
    ...select(document, "packages").flat().flatMap(registryEntry),
    ...select(document, "startCommand").flatMap((start) => {
      const code = wordAt(start, "commandFunction");
      return code && !isRemote(start) ? entriesOfCode(code.passage) : [];
    }),
  ];
}

/** The values at a path. A key may hold several of its steps, and be spelt in any of Spring's ways. */
function select(data: Data, where: string): Data[] {
  let found = [data];
  for (const step of where.split(".").filter(Boolean)) {
    found = found.flatMap((value) =>
      step === "*" && Array.isArray(value)
        ? value
        : fieldsOf(value).flatMap(([key, inner]) => (step === "*" || relaxed(key) === relaxed(step) ? [inner] : [])),
    );
  }
  return found;
}

const relaxed = (key: string): string => key.replace(/[-_]/g, "").toLowerCase();

/** Turns the key `a.b` into `a` that holds `b`. A key that holds a whole entry is a name, dots and all, and so is a path. */
function fieldsOf(data: Data): [string, Data][] {
  if (!(data instanceof Map)) return [];
  const fields: [string, Data][] = [];
  const nested = new Map<string, Map<string, Data>>();
  for (const [key, value] of data) {
    const [, first, rest] = /^([^./\\]+)\.(.+)$/.exec(key) ?? [];
    if (!first || !rest || (value instanceof Map && value.has("command") && !key.includes("connections.")))
      fields.push([key, value]);
    else nested.set(first, (nested.get(first) ?? new Map<string, Data>()).set(rest, value));
  }
  return [...fields, ...nested];
}

function wordAt(data: Data, where: string): Word | undefined {
  return select(data, where).findLast(isWord);
}

function typeOf(entry: Data): string | undefined {
  return (wordAt(entry, "type") ?? wordAt(entry, "transport.type") ?? wordAt(entry, "transport"))?.value;
}

function isRemote(entry: Data): boolean {
  const type = typeOf(entry);
  return type === undefined ? REMOTE_KEYS.some((key) => wordAt(entry, key)?.value) : REMOTE_TYPE.test(type);
}

function entryOf(entry: Data): Entry[] {
  const [command] = [...select(entry, "command"), ...select(entry, "cmd")];
  if (!command || isRemote(entry)) return [];
  // Zed once nested the entry, and opencode has one list.
  if (command instanceof Map) return entryOf(new Map([...command, ["command", command.get("path") ?? []]]));
  const words = [command, ...select(entry, "args").map((args) => (isWord(args) ? splitCommas(args) : args))].flat();
  const [first] = words;
  if (!isWord(first)) return [];

  const variables = ["env", "envs", "environment"].flatMap((key) => select(entry, key)).flatMap(fieldsOf);
  const cwd = wordAt(entry, "cwd");
  return [
    {
      anchor: first.passage,
      words: words.filter(isWord).map((word) => ({ ...word, value: filledIn(word) })),
      env: new Map(variables.flatMap(([name, value]) => (isWord(value) ? [[name, filledIn(value)]] : []))),
      cwd: cwd && filledIn(cwd),
    },
  ];
}

/** `${NAME:-default}` and Spring's `${name:default}` give their default. Other placeholders are unknown. */
function filledIn({ value }: Word): string {
  return value
    .replace(/\$\{(?:\/|pathSeparator)\}/g, "/")
    .replace(/\$\{(?!(?:input|env|config|command|workspaceFolder):)[\w.-]+:-?([^{}]*)\}/g, "$1")
    .replace(/\$\{[^{}]*\}|\{env:\w+\}/g, UNKNOWN);
}

/** Spring reads `a,b` as a list. */
function splitCommas({ passage }: Word): Word[] {
  return Array.from(passage.value.matchAll(/[^,\s](?:[^,]*[^,\s])?/g), ({ 0: value, index }) =>
    listedWord(passage, [index, index + value.length], value, () => ","),
  );
}

/** An MCPB bundle may replace parts of its entry on each platform. */
function platformEntries(entry: Data): Entry[] {
  return select(entry, "platform_overrides.*").flatMap((override) =>
    entry instanceof Map && override instanceof Map ? entryOf(new Map([...entry, ...override])) : [],
  );
}

/** A package in the registry's server.json gives the parts of a command. The client adds `run -i` for a container. */
function registryEntry(pack: Data): Entry[] {
  const hint = wordAt(pack, "runtimeHint");
  const registry = wordAt(pack, "registryType") ?? wordAt(pack, "registryName");
  const isImage = registry && /^(?:oci|docker)$/.test(registry.value);
  const runtime = hint ?? (isImage && { value: "docker", passage: registry.passage });
  if (!runtime || isRemote(pack)) return [];
  const implied = (value: string): Word => ({ value, passage: runtime.passage });
  const wordsAt = (where: string): Word[] =>
    select(pack, where)
      .flat()
      .flatMap((argument) => [
        ...(wordAt(argument, "type")?.value === "named" ? select(argument, "name") : []),
        ...select(argument, "value"),
      ])
      .filter(isWord)
      .map(readOnly);

  const options = wordsAt("runtimeArguments").filter(({ value }) => value !== "run" || runtime.value !== "docker");
  const start = runtime.value === "docker" ? [runtime, implied("run"), implied("-i")] : [runtime];
  const name = implied((wordAt(pack, "identifier") ?? wordAt(pack, "name"))?.value ?? UNKNOWN);
  // With no command to underline, the flag for a terminal is all that can be wrong.
  const { passage } = hint ?? options.find(({ value }) => /^(?:-i?ti?|--tty)$/.test(value)) ?? runtime;
  return [{ anchor: passage, words: [...start, ...options, name, ...wordsAt("packageArguments")], env: new Map() }];
}

/** The entries of the JSON file that Spring is pointed to. If ESLint does not visit it, they are reported here. */
function referredEntries(name: Word, read: (file: string) => string | undefined): Entry[] {
  const file = path.join(path.dirname(name.passage.file), name.value.replace(/^(?:classpath\*?|file):/, ""));
  const text = formatOf(file) || !/\.jsonc?$/.test(file) ? undefined : read(file);
  if (text === undefined) return [];
  return entriesOfConfig(new Passage(file, text), () => undefined).map((entry) => ({
    ...entry,
    anchor: name.passage,
    words: entry.words.map(readOnly),
  }));
}
