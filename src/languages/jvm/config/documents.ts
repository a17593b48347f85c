import path from "node:path";
import type { Pair } from "dot-properties";
import { type Document as YamlDocument, isAlias, isMap, isNode, isScalar, isSeq, type YAMLMap } from "yaml";
import { APPLICATION_FILE, ON_PROFILE } from "../../../catalog/jvm/spring.js";
import { lineBreakOf } from "../../../findings/edits.js";
import type { Edit } from "../../../findings/finding.js";
import type { Change, ConfigEdit } from "../../../formats/edit-check.js";
import { parseProperties } from "../../../formats/properties.js";
import { parseYaml } from "../../../formats/yaml.js";
import type { Range } from "../../../tree-sitter/nodes.js";

/** Aliases can multiply, or hold themselves. */
const MAX_ALIASES = 100;

export interface Assignment {
  key: string;
  value: string;
}

export interface Setting {
  document: Document;
  /** With each placeholder at its default. */
  value: string;
  /** The environment can change it. */
  isPlaceholder: boolean;
  range: Range;
  valueRange: Range;
}

/** One document of an application file. Keys match as Spring matches them, whatever their case and dashes. */
export abstract class Document {
  readonly file: string;
  readonly settings = new Map<string, Setting>();
  protected readonly text: string;

  constructor(file: string, text: string) {
    this.file = file;
    this.text = text;
  }

  /** The profile, or the expression of profiles, under which it counts. */
  get profile(): string | undefined {
    return this.get(ON_PROFILE)?.value ?? APPLICATION_FILE.exec(path.basename(this.file))?.[1];
  }

  get(key: string): Setting | undefined {
    return this.settings.get(relaxed(key));
  }

  protected set(key: string, value: string, range: Range, valueRange: Range): void {
    this.settings.set(relaxed(key), {
      document: this,
      value: withDefaults(value).trim(),
      isPlaceholder: value.includes("${"),
      range,
      valueRange,
    });
  }

  abstract replacing(setting: Setting, assignment: Assignment): ConfigEdit;

  /** The ways of adding the settings, the neatest first. */
  abstract adding(settings: readonly Assignment[], near: Setting): ConfigEdit[][];

  /** Inserts lines after the one that holds the offset. */
  protected after(offset: number, lines: readonly string[]): Edit {
    const newline = lineBreakOf(this.text);
    const at = offset + this.text.slice(offset).search(/\r?\n|$/);
    return { range: [at, at], text: lines.map((line) => newline + line).join("") };
  }
}

class Properties extends Document {
  constructor(file: string, text: string, pairs: readonly Required<Pair>[]) {
    super(file, text);
    for (const { key, value, range } of pairs) this.set(key, value, [range[0], range[3]], [range[2], range[3]]);
  }

  replacing({ range, valueRange }: Setting, { key, value }: Assignment): ConfigEdit {
    const hasSeparator = /[=:\s]/.test(this.text.slice(range[0], valueRange[0]));
    return { range: valueRange, text: hasSeparator ? value : `=${value}`, change: changeOf(key, value) };
  }

  adding(settings: readonly Assignment[], { range }: Setting): ConfigEdit[][] {
    return [
      settings.map(({ key, value }) => ({
        ...this.after(range[1], [`${key}=${value}`]),
        change: changeOf(key, value),
      })),
    ];
  }
}

class Yaml extends Document {
  readonly #document: YamlDocument;
  readonly #root: YAMLMap;
  #aliases = 0;

  constructor(file: string, text: string, document: YamlDocument, root: YAMLMap) {
    super(file, text);
    this.#document = document;
    this.#root = root;
    this.#read(root, "");
  }

  replacing({ valueRange }: Setting, { key, value }: Assignment): ConfigEdit {
    const text = `${valueRange[0] === valueRange[1] ? " " : ""}"${value}"`;
    return { range: valueRange, text, change: changeOf(key, value) };
  }

  adding(settings: readonly Assignment[]): ConfigEdit[][] {
    return this.#root.flow ? [] : [this.#nested(settings), this.#dotted(settings)];
  }

