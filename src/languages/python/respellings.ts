/** The grammar lacks the defaults of type parameters, which came with Python 3.13: `class Box[T = str]`. */
import { blanked } from "../../tree-sitter/leniency.js";

const GENERIC = /^[ \t]*(?:class|(?:async[ \t]+)?def|type)[ \t]+\w+[ \t]*\[/gm;

export function respellingsOf(text: string): string[] {
  const pieces: string[] = [];
  let copied = 0;
  for (const { index, 0: head } of text.matchAll(GENERIC)) {
    for (const [start, end] of index < copied ? [] : defaultsFrom(text, index + head.length)) {
      pieces.push(text.slice(copied, start), blanked(text.slice(start, end)));
      copied = end;
    }
  }
  return pieces.length > 0 ? [pieces.join("") + text.slice(copied)] : [];
}

/** No list of type parameters is longer. */
const MAX_LENGTH = 4000;

/** The range of each `= default` in the list that begins at the offset. */
function defaultsFrom(text: string, offset: number): [number, number][] {
  const ranges: [number, number][] = [];
  let [depth, start] = [0, -1];
  for (const { index, 0: mark } of text.slice(offset, offset + MAX_LENGTH).matchAll(/#.*|[[\](),=]/g)) {
    if (mark === "[" || mark === "(") depth++;
    else if (depth > 0) depth -= Number(mark === "]" || mark === ")");
    else if (mark === "=") start = offset + index;
    else if (mark === "," || mark === "]") {
      if (start >= 0) ranges.push([start, offset + index]);
      if (mark === "]") return ranges;
      start = -1;
    }
  }
  return [];
}
