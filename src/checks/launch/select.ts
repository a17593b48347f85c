/** Finds values in a config's data by their path. */
import { REMOTE_KEYS } from "../../catalog/launch/files.js";
import { type Data, isWord, type Word } from "./words.js";

/** A value, and the keys that lead to it. */
export interface Field {
  keys: string[];
  data: Data;
}

/** The fields at a path. A key may hold several of its steps, and be spelt in any of Spring's ways. */
export function fieldsAt(root: Data, where: string): Field[] {
  let found: Field[] = [{ keys: [], data: root }];
  for (const step of where.split(".").filter(Boolean)) {
    found = found.flatMap(({ keys, data }) =>
      (step === "*" && Array.isArray(data) ? Object.entries(data) : fieldsOf(data))
        .filter(([key]) => step === "*" || relaxed(key) === relaxed(step))
        .map(([key, inner]) => ({ keys: [...keys, key], data: inner })),
    );
  }
  return found;
}

export function select(root: Data, where: string): Data[] {
  return fieldsAt(root, where).map(({ data }) => data);
}

export function wordAt(data: Data, where: string): Word | undefined {
  return select(data, where).findLast(isWord);
}

/** The words of a table, under their keys as they are written. */
export function wordsByKey(data: Data): [string, Word][] {
  return data instanceof Map ? [...data].filter((field): field is [string, Word] => isWord(field[1])) : [];
}

const relaxed = (key: string): string => key.replace(/[-_]/g, "").toLowerCase();

/** Turns the key `a.b` into `a` that holds `b`. A key that holds a whole entry is a name, dots and all, and so is a path. */
function fieldsOf(data: Data): [string, Data][] {
  if (!(data instanceof Map)) return [];
  const fields: [string, Data][] = [];
  const nested = new Map<string, Map<string, Data>>();
  for (const [key, value] of data) {
    const [, first, rest] = /^([^./\\]+)\.(.+)$/.exec(key) ?? [];
    if (!first || !rest || (isWholeEntry(value) && !key.includes("connections."))) fields.push([key, value]);
    else nested.set(first, (nested.get(first) ?? new Map<string, Data>()).set(rest, value));
  }
  return [...fields, ...nested];
}

function isWholeEntry(data: Data): boolean {
  return data instanceof Map && ["command", ...REMOTE_KEYS].some((key) => data.has(key));
}
