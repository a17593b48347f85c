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
import { type Field, fieldsAt, select, wordAt, wordsByKey } from "./select.js";
import { type Data, isWord, listedWord, readOnly, type Word } from "./words.js";

/** The entries of a config file. It throws `Malformed`. `read` gives the text of a file that the config names. */
export function entriesOfConfig(source: Passage, read: (file: string) => string | undefined): Entry[] {
  const { file, value } = source;
  if (!mayHoldEntries(file, value)) return [];
  const extension = path.extname(file);
  const isTemplate = RECIPE.test(file) && TEMPLATE.test(value);
  return (isTemplate ? readIfSound(source, extension) : readData(source, extension)).flatMap((document) => [
    ...entriesOfDocument(document, placesIn(file)),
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

/** Where a file of this name may hold entries, besides where any config does. */
export function placesIn(file: string): string[] {
  return [...(BARE_CONFIG.test(file) ? ["*"] : []), ...(SINGLE_CONFIG.test(file) ? [""] : [])];
}

/** What stands where a document may hold an entry. */
export function candidatesIn(document: Data, places: readonly string[]): Field[] {
  const at = (paths: readonly string[]): Field[] => paths.flatMap((where) => fieldsAt(document, where));
  const typed = at(TYPED_ENTRY_PATHS).filter(({ data }) => STDIO_VALUE.test(typeOf(data) ?? ""));
  return [...new Map([...at([...ENTRY_PATHS, ...places]), ...typed].map((field) => [field.data, field])).values()];
}

function entriesOfDocument(document: Data, places: readonly string[]): Entry[] {
  return [
    ...candidatesIn(document, places).flatMap(({ data }) => entryOf(data)),
    ...select(document, MCPB_ENTRY).flatMap(platformEntries),
    ...select(document, "packages").flat().flatMap(registryEntry),
    ...select(document, "startCommand").flatMap((start) => {
      const code = wordAt(start, "commandFunction");
      return code && !isRemote(start) ? entriesOfCode(code.passage) : [];
    }),
  ];
}

function typeOf(entry: Data): string | undefined {
  return (wordAt(entry, "type") ?? wordAt(entry, "transport.type") ?? wordAt(entry, "transport"))?.value;
}

export function isRemote(entry: Data): boolean {
  const type = typeOf(entry);
  return type === undefined ? REMOTE_KEYS.some((key) => wordAt(entry, key)?.value) : REMOTE_TYPE.test(type);
}

/** `fill` says what becomes of the variables in a word. */
export function entryOf(entry: Data, fill = filledIn): Entry[] {
  const [command] = [...select(entry, "command"), ...select(entry, "cmd")];
  if (!command || isRemote(entry)) return [];
  // Zed once nested the entry, and opencode has one list.
  if (command instanceof Map) return entryOf(new Map([...command, ["command", command.get("path") ?? []]]), fill);
  const words = [command, ...select(entry, "args").map((args) => (isWord(args) ? splitCommas(args) : args))].flat();
  const [first] = words;
  if (!isWord(first)) return [];

  const variables = ["env", "envs", "environment"].flatMap((key) => select(entry, key));
  const cwd = wordAt(entry, "cwd");
  return [
    {
      anchor: first.passage,
      words: words.filter(isWord).map((word) => ({ ...word, value: fill(word) })),
      env: new Map(variables.flatMap(wordsByKey).map(([name, value]) => [name, fill(value)])),
      cwd: cwd && fill(cwd),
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

/** The JSON file that Spring is pointed to. */
export function referredFile({ passage, value }: Word): string {
  return path.resolve(path.dirname(passage.file), value.replace(/^classpath\*?:\/?|^file:/, ""));
}

/** The entries of that file. If ESLint does not visit it, they are reported here. */
function referredEntries(name: Word, read: (file: string) => string | undefined): Entry[] {
  const file = referredFile(name);
  const text = formatOf(file) || !/\.jsonc?$/.test(file) ? undefined : read(file);
  if (text === undefined) return [];
  return entriesOfConfig(new Passage(file, text), () => undefined).map((entry) => ({
    ...entry,
    anchor: name.passage,
    words: entry.words.map(readOnly),
  }));
}
