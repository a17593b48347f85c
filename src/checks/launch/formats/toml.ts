import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import type { Passage } from "../passage.js";
import { COMMAS, type Data, listedWord, MAX_DATA_DEPTH } from "../words.js";
import { Malformed } from "./malformed.js";

type Table = Map<string, Data>;

export function readToml(source: Passage): Data[] {
  const dataOf = (node: AST.TOMLContentNode, depth: number): Data => {
    if (depth > MAX_DATA_DEPTH) return [];
    if (node.type === "TOMLArray") return node.elements.map((element) => dataOf(element, depth + 1));
    if (node.type === "TOMLInlineTable") return filled(new Map(), node.body, depth + 1);
    return listedWord(source, node.range, String(node.value), COMMAS);
  };
  const filled = (table: Table, pairs: readonly AST.TOMLKeyValue[], depth: number): Table => {
    for (const { key, value } of pairs) {
      const names = key.keys.map((part) => (part.type === "TOMLBare" ? part.name : part.value));
      tableAt(table, names.slice(0, -1)).set(names.at(-1) as string, dataOf(value, depth));
    }
    return table;
  };

  const root: Table = new Map();
  for (const node of parse(source.value).body[0].body) {
    if (node.type === "TOMLTable") filled(tableAt(root, node.resolvedKey), node.body, 0);
    else filled(root, [node], 0);
  }
  return [root];
}

/** The tables of an array are keyed by their numbers. */
function tableAt(root: Table, keys: readonly (string | number)[]): Table {
  return keys.map(String).reduce((table, key) => {
    if (!(table.get(key) instanceof Map)) table.set(key, new Map());
    return table.get(key) as Table;
  }, root);
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof ParseError) throw new Malformed(error.message, error.index);
    throw error instanceof RangeError ? new Malformed("Its values are nested too deeply", 0) : error;
  }
}
