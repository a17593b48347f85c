import path from "node:path";
import type { Pair } from "dot-properties";
import { isMap, isScalar, isSeq, type YAMLMap } from "yaml";
import { APPLICATION_FILE, ON_PROFILE } from "../../../catalog/spring.js";
import { lineBreakOf } from "../../../writes/edits.js";
import type { Edit } from "../../../writes/write.js";
import { parseProperties } from "../../text/properties.js";
import { parseYaml } from "../../text/yaml.js";
import type { Range } from "../../tree-sitter/nodes.js";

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

  abstract replacing(setting: Setting, value: string): Edit;

  /** None if the settings cannot be added without rewriting the document. */
  abstract adding(settings: readonly { key: string; value: string }[], near: Setting): Edit[] | undefined;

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

  replacing({ range, valueRange }: Setting, value: string): Edit {
    const hasSeparator = /[=:\s]/.test(this.text.slice(range[0], valueRange[0]));
    return { range: valueRange, text: hasSeparator ? value : `=${value}` };
  }

  adding(settings: readonly { key: string; value: string }[], near: Setting): Edit[] {
    return [
      this.after(
        near.range[1],
        settings.map(({ key, value }) => `${key}=${value}`),
      ),
    ];
  }
}

class Yaml extends Document {
  readonly #root: YAMLMap;
  readonly #isWellFormed: boolean;

  constructor(file: string, text: string, root: YAMLMap, isWellFormed: boolean) {
    super(file, text);
    this.#root = root;
    this.#isWellFormed = isWellFormed;
    this.#read(root, "");
  }

  replacing({ valueRange }: Setting, value: string): Edit {
    return { range: valueRange, text: `${valueRange[0] === valueRange[1] ? " " : ""}"${value}"` };
  }

  adding(settings: readonly { key: string; value: string }[]): Edit[] | undefined {
    if (this.#root.flow || !this.#isWellFormed) return undefined;
    // Where two mappings end on one line, the inner one must get its key first.
    const places = settings.map(({ key, value }) => ({ ...this.#placeOf(this.#root, key.split(".")), value }));
    return places
      .sort((a, b) => b.indent - a.indent)
      .map(({ end, indent, names, value }) => {
        const lines = names.map((name, depth) => `${" ".repeat(indent + 2 * depth)}${name}:`);
        return this.after(end, lines.with(-1, `${lines.at(-1)} "${value}"`));
      });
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
    for (const { key, value } of map.items) {
      if (!isScalar(key) || !key.range) continue;
      const name = prefix + String(key.value);
      if (isMap(value)) this.#read(value, `${name}.`);
      else if ((isScalar(value) || isSeq(value)) && value.range) {
        const words = (isSeq(value) ? value.items : [value]).map((item) => (isScalar(item) ? item.source : ""));
        this.set(name, words.join(","), [key.range[0], value.range[1]], [value.range[0], value.range[1]]);
      }
    }
  }
}

export function parseDocuments(file: string, text: string): Document[] {
  if (file.endsWith(".properties")) return parseProperties(text).map((pairs) => new Properties(file, text, pairs));
  return parseYaml(text).flatMap(({ contents, errors }) =>
    isMap(contents) ? new Yaml(file, text, contents, errors.length === 0) : [],
  );
}

function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

/** `${NAME:default}`, or logback's `${NAME:-default}`. One with no default stays. */
export function withDefaults(value: string): string {
  return value.replace(/^\s*\$\{(?:(?:env|sys):)?[\w.-]+:-?(.*)\}\s*$/, "$1");
}
