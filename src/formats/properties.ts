import { Pair, parseLines } from "dot-properties";

/** The pairs of each document in a `.properties` file. As in Spring, `#---` starts another document. */
export function parseProperties(text: string): Required<Pair>[][] {
  const documents: Required<Pair>[][] = [[]];
  for (const line of parseLines(text, true)) {
    if (line instanceof Pair) {
      // The parser steps past the end after a last backslash.
      const range = line.range.map((offset) => Math.min(offset, text.length)) as typeof line.range;
      documents.at(-1)?.push(Object.assign(line, { range }));
    } else if (/^[#!]---\s*$/.test(text.slice(line.range[0], line.range[1]))) documents.push([]);
  }
  return documents;
}

/** The list and the index that a key such as `args[1]` names. */
export function elementOf(key: string): { list: string; index: number } | undefined {
  const [, list, index] = /^(.*)\[(\d+)\]$/.exec(key) ?? [];
  return list === undefined ? undefined : { list, index: Number(index) };
}

/** The data of each document. Of two lines with one key, the later counts. */
export function propertiesData(text: string): unknown {
  return parseProperties(text).map((pairs) => {
    const data = new Map<string, string[]>();
    const lines = [...new Map(pairs.map(({ key, value }) => [key, value]))]
      .map(([key, value]) => ({ list: key, index: 0, ...elementOf(key), value }))
      .sort((a, b) => a.index - b.index);
    for (const { list, value } of lines) {
      if (!data.has(list)) data.set(list, []);
      data.get(list)?.push(value);
    }
    return data;
  });
}
