import type { Pair } from "dot-properties";
import { elementOf, parseProperties } from "../../../formats/properties.js";
import { lineBreakOf } from "../../../findings/edits.js";
import type { Passage } from "../passage.js";
import type { Data, Word } from "../words.js";

/** A line that sets one element of a list: `args[1]=start`. */
interface Element {
  index: number;
  word: Word;
  /** Where its key starts and ends, and where its value starts. */
  offsets: readonly [number, number, number, number];
}

/** Keys keep their dots. */
export function readProperties(source: Passage): Data[] {
  return parseProperties(source.value).map((pairs) => readDocument(source, pairs));
}

function readDocument(source: Passage, pairs: Required<Pair>[]): Data {
  const data = new Map<string, Data>();
  const lists = new Map<string, Element[]>();
  for (const { key, value, range } of pairs) {
    const word = { value, passage: source.inner([range[2], range[3]], value) };
    const element = elementOf(key);
    if (!element) data.set(key, word);
    else {
      if (!lists.has(element.list)) lists.set(element.list, []);
      lists.get(element.list)?.push({ index: element.index, word, offsets: range });
    }
  }
  for (const [name, elements] of lists) data.set(name, listOf(source.value, elements));
  return data;
}

/** A new element takes a line of its own, and moves up the index of each one after it. */
function listOf(text: string, elements: Element[]): Word[] {
  const sorted = elements.toSorted((a, b) => a.index - b.index);
  return sorted.map(({ word, offsets: [start, , valueStart] }, position) => ({
    ...word,
    insertBefore: (added) => [
      { range: [start, start], text: text.slice(start, valueStart) + added + lineBreakOf(text), change: { to: added } },
      ...sorted.slice(position).map(({ index, offsets: [, keyEnd] }) => ({
        range: [text.lastIndexOf("[", keyEnd - 1) + 1, keyEnd - 1] as const,
        text: String(index + 1),
      })),
    ],
  }));
}
