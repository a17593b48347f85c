/** An edit to a config is offered only if the result parses to the old data, but for what the edit means to change. */
import { isDeepStrictEqual } from "node:util";
import type { Edit } from "../findings/finding.js";
import { type Values, valuesReaderOf } from "./values.js";

/** One key gets a value; or, in whichever string or list it is, one scalar is replaced, added or removed. */
export type Change = { isKey: (key: string) => boolean; value: string } | { from?: string; to?: string };

export interface ConfigEdit extends Edit {
  /** What it does to the file's data. Where several edits make one change, one of them says so. */
  change?: Change;
}

export type EditCheck = (edits: readonly ConfigEdit[]) => boolean;

/** Each check parses the whole file. Edits beyond so many characters wait for the next pass of fixes. */
const MAX_PARSED = 2_000_000;

/** The check for edits to this text. A file that is no config passes. */
export function editCheckOf(file: string, text: string, read = valuesReaderOf(file)): EditCheck {
  if (!read) return () => true;
  let before: Values | undefined;
  let parsed = 0;
  return (edits) => {
    if (parsed > MAX_PARSED) return false;
    if (parsed === 0) before = read(text);
    parsed += text.length;
    const after = before && read(applied(text, edits));
    const changes = edits.flatMap(({ change }) => change ?? []);
    return before !== undefined && after !== undefined && differsOnlyBy(changes, before, after);
  };
}

function applied(text: string, edits: readonly Edit[]): string {
  const sorted = edits.toSorted((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  const pieces = sorted.map((edit, index) => text.slice(sorted[index - 1]?.range[1] ?? 0, edit.range[0]) + edit.text);
  return pieces.join("") + text.slice(sorted.at(-1)?.range[1] ?? 0);
}

function differsOnlyBy(changes: readonly Change[], before: Values, after: Values): boolean {
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter(
    (key) => !isDeepStrictEqual(before.get(key), after.get(key)),
  );
  const isMade = (change: Change, key: string): boolean =>
    "isKey" in change
      ? change.isKey(key) && isDeepStrictEqual(after.get(key), [change.value])
      : isSplice(before.get(key) ?? [], after.get(key) ?? [], change.from, change.to);
  return keys.length === changes.length && changes.every((change) => keys.some((key) => isMade(change, key)));
}

function isSplice(before: string[], after: string[], from: string | undefined, to: string | undefined): boolean {
  const differing = before.findIndex((value, index) => value !== after[index]);
  const at = differing < 0 ? before.length : differing;
  const spliced = before.toSpliced(at, from === undefined ? 0 : 1, ...(to === undefined ? [] : [to]));
  return (from === undefined || before[at] === from) && isDeepStrictEqual(spliced, after);
}
