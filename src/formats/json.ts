import { parse, type ValueNode } from "@humanwhocodes/momoa";

export type JsonNode = ValueNode;
type Member = Extract<JsonNode, { type: "Object" }>["members"][number];

const OPTIONS = { mode: "jsonc", ranges: true, allowTrailingCommas: true } as const;

/** JSON with comments and trailing commas. None if it is malformed. */
export function parseJson(text: string): JsonNode | undefined {
  try {
    return parse(text, OPTIONS).body;
  } catch {
    return undefined;
  }
}

/** The offset at which a text stops being JSON, if it does. */
export function jsonErrorAt(text: string): number | undefined {
  try {
    return void parse(text, OPTIONS);
  } catch (error) {
    return (error as { offset?: number }).offset ?? 0;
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
