import { Pair, parseLines } from "dot-properties";

/** The pairs of each document in a `.properties` file. As in Spring, `#---` starts another document. */
export function parseProperties(text: string): Required<Pair>[][] {
  const documents: Required<Pair>[][] = [[]];
  for (const line of parseLines(text, true)) {
    if (line instanceof Pair) documents.at(-1)?.push(line);
    else if (/^[#!]---\s*$/.test(text.slice(line.range[0], line.range[1]))) documents.push([]);
  }
  return documents;
}
