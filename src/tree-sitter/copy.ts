/** Copies a tree out of the parser's memory. */
import type { Language, Tree } from "web-tree-sitter";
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

/**
 * A tree as numbers, parents first. A named node is its type, its parent's index, its start, its end and its field. A token is
 * only the complement of its type and its parent's index. That takes a tenth of the memory of `Node`s.
 */
export type PackedTree = Int32Array;

export function pack(binding: Binding, tree: Tree): PackedTree {
  const { types } = tree.language;
  const address = (tree as unknown as { 0: number })[0];
  const packed: number[] = [];
  const isNamed: Record<number, number> = {};
  // The root is its own parent, which is not there yet when it is unpacked.
  const parents = [0];
  let count = 0;
  binding._ts_tree_root_node_wasm(address);
  binding._ts_tree_cursor_new_wasm(address);
  for (;;) {
    const id = binding._ts_tree_cursor_current_node_type_id_wasm(address);
    const parent = parents[parents.length - 1] as number;
    if (!(isNamed[id] ??= binding._ts_tree_cursor_current_node_is_named_wasm(address))) packed.push(~id, parent);
    else if (!SKIPPED.has(types[id] ?? "")) {
      const start = binding._ts_tree_cursor_start_index_wasm(address);
      const end = binding._ts_tree_cursor_end_index_wasm(address);
      packed.push(id, parent, start, end, binding._ts_tree_cursor_current_field_id_wasm(address));
      const index = count++;
      if (binding._ts_tree_cursor_goto_first_child_wasm(address)) {
        parents.push(index);
        continue;
      }
    }
    while (!binding._ts_tree_cursor_goto_next_sibling_wasm(address)) {
      if (binding._ts_tree_cursor_goto_parent_wasm(address)) parents.pop();
      else {
        binding._ts_tree_cursor_delete_wasm(address);
        return new Int32Array(packed);
      }
    }
  }
}

/** Gives every node, parents first. */
export function unpack(packed: PackedTree, { types, fields }: Language, text: string): Node[] {
  const nodes: Node[] = [];
  let at = 0;
  const next = (): number => packed[at++] as number;
  while (at < packed.length) {
    const id = next();
    const parent = nodes[next()];
    if (id < 0) parent?.addToken(types[~id] ?? "ERROR");
    else
      nodes.push(new Node(text, nodes.length, types[id] ?? "ERROR", [next(), next()], parent, fields[next()] ?? null));
  }
  return nodes;
}
