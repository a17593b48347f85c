import { CLICK_SYNONYMS } from "../../catalog/python/command-lines.js";
import { memo } from "../../util/collections.js";
import { MAX_DEPTH, type Node, type SyntaxTree, unwrap } from "../../tree-sitter/nodes.js";
import { type Definition, Scopes } from "./scopes.js";
import { calleeOf } from "./syntax.js";

const MODULE_SYNONYMS: ReadonlyMap<string, string> = new Map(CLICK_SYNONYMS);

/** What the expressions of one file stand for, as far as that file shows. An edit can rest on no more. */
export class Values {
  readonly tree: SyntaxTree;
  readonly scopes: Scopes;
  readonly #apis = new Map<Node, string | undefined>();
  readonly #followed = new Map<Definition[], Definition | undefined>();

  constructor(tree: SyntaxTree) {
    this.tree = tree;
    this.scopes = new Scopes(tree);
  }

  definitionOf(node: Node): Definition | undefined {
    return this.followed(this.scopes.definitionsOf(node));
  }

  /** The one definition that a name is taken to mean. `None` is a placeholder, and what follows an import a fallback. */
  followed(definitions: Definition[] | undefined): Definition | undefined {
    return (
      definitions &&
      memo(this.#followed, definitions, () => {
        const real = definitions.filter((item) => item.kind !== "value" || item.value.type !== "none");
        if (real.length === 1) return real[0];
        return real.find(({ kind }) => kind === "import") ?? real.findLast(({ kind }) => kind === "declaration");
      })
    );
  }

  /** The expression behind any aliases. */
  settled(expression: Node, depth = 0): Node {
    const node = unwrap(expression);
    const definition = depth < MAX_DEPTH ? this.definitionOf(node) : undefined;
    return definition?.kind === "value" ? this.settled(definition.value, depth + 1) : node;
  }

  /** Its dotted path from an import or from `builtins`, with `()` for each call: `rich.console.Console().print`. */
  apiOf(expression: Node | undefined, depth = 0): string | undefined {
    if (!expression || depth > MAX_DEPTH) return undefined;
    // Each finder asks about every callee.
    return depth > 0 ? this.#trace(expression, depth) : memo(this.#apis, expression, () => this.#trace(expression, 0));
  }

  #trace(expression: Node, depth: number): string | undefined {
    const node = unwrap(expression);
    const then = (inner: Node | undefined, suffix: string): string | undefined => {
      const api = this.apiOf(inner, depth + 1);
      return api && api + suffix;
    };
    const definitions = this.scopes.definitionsOf(node);
    const definition = this.followed(definitions);
    switch (definition?.kind) {
      case "import":
        return [
          MODULE_SYNONYMS.get(definition.module) ?? definition.module.replaceAll("/", "."),
          ...definition.path,
        ].join(".");
      case "value":
        return then(definition.value, "");
      case "unknown":
        return then(definition.annotation, "()");
    }
    if (definitions) return undefined;
    if (node.type === "identifier") return `builtins.${node.text}`;
    if (node.type === "attribute") return then(node.get("object"), `.${node.get("attribute")?.text}`);
    return node.type === "call" ? then(calleeOf(node), "()") : undefined;
  }
}
