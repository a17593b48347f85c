import { type Document, isAlias, isMap, isNode, isScalar, isSeq } from "yaml";
import { parseYaml } from "../../../formats/yaml.js";
import type { Passage } from "../passage.js";
import { COMMAS, type Data, listedWord, readOnly } from "../words.js";
import { Malformed } from "./malformed.js";

export function readYaml(source: Passage): Data[] {
  return parseYaml(source.value).map((document) => {
    const [error] = document.errors;
    if (error) throw new Malformed(error.message, error.pos[0]);
    return readDocument(source, document);
  });
}

function readDocument(source: Passage, document: Document): Data {
  /** Anchors are recorded once their node is read, so an alias is never expanded twice or inside itself. */
  const anchors = new Map<string, Data>();

  const dataOf = (node: unknown, isInBlock = false, isInAnchor = false): Data => {
    if (isAlias(node)) return anchors.get(node.source) ?? [];
    if (!isNode(node)) return [];
    const isShared = isInAnchor || node.anchor !== undefined;
    let data: Data = [];
    if (isSeq(node)) data = node.items.map((item) => dataOf(item, !node.flow, isShared));
    else if (isMap(node)) {
      const pairs = node.items.map(({ key, value }): [string, Data] => [String(key), dataOf(value, false, isShared)]);
      const merged = pairs.flatMap(([key, value]) => (key === "<<" ? [value].flat() : []));
      data = new Map([...merged.flatMap((map) => (map instanceof Map ? [...map] : [])), ...pairs]);
    } else if (isScalar(node) && node.range) {
      const [start, end] = node.range;
      const dash = (lineBreak: string | undefined): string =>
        lineBreak?.includes("-") ? lineBreak : nextItem(source.value, start);
      const word = listedWord(source, [start, end], node.source ?? "", isInBlock ? dash : COMMAS);
      // Another command may use what an anchor holds, so that is not edited.
      data = isShared ? readOnly(word) : word;
    }
    if (node.anchor) anchors.set(node.anchor, data);
    return data;
  };
  return dataOf(document.contents);
}

/** The start of another item in a block list, for one that does not follow its dash directly. */
function nextItem(text: string, at: number): string {
  return `${/\r?\n[ \t]*-(?=\s)(?![^]*\n[ \t]*-\s)/.exec(text.slice(Math.max(0, at - 500), at))?.[0] ?? "\n-"} `;
}
