import type { ConfigEdit } from "../../formats/edit-check.js";
import type { Edit } from "../../findings/finding.js";
import type { Passage, Range } from "./passage.js";

/** A launcher's own flags come first, so the words after so many are not read. */
export const MAX_ARGUMENTS = 256;

/** Each assignment can double a value, and no command line is this long. */
export const MAX_VALUE = 4096;

/** One word of a command line, in whatever format it is written. */
export interface Word {
  /** With its variables filled in. */
  value: string;
  /** As it is written. */
  passage: Passage;
  /** Adds a word before this one, in the manner of its neighbours. A word without this must not be edited. */
  insertBefore?: (word: string) => ConfigEdit[] | undefined;
  /** Takes it out, with what parts it from the next. */
  remove?: () => ConfigEdit[] | undefined;
}

/** A config file's content. Every scalar is a word. */
export type Data = Word | Data[] | Map<string, Data>;

/** No entry lies deeper in a config than this. */
export const MAX_DATA_DEPTH = 16;

export function isWord(data: Data | undefined): data is Word {
  return data !== undefined && "passage" in data;
}

/** A word of a shell command or of a list. `separator` is what the list puts between words. */
export function listedWord(
  list: Passage,
  range: Range,
  value: string,
  separator: (lineBreak: string | undefined) => string,
): Word {
  const [start, end] = range;
  return {
    value,
    passage: list.inner(range, value),
    insertBefore(word) {
      const quote = /^["']/.exec(list.value.charAt(start))?.[0] ?? "";
      const lineBreak = /\r?\n[ \t]*(?:- +)?$/.exec(list.value.slice(Math.max(0, start - 200), start))?.[0];
      return editsOf(list.edit([start, start], quote + word + quote + separator(lineBreak), { to: word }));
    },
    remove() {
      const gap = /^(?:,\s*|\s*\n\s*- +|[ \t]+(?![#\s]))/.exec(list.value.slice(end, end + 200))?.[0];
      return gap === undefined ? undefined : editsOf(list.edit([start, end + gap.length], "", { from: value }));
    },
  };
}

/** The word as one that no fix may touch: others use it too, or it is written in another file. */
export function readOnly({ value, passage }: Word): Word {
  return { value, passage };
}

export const COMMAS = (lineBreak: string | undefined): string => `,${lineBreak ?? " "}`;

export function replaceWord({ passage, value, insertBefore }: Word, text: string): Edit[] | undefined {
  return insertBefore && passage.value === value ? editsOf(passage.edit([0, value.length], text)) : undefined;
}

export function editsOf(edit: Edit | undefined): Edit[] | undefined {
  return edit && [edit];
}

/** `npm` for `C:\nodejs\NPM.cmd`. */
export function programName({ value }: Word): string {
  return (value.split(/[\\/]/).at(-1) as string).toLowerCase().replace(/\.(?:exe|cmd|bat)$/, "");
}

export interface Flag {
  word: Word;
  name: string;
  /** The word that holds its value: the next one, or itself with a value after `=`. */
  argument?: Word;
  /** `--name=value`, however it was written. */
  text: string;
}

export interface Arguments {
  flags: Flag[];
  /** The first word that is no flag, and all after it. */
  rest: Word[];
}

/** Reads the flags at the start of `words`, up to an operand or `--`. */
export function splitFlags(words: readonly Word[], valued?: RegExp): Arguments {
  const flags: Flag[] = [];
  let index = 0;
  for (let word = words[0]; word?.value.startsWith("-"); word = words[index]) {
    index++;
    if (word.value === "--") break;
    const [, name = "", value] = /^([^=]*)(?:=([^]*))?$/.exec(word.value) ?? [];
    const argument = value !== undefined ? { ...word, value } : valued?.test(name) ? words[index++] : undefined;
    flags.push({ word, name, argument, text: argument ? `${name}=${argument.value}` : name });
  }
  return { flags, rest: words.slice(index) };
}

/** For a program whose flags may follow its operands. */
export function splitAnywhere(args: readonly Word[], valued: RegExp): Arguments {
  const all: Arguments = { flags: [], rest: [] };
  for (let words = args; words.length > 0;) {
    const { flags, rest } = splitFlags(words, valued);
    all.flags.push(...flags);
    all.rest.push(...rest.slice(0, 1));
    words = rest.slice(1);
  }
  return all;
}

export function argumentOf(flags: readonly Flag[], name: RegExp | undefined): Word | undefined {
  return flags.findLast((flag) => name?.test(flag.name))?.argument;
}
