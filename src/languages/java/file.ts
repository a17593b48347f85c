import { withoutJavaComments } from "../../tree-sitter/comments.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { Imports } from "./imports.js";
import { Scopes } from "./scopes.js";
import { dottedName } from "./syntax.js";

/** A parsed file, and what its names mean. */
export class JavaFile {
  readonly tree: SyntaxTree;
  readonly scopes: Scopes;
  readonly imports: Imports;

  constructor(tree: SyntaxTree) {
    this.tree = tree;
    this.scopes = new Scopes(tree);
    this.imports = new Imports(withoutJavaComments(tree.text));
  }

  /** The qualified name of a static field, such as `System.out`, however it is imported. `java.lang.` is left out. */
  staticFieldOf(node: Node): string | undefined {
    const dotted = /^(?:identifier|field_access)$/.test(node.type) ? dottedName(node) : undefined;
    const first = dotted?.split(".")[0];
    if (first === undefined || this.scopes.find("variables", first, node) || this.scopes.find("types", first, node))
      return undefined;
    const named = this.imports.named(first);
    const isFromSystem =
      dotted === first && this.imports.staticWildcards.some(({ module }) => module === "java.lang.System");
    const prefix = named ? [named.module, ...named.path].join(".") : isFromSystem ? `System.${first}` : first;
    return (prefix + dotted?.slice(first.length)).replace(/^java\.lang\./, "");
  }
}