  /** At the end of the mapping that each belongs in. */
  #nested(settings: readonly Assignment[]): ConfigEdit[] {
    // Where two mappings end on one line, the inner one must get its key first.
    const places = settings.map((setting) => ({ ...this.#placeOf(this.#root, setting.key.split(".")), ...setting }));
    return places
      .sort((a, b) => b.indent - a.indent)
      .map(({ end, indent, names, key, value }) => {
        const lines = names.map((name, depth) => `${" ".repeat(indent + 2 * depth)}${name}:`);
        return { ...this.after(end, lines.with(-1, `${lines.at(-1)} "${value}"`)), change: changeOf(key, value) };
      });
  }

  /** Before the first key, where no anchor, merge or block scalar is in the way. */
  #dotted(settings: readonly Assignment[]): ConfigEdit[] {
    const [start = 0] = this.#root.range ?? [];
    const lineStart = this.text.lastIndexOf("\n", start) + 1;
    const indent = /^ */.exec(this.text.slice(lineStart, start))?.[0] ?? "";
    return settings.map(({ key, value }) => ({
      range: [lineStart, lineStart],
      text: `${indent}${key}: "${value}"${lineBreakOf(this.text)}`,
      change: changeOf(key, value),
    }));
  }

  #placeOf(map: YAMLMap, names: string[]): { end: number; indent: number; names: string[] } {
    const inner = map.get(names[0], true);
    if (isMap(inner) && !inner.flow && names.length > 1) return this.#placeOf(inner, names.slice(1));
    const [start = 0, end = 0] = map.range ?? [];
    return {
      end: this.text.slice(0, end).trimEnd().length,
      indent: start - this.text.lastIndexOf("\n", start) - 1,
      // A dotted key means the same to Spring, and repeats no key that is there.
      names: map.has(names[0]) ? [names.join(".")] : names,
    };
  }

  #read(map: YAMLMap, prefix: string): void {
    // A mapping's own keys win over merged ones, and an earlier merge over a later.
    const merged: unknown = map.get("<<", true);
    for (const source of isSeq(merged) ? merged.items.toReversed() : [merged]) {
      const other = this.#resolve(source);
      if (isMap(other)) this.#read(other, prefix);
    }
    for (const { key, value: written } of map.items) {
      if (!isScalar(key) || !key.range || key.value === "<<" || !isNode(written) || !written.range) continue;
      const name = prefix + String(key.value);
      const value = this.#resolve(written);
      const [start, end] = written.range;
      if (isMap(value)) this.#read(value, `${name}.`);
      else
        this.set(name, (isSeq(value) ? value.items : [value]).map(textOf).join(","), [key.range[0], end], [start, end]);
    }
  }

  #resolve(node: unknown): unknown {
    if (!isAlias(node)) return node;
    return this.#aliases++ < MAX_ALIASES ? node.resolve(this.#document) : undefined;
  }
}

/** Spring reads YAML 1.1, in which a bare `no` or `off` is false. */
function textOf(node: unknown): string {
  if (!isScalar(node)) return "";
  const text = node.source ?? "";
  return node.type === "PLAIN" && /^(?:no|off)$/i.test(text) ? "false" : text;
}

export function parseDocuments(file: string, text: string): Document[] {
  if (file.endsWith(".properties")) return parseProperties(text).map((pairs) => new Properties(file, text, pairs));
  return parseYaml(text).flatMap((document) =>
    isMap(document.contents) ? new Yaml(file, text, document, document.contents) : [],
  );
}

/** In the file's data, a key starts with the number of its document. */
function changeOf(key: string, value: string): Change {
  return { isKey: (other) => relaxed(other.replace(/^\[\d+\]\./, "")) === relaxed(key), value };
}

function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

/** `${NAME:default}`, or logback's `${NAME:-default}`. One with no default stays. */
export function withDefaults(value: string): string {
  return value.replace(/^\s*\$\{(?:(?:env|sys):)?[\w.-]+:-?(.*)\}\s*$/, "$1");
}
