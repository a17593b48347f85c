/** Finds the names that a function or a module binds, which are its own in all of it. */
import type { Node } from "../../../tree-sitter/nodes.js";
import { append } from "../../../util/collections.js";
import { lastName } from "../syntax.js";

const GROUP =
  /^(?:(?:pattern|expression)_list|(?:tuple|list)(?:_pattern)?|as_pattern_target|parenthesized_expression|\w+_splat(?:_pattern)?)$/;

export interface Bindings {
  /** By the function, lambda, class or module that binds them. */
  names: Map<Node, string[]>;
  /** The `global` and `nonlocal` statements of each. */
  outer: Map<Node, Node[]>;
  generators: Set<Node>;
}

export function bindingsIn(nodes: readonly Node[]): Bindings {
  const bindings: Bindings = { names: new Map(), outer: new Map(), generators: new Set() };
  for (const node of nodes) {
    if (node.type === "yield") bindings.generators.add(ownerOf(node));
    else if (node.type === "global_statement" || node.type === "nonlocal_statement")
      append(bindings.outer, ownerOf(node), node);
    else for (const name of namesBoundBy(node) ?? []) append(bindings.names, ownerOf(node), name);
  }
  return bindings;
}

export function namesIn(target: Node | undefined): string[] {
  if (target?.type === "identifier") return [target.text];
  return target && GROUP.test(target.type) ? target.children.flatMap(namesIn) : [];
}

/** `a` for `import a.b`, and `c` for `import a.b as c`. */
export function importedName(item: Node): string {
  return (item.get("alias") ?? item.children[0] ?? item).text;
}

/** A fix adds `import sys`. It is lowered to nothing, so that the analysis outlives the fix. */
export function isImportOfSys({ text, parent }: Node): boolean {
  return text === "sys" && parent?.type === "import_statement";
}

/** An import under `if TYPE_CHECKING:` never runs. */
export function isForTypes({ parent }: Node): boolean {
  return parent?.field === "consequence" && lastName(parent.parent?.get("condition")) === "TYPE_CHECKING";
}

/** The name that a part of a `case` pattern captures. */
export function capturedBy({ type, parent, children }: Node): string | undefined {
  if (type === "splat_pattern") return children[0]?.text;
  if (type === "as_pattern") return parent?.type === "case_pattern" ? children.at(-1)?.text : undefined;
  const isCapture =
    type === "dotted_name" && children.length === 1 && /^(?:case|keyword|union)_pattern$/.test(parent?.type ?? "");
  return isCapture ? children[0]?.text : undefined;
}

function namesBoundBy(node: Node): string[] | undefined {
  switch (node.type) {
    case "assignment":
    case "augmented_assignment":
    case "for_statement":
      return namesIn(node.get("left"));
    case "function_definition":
    case "class_definition":
    case "named_expression":
      return namesIn(node.get("name"));
    case "as_pattern_target":
      return namesIn(node);
    case "import_statement":
    case "import_from_statement":
      return isForTypes(node)
        ? undefined
        : node
            .getAll("name")
            .filter((item) => !isImportOfSys(item))
            .map(importedName);
    case "as_pattern":
    case "dotted_name":
    case "splat_pattern":
      return [capturedBy(node) ?? []].flat();
    default:
      return undefined;
  }
}

/** The function, lambda, class or module that the node stands in. */
export function ownerOf(node: Node): Node {
  let owner = node;
  while (owner.parent) {
    owner = owner.parent;
    if (owner.type === "function_definition" || owner.type === "lambda" || owner.type === "class_definition") break;
  }
  return owner;
}
