import { type JsonNode, nameOf, parseJson } from "../../../formats/json.js";
import type { Passage } from "../passage.js";
import { COMMAS, type Data, listedWord, MAX_DATA_DEPTH } from "../words.js";

/** A malformed file holds nothing: ESLint's own parser names the place. */
export function readJson(source: Passage): Data[] {
  const root = parseJson(source.value);
  const dataOf = (node: JsonNode, depth = 0): Data => {
    if (depth > MAX_DATA_DEPTH) return [];
    if (node.type === "Array") return node.elements.map(({ value }) => dataOf(value, depth + 1));
    if (node.type === "Object")
      return new Map(node.members.map((member) => [nameOf(member), dataOf(member.value, depth + 1)]));
    return listedWord(source, node.range as [number, number], "value" in node ? String(node.value) : "", COMMAS);
  };
  return root ? [dataOf(root)] : [];
}
