import path from "node:path";
import { Pair, parseLines } from "dot-properties";
import { isMap, isScalar, isSeq, parseAllDocuments, type YAMLMap } from "yaml";
import { APPLICATION_FILE, ON_PROFILE } from "../../../catalog/spring.js";
import type { Edit } from "../../../writes/write.js";
import type { Range } from "../../tree-sitter/nodes.js";

export interface Setting {
  document: Document;
  /** With each placeholder at its default. */
  value: string;
  range: Range;
  valueRange: Range;
}

/** `.properties` files hold several documents too. */
const SEPARATOR = /^[#!]---\s*$/;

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

  set(key: string, value: string, range: Range, valueRange: Range): void {
    this.settings.set(relaxed(key), { document: this, value: withDefaults(value).trim(), range, valueRange });
  }

  abstract replacing(setting: Setting, value: string): Edit;

  /** None if the settings cannot be added without rewriting the document. */
  abstract adding(settings: readonly { key: string; value: string }[], near: Setting): Edit[] | undefined;

  /** Inserts lines after the one that holds the offset. */
  protected after(offset: number, lines: readonly string[]): Edit {
    const newline = /\r?\n/.exec(this.text)?.[0] ?? "\n";
    const at = offset + this.text.slice(offset).search(/\r?\n|$/);
    return { range: [at, at], text: lines.map((line) => newline + line).join("") };
  }
}

class Properties extends Document {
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

  constructor(file: string, text: string, root: YAMLMap) {
    super(file, text);
    this.#root = root;
    this.#read(root, "");
  }

  replacing({ valueRange }: Setting, value: string): Edit {
    return { range: valueRange, text: `${valueRange[0] === valueRange[1] ? " " : ""}"${value}"` };
  }

  adding(settings: readonly { key: string; value: string }[]): Edit[] | undefined {
    if (this.#root.flow) return undefined;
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

/** Errors are passed over: Maven's `@version@` is not YAML until the build has filled it in. */
export function parseDocuments(file: string, text: string): Document[] {
  if (!file.endsWith(".properties"))
    return parseAllDocuments(text, { uniqueKeys: false }).flatMap(({ contents }) =>
      isMap(contents) ? new Yaml(file, text, contents) : [],
    );

  const documents = [new Properties(file, text)];
  for (const line of parseLines(text, true)) {
    const [start, end, valueStart = end, valueEnd = end] = line.range;
    if (line instanceof Pair) documents.at(-1)?.set(line.key, line.value, [start, valueEnd], [valueStart, valueEnd]);
    else if (SEPARATOR.test(text.slice(start, end))) documents.push(new Properties(file, text));
  }
  return documents;
}

export function relaxed(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

/** `${NAME:default}`, or logback's `${NAME:-default}`. One with no default stays. */
export function withDefaults(value: string): string {
  return value.replace(/^\s*\$\{(?:(?:env|sys):)?[\w.-]+:-?(.*)\}\s*$/, "$1");
}
