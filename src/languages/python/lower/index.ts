/** Lowers Python. */
import { START } from "../../../catalog/python/servers.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { MISSING_MEMBER } from "../../../ir/ir.js";
import { findPythonComments } from "../../../tree-sitter/comments.js";
import type { SyntaxTree } from "../../../tree-sitter/nodes.js";
import { Lowering } from "./lowering.js";
import { lowerBlock } from "./statements.js";

/** Returns nothing if a syntax error may have swallowed the place where the file starts serving. */
export function lower(file: string, tree: SyntaxTree): Lowered | undefined {
  const { text, root, nodes, hasError } = tree;
  if (hasError && START.test(text) && !nodes.some((node) => node.type === "call" && START.test(node.text)))
    return undefined;

  const builder = new Builder(directivesOf(text, () => findPythonComments(text)));
  const lowering = new Lowering(builder, file, tree);
  lowering.assign("__name__", { kind: "module", part: "name" });
  lowerBlock(lowering, root);
  for (const [name, { slot }] of lowering.globals)
    builder.exports.set(name === "__getattr__" ? MISSING_MEMBER : name, { slot });
  return builder.finish();
}
