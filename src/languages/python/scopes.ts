import { append, memo } from "../../util/collections.js";
import { MAX_SCOPES, type Node, type SyntaxTree } from "../../tree-sitter/nodes.js";
import { specifierOf } from "./specifiers.js";

/** One place that gives a name its value. */
export type Definition = { node: Node } & (
  | { kind: "import"; module: string; path: string[] }
  | { kind: "declaration" }
  | { kind: "value"; value: Node }
  /** The first parameter of a method. */
  | { kind: "self"; owner: Node }
  | { kind: "unknown"; annotation?: Node }
);

export interface Scope {
  node: Node;
  parent?: Scope;
  names: Map<string, Definition[]>;
  /** Names that `global` or `nonlocal` hands to an outer scope. */
  outer: Map<string, Scope>;
}

const PATTERN = /^(?:pattern_list|tuple_pattern|list_pattern|as_pattern_target|tuple|\w+_splat_pattern)$/;
const SCOPE = /^(?:function_definition|class_definition|lambda)$/;

/** Which definitions each name of a file can mean. A class's scope also holds `self.name`, as `.name`. */
export class Scopes {
  readonly top: Scope;
  /** By the index of each node. */
  readonly #scopes: Scope[] = [];
  readonly #inner = new Map<Node, Scope>();

  constructor({ root, nodes }: SyntaxTree) {
    this.top = { node: root, names: new Map(), outer: new Map() };
    for (const node of nodes) {
      const { parent, field } = node;
      const isInside = parent && field === "body" && SCOPE.test(parent.type);
      const scope = isInside ? this.inside(parent) : parent ? this.of(parent) : this.top;
      this.#scopes.push(scope);
      this.#declare(node, scope);
    }
  }

  of(node: Node): Scope {
    return this.#scopes[node.index] as Scope;
  }

  inside(node: Node): Scope {
    return memo(this.#inner, node, () => ({ node, parent: this.of(node), names: new Map(), outer: new Map() }));
  }

  /** The scope that has the name, as seen from a node. A function does not see the names of its class. */
  holderOf(name: string, from: Node): Scope | undefined {
    const first = this.of(from);
    for (let scope: Scope | undefined = first, depth = 0; scope && depth < MAX_SCOPES; scope = scope.parent, depth++)
      if (scope.names.has(name) && (scope === first || scope.node.type !== "class_definition")) return scope;
    return undefined;
  }

  /** Of a name or of `self.name`. */
  definitionsOf(node: Node): Definition[] | undefined {
    if (node.type !== "identifier") return this.#classOfField(node)?.names.get(`.${node.get("attribute")?.text}`);
    const holder = this.holderOf(node.text, node);
    const definitions = holder?.names.get(node.text);
    // Until a module binds `print` anew, its top level means the builtin: `original = print`.
    const [first] = definitions ?? [];
    const isEarly = holder === this.top && this.of(node) === holder && node.field !== "left" && node.field !== "name";
    return isEarly && node.text === "print" && first && node.range[1] < first.node.range[1] ? undefined : definitions;
  }

  #classOfField(node: Node, from = node): Scope | undefined {
    const object = node.type === "attribute" ? node.get("object") : undefined;
    const name = object?.type === "identifier" ? object.text : "";
    const definition = this.holderOf(name, from)?.names.get(name)?.[0];
    return definition?.kind === "self" ? this.inside(definition.owner) : undefined;
  }

  #declare(node: Node, scope: Scope): void {
    switch (node.type) {
      case "import_statement":
      case "import_from_statement":
        for (const [name, module, path] of importedBy(node))
          define(scope, name, { kind: "import", node, module, path });
        break;
      case "function_definition":
      case "class_definition":
      case "lambda":
        this.#bind(node.get("name"), scope, { kind: "declaration", node });
        node.get("parameters")?.children.forEach((parameter, index) => this.#parameter(node, parameter, index));
        break;
      case "assignment":
      case "named_expression": {
        const value = node.get("right") ?? node.get("value");
        if (value) this.#bind(node.get("left") ?? node.get("name"), scope, { kind: "value", node, value });
        break;
      }
      case "augmented_assignment":
      case "for_statement":
      case "for_in_clause":
      case "as_pattern":
        this.#bind(node.get("left") ?? node.get("alias"), scope, { kind: "unknown", node });
        break;
      case "global_statement":
      case "nonlocal_statement":
        for (const { text } of node.children)
          scope.outer.set(text, node.type === "global_statement" ? this.top : (scope.parent ?? this.top));
    }
  }

  #parameter(definition: Node, node: Node, index: number): void {
    const owner = this.of(definition).node;
    const name = node.get("name") ?? node.children[0] ?? node;
    const isSelf = index === 0 && owner.type === "class_definition" && /^(?:self|cls)$/.test(name.text);
    this.#bind(
      name,
      this.inside(definition),
      isSelf ? { kind: "self", node, owner } : { kind: "unknown", node, annotation: node.get("type")?.children[0] },
    );
  }

  #bind(target: Node | undefined, scope: Scope, definition: Definition): void {
    if (!target) return;
    const owner = target.type === "attribute" && this.#classOfField(target, definition.node);
    if (owner) define(owner, `.${target.get("attribute")?.text}`, definition);
    else if (target.type === "identifier") define(scope, target.text, definition);
    else if (PATTERN.test(target.type))
      for (const part of target.children) this.#bind(part, scope, { kind: "unknown", node: definition.node });
  }
}

function define(scope: Scope, name: string, definition: Definition): void {
  append((scope.outer.get(name) ?? scope).names, name, definition);
}

/** The names that an import statement binds. */
function importedBy(statement: Node): [name: string, module: string, path: string[]][] {
  const from = statement.get("module_name");
  return statement.getAll("name").map((item) => {
    const name = (item.get("name") ?? item).text;
    const alias = item.get("alias")?.text;
    if (from) return [alias ?? name, specifierOf(from.text), [name]];
    const first = name.split(".")[0] as string;
    return alias ? [alias, specifierOf(name), []] : [first, first, []];
  });
}
