import json from "@eslint/json";

type Parsed = Extract<ReturnType<typeof json.languages.jsonc.parse>, { ok: true }>;
export type JsonNode = Parsed["ast"]["body"];
type Member = Extract<JsonNode, { type: "Object" }>["members"][number];

/** JSON with comments and trailing commas. None if it is malformed. */
export function parseJson(text: string): JsonNode | undefined {
  const result = json.languages.jsonc.parse(
    { body: text, path: "", physicalPath: "", bom: false },
    { languageOptions: { allowTrailingCommas: true } },
  );
  return result.ok ? result.ast.body : undefined;
}

export function nameOf({ name }: Member): string {
  return "value" in name ? name.value : name.name;
}

export function jsonData(text: string): unknown {
  const dataOf = (node: JsonNode): unknown => {
    if (node.type === "Array") return node.elements.map(({ value }) => dataOf(value));
    if (node.type === "Object") return new Map(node.members.map((member) => [nameOf(member), dataOf(member.value)]));
    return "value" in node ? node.value : null;
  };
  const root = parseJson(text);
  return root && dataOf(root);
}
