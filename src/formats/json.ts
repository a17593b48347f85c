import { parse, type ValueNode } from "@humanwhocodes/momoa";

export type JsonNode = ValueNode;
type Member = Extract<JsonNode, { type: "Object" }>["members"][number];

/** JSON with comments and trailing commas. None if it is malformed. */
export function parseJson(text: string): JsonNode | undefined {
  try {
    return parse(text, { mode: "jsonc", ranges: true, allowTrailingCommas: true }).body;
  } catch {
    return undefined;
  }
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
