import fs from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { Language, Parser } from "web-tree-sitter";
import { withoutLoneCr } from "../formats/line-ends.js";
import { memo } from "../util/collections.js";
import { type Binding, pack, type PackedTree, unpack } from "./copy.js";
import { keepingLast, type Node, type Parse } from "./nodes.js";

/** Emscripten puts what the WebAssembly exports on the options that it is given. */
const binding = {};

/** A file is parsed when it is lowered, and again much later when it is linted. So trees are kept, for this much text. */
const MAX_KEPT_LENGTH = 10_000_000;

interface Parsed {
  packed: PackedTree;
  hasError: boolean;
}

/** The build puts the grammars beside the bundle that holds this file. */
export async function loadParser(grammar: string): Promise<Parse> {
  await Parser.init(binding);
  const bytes = gunzipSync(await fs.readFile(new URL(`tree-sitter-${grammar}.wasm.gz`, import.meta.url)));
  const language = await Language.load(bytes);
  const parser = new Parser().setLanguage(language);
  const kept = new Map<string, Parsed>();
  let keptLength = 0;
  return keepingLast((written) => {
    const text = withoutLoneCr(written);
    if (!kept.has(text) && (keptLength += text.length) > MAX_KEPT_LENGTH) {
      kept.clear();
      keptLength = text.length;
    }
    const { packed, hasError } = memo(kept, text, () => parse(parser, text));
    const nodes = unpack(packed, language, text);
    return { text, root: nodes[0] as Node, nodes, hasError };
  });
}

function parse(parser: Parser, text: string): Parsed {
  const tree = parser.parse(text);
  if (!tree) throw new Error("tree-sitter gave no tree.");
  try {
    return { packed: pack(binding as Binding, tree), hasError: tree.rootNode.hasError };
  } finally {
    tree.delete();
  }
}
