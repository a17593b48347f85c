import fs from "node:fs/promises";
import { gunzipSync } from "node:zlib";
import { Language, Parser, type TreeCursor } from "web-tree-sitter";
import { withoutLoneCr } from "../formats/line-ends.js";
import { Node, type SyntaxTree } from "./nodes.js";

const SKIPPED: ReadonlySet<string> = new Set(["comment", "line_comment", "block_comment", "line_continuation"]);

/** The build puts the grammars beside the bundle that holds this file. */
export async function loadParser(grammar: string): Promise<(text: string) => SyntaxTree> {
  await Parser.init();
  const bytes = gunzipSync(await fs.readFile(new URL(`tree-sitter-${grammar}.wasm.gz`, import.meta.url)));
  const parser = new Parser().setLanguage(await Language.load(bytes));

  // A linted file is inspected and then lowered.
  let last: { text: string; tree: SyntaxTree } | undefined;
  return (text) => (last?.text === text ? last : (last = { text, tree: parse(parser, withoutLoneCr(text)) })).tree;
}

function parse(parser: Parser, text: string): SyntaxTree {
  const tree = parser.parse(text);
  if (!tree) throw new Error("tree-sitter gave no tree.");
  const cursor = tree.walk();
  try {
    const nodes = copyNodes(cursor, text);
    return { text, root: nodes[0] as Node, nodes, hasError: tree.rootNode.hasError };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyNodes(cursor: TreeCursor, text: string): Node[] {
  const nodes: Node[] = [];
  const kinds: Record<number, { type: string; isNamed: boolean }> = {};
  let parent: Node | undefined;
  for (;;) {
    // Each question to the cursor is a call into WebAssembly, so what depends on the type alone is asked once.
    const { type, isNamed } = (kinds[cursor.nodeTypeId] ??= { type: cursor.nodeType, isNamed: cursor.nodeIsNamed });
    if (!isNamed) parent?.tokens.push(type);
    else if (!SKIPPED.has(type)) {
      const node = new Node(text, type, [cursor.startIndex, cursor.endIndex], parent, cursor.currentFieldName);
      nodes.push(node);
      parent?.children.push(node);
      if (cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return nodes;
      parent = parent?.parent;
    }
  }
}
