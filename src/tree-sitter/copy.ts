/** Copies a tree out of the parser's memory. */
import type { Tree } from "web-tree-sitter";
import { Node } from "./nodes.js";

const SKIPPED: ReadonlySet<string> = new Set(["comment", "line_comment", "block_comment", "line_continuation"]);

type Move = "new" | "delete" | `goto_${"first_child" | "next_sibling" | "parent"}`;
type Query = `${"start" | "end"}_index` | `current_${"node_type_id" | "node_is_named" | "field_id"}`;

/**
 * The functions behind `TreeCursor`. Each takes a tree's address, and works on the cursor in tree-sitter's transfer buffer.
 * The class copies its cursor there and back at every step, which takes as long as the steps. They are not public, so the
 * package is pinned.
 */
export type Binding = Record<`_ts_tree_${"root_node" | `cursor_${Move | Query}`}_wasm`, (tree: number) => number>;

/** Gives every node, parents first. */
export function copyNodes(binding: Binding, tree: Tree, text: string): Node[] {
  const { types, fields } = tree.language;
  const address = (tree as unknown as { 0: number })[0];
  const nodes: Node[] = [];
  const isNamed: Record<number, number> = {};
  let parent: Node | undefined;
  binding._ts_tree_root_node_wasm(address);
  binding._ts_tree_cursor_new_wasm(address);
  for (;;) {
    const id = binding._ts_tree_cursor_current_node_type_id_wasm(address);
    const type = types[id] ?? "ERROR";
    if (!(isNamed[id] ??= binding._ts_tree_cursor_current_node_is_named_wasm(address))) parent?.addToken(type);
    else if (!SKIPPED.has(type)) {
      const start = binding._ts_tree_cursor_start_index_wasm(address);
      const end = binding._ts_tree_cursor_end_index_wasm(address);
      const field = fields[binding._ts_tree_cursor_current_field_id_wasm(address)] ?? null;
      const node = new Node(text, nodes.length, type, [start, end], parent, field);
      nodes.push(node);
      if (binding._ts_tree_cursor_goto_first_child_wasm(address)) {
        parent = node;
        continue;
      }
    }
    while (!binding._ts_tree_cursor_goto_next_sibling_wasm(address)) {
      if (binding._ts_tree_cursor_goto_parent_wasm(address)) parent = parent?.parent;
      else {
        binding._ts_tree_cursor_delete_wasm(address);
        return nodes;
      }
    }
  }
}
