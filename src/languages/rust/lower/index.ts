/**
 * Lowers Rust. A file is a module whose top level defines its items and loads the modules that it declares. An `Option`,
 * a `Result`, a future and a smart pointer are each the value in them, and `None` is null.
 */
import { either } from "../../../ir/expressions.js";
import { Builder } from "../../../ir/builder.js";
import { directivesOf } from "../../../ir/directives.js";
import type { Lowered } from "../../../ir/emitter.js";
import { findRustComments } from "../../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../../tree-sitter/nodes.js";
import { RustLowering } from "./expressions.js";
import { lowerItems } from "./items.js";
import type { Lowering } from "./lowering.js";

export function lower({ text, root }: SyntaxTree): Lowered {
  const builder = new Builder(directivesOf(text, () => findRustComments(text)));
  const lowering = new RustLowering(builder, text);
  const { names, globs } = lowering.names.scopeOf(root);
  lowerItems(lowering, root, () => {
    for (const name of names.keys()) exportName(lowering, root, name);
  });
  for (const glob of globs) {
    const specifier = lowering.names
      .expand([...glob, "*"], root.children[0] as Node)
      .slice(0, -1)
      .join("::");
    builder.reexports.push(specifier);
    builder.loaded(specifier);
  }

  const mains = names.get("main") ?? [];
  // The call stands just past the end of the text.
  const range = [text.length, text.length + 1] as const;
  const call = (): unknown =>
    builder.call(range, either(mains.map((main) => lowering.bound(main, []))), [], { isAwaited: true });
  if (mains.length > 0) builder.if(-1, () => ({ kind: "module", part: "is-main" }), -1, { range, lower: call });
  return builder.finish();
}

/** Modules below see private names too. What a `use` brings is looked up on demand, since modules import each other freely. */
function exportName(lowering: Lowering, root: Node, name: string): void {
  const { builder } = lowering;
  const bindings = lowering.names.scopeOf(root).names.get(name) ?? [];
  const value = either(bindings.map((binding) => lowering.bound(binding, [])));
  const variable = value.kind === "variable" ? value : builder.variable(name);
  if (variable !== value)
    builder.assign(
      variable,
      builder.function([0, 0], { isGetter: true }, [], () => builder.emit({ kind: "return", value })),
    );
  builder.exports.set(name, { slot: variable.slot });
}
