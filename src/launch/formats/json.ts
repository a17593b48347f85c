import json from "@eslint/json";
import type { Passage } from "../passage.js";
import { COMMAS, type Data, listedWord, MAX_DATA_DEPTH } from "../words.js";

type Parsed = Extract<ReturnType<typeof json.languages.jsonc.parse>, { ok: true }>;
type Value = Parsed["ast"]["body"];

/** A malformed file holds nothing: ESLint's own parser names the place. */
export function readJson(source: Passage): Data[] {
  const result = json.languages.jsonc.parse(
    { body: source.value, path: source.file, physicalPath: source.file, bom: false },
    { languageOptions: { allowTrailingCommas: true } },
  );
  const dataOf = (node: Value, depth = 0): Data => {
    if (depth > MAX_DATA_DEPTH) return [];
    if (node.type === "Array") return node.elements.map(({ value }) => dataOf(value, depth + 1));
    if (node.type === "Object")
      return new Map(
        node.members.map(({ name, value }) => ["value" in name ? name.value : name.name, dataOf(value, depth + 1)]),
      );
    return listedWord(source, node.range as [number, number], "value" in node ? String(node.value) : "", COMMAS);
  };
  return result.ok ? [dataOf(result.ast.body)] : [];
}
