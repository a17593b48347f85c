/** What the first name of a path means: an item of the file's, or what a `use` brings. Local variables are not here. */
import { STREAM } from "../../catalog/rust/runtime.js";
import { MAX_DEPTH, MAX_SCOPES, type Node } from "../../tree-sitter/nodes.js";
import { append, memo } from "../../util/collections.js";
import { lastName, partsOf, segmentsOf } from "./syntax.js";

/** The `item` that defines a name, or the `use` that gives it to a `path`. */
export interface Binding {
  item: Node;
  path?: string[];
}

export interface Scope {
  names: Map<string, Binding[]>;
  /** The paths before each `*`. */
  globs: string[][];
}

const NAMED_ITEM = /^(?:function|struct|enum|union|trait|const|static|mod|type)_item$/;

export class Names {
  readonly #scopes = new Map<Node, Scope>();

  /** For a file, a block, or the body of a module. */
  scopeOf(body: Node): Scope {
    return memo(this.#scopes, body, () => {
      const scope: Scope = { names: new Map(), globs: [] };
      for (const item of partsOf(body)) {
        if (NAMED_ITEM.test(item.type)) append(scope.names, lastName(item.get("name")), { item });
        else if (item.type === "use_declaration") addUses(scope, item, item.get("argument"), []);
      }
      return scope;
    });
  }

  /** Several if `cfg` chooses, or if a module and a function share the name. A function starts no longer path. */
  lookUp([name = "", next]: readonly string[], at: Node): Binding[] {
    const fits = ({ item, path }: Binding): boolean =>
      (item !== at || path?.[0] !== name) && item.type !== (next === undefined ? "mod_item" : "function_item");
    for (const { names } of this.#scopesAround(at)) {
      const found = names.get(name)?.filter(fits) ?? [];
      if (found.length > 0) return found;
    }
    return [];
  }

  globsAround(at: Node): string[][] {
    return this.#scopesAround(at).flatMap(({ globs }) => globs);
  }

  globsInBlocks(at: Node): string[][] {
    return this.#scopesAround(at)
      .slice(0, -1)
      .flatMap(({ globs }) => globs);
  }

  /** The path with what `use` says of its first name put in. */
  expand(path: readonly string[], at: Node, depth = 0): string[] {
    const [binding] = depth < MAX_DEPTH ? this.lookUp(path, at) : [];
    if (!binding) return [...path];
    return binding.path ? this.expand([...binding.path, ...path.slice(1)], binding.item, depth + 1) : ["self", ...path];
  }

  /** The paths from a crate that the node may stand for, spelt with dots. A glob makes several. */
  apisOf(node: Node | undefined, path = segmentsOf(node)): string[] {
    if (!node || path.length === 0) return [];
    const globs = this.lookUp(path, node).length > 0 ? [] : this.globsAround(node);
    return [[], ...globs].map((prefix) => this.expand([...prefix, ...path], node).join("."));
  }

  /** `stdin`, `stdout` or `stderr`, if the node names the function that gives it. */
  streamOf(node: Node, path?: string[]): string | undefined {
    return this.apisOf(node, path)
      .map((api) => STREAM.exec(api)?.[1])
      .find(Boolean);
  }

  matches(node: Node | undefined, api: RegExp): boolean {
    return this.apisOf(node).some((each) => api.test(each));
  }

  #scopesAround(node: Node): Scope[] {
    const scopes: Scope[] = [];
    for (let outer = node.parent; outer && scopes.length < MAX_SCOPES; outer = outer.parent)
      if (/^(?:source_file|block)$/.test(outer.type) || (outer.field === "body" && outer.parent?.type === "mod_item"))
        scopes.push(this.scopeOf(outer));
    return scopes;
  }
}

function addUses(scope: Scope, item: Node, clause: Node | undefined, prefix: readonly string[]): void {
  if (!clause) return;
  const pathOf = (node: Node | undefined): string[] =>
    node?.type === "self" && prefix.length > 0 ? [...prefix] : [...prefix, ...segmentsOf(node)];
  if (clause.type === "use_list") for (const each of clause.children) addUses(scope, item, each, prefix);
  else if (clause.type === "scoped_use_list") addUses(scope, item, clause.get("list"), pathOf(clause.get("path")));
  else if (clause.type === "use_wildcard") scope.globs.push(pathOf(clause.children[0]));
  else {
    const path = pathOf(clause.type === "use_as_clause" ? clause.get("path") : clause);
    append(scope.names, clause.get("alias")?.text ?? path.at(-1) ?? "", { item, path });
  }
}
