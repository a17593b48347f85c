import { append, memo } from "../../util/collections.js";
import { MAX_SCOPES, type Node, type SyntaxTree } from "../../tree-sitter/nodes.js";
import type { Variable } from "../jvm/file.js";
import { TYPE_DECLARATION } from "./syntax.js";

export interface Scope {
  node: Node;
  parent?: Scope;
  /** The scope of the nearest class's body, which may be this one. Methods outside any class belong to the file. */
  owner: Scope;
  variables: Map<string, Variable>;
  methods: Map<string, Node[]>;
  types: Map<string, Node>;
}

const BODY = /^(?:program|(?:class|interface|enum|annotation_type)_body)$/;
const BLOCK =
  /^(?:block|switch_block|switch_rule|constructor_body|(?:method|constructor|record)_declaration|lambda_expression|catch_clause|(?:for|enhanced_for|try_with_resources)_statement)$/;
const VARIABLE =
  /^(?:variable_declarator|formal_parameter|catch_formal_parameter|resource|enhanced_for_statement|instanceof_expression|enum_constant)$/;
/** An identifier in one of these declares a variable. */
const BINDER = /^(?:inferred_parameters|type_pattern|record_pattern_component)$/;

/** What each simple name of a file means, as far as the file itself declares it. */
export class Scopes {
  /** Those of the classes' bodies, and the file's. */
  readonly classes: Scope[] = [];
  readonly #scopes = new Map<Node, Scope>();

  constructor({ nodes }: SyntaxTree) {
    for (const node of nodes) this.#declare(node);
    for (const node of nodes) {
      const [target, value] = node.type === "assignment_expression" ? node.children : [];
      if (target && value) this.variableOf(target)?.values.push(value);
    }
  }

  /** The scope that the node opens, or else stands in. */
  of(node: Node): Scope {
    return this.#scopes.get(node) as Scope;
  }

  /** Of a name or of `this.name`. */
  variableOf(node: Node): Variable | undefined {
    if (node.type === "field_access" && node.get("object")?.type === "this")
      return this.of(node).owner.variables.get(node.get("field")?.text ?? "");
    return node.type === "identifier" ? this.find("variables", node.text, node)?.variables.get(node.text) : undefined;
  }

  /** The nearest scope that declares the name. */
  find(kind: "variables" | "methods" | "types", name: string, from: Node): Scope | undefined {
    let scope: Scope | undefined = this.of(from);
    for (let depth = 0; scope && depth < MAX_SCOPES; depth++, scope = scope.parent) {
      // A local variable hides a field only from its declaration on.
      const local = kind === "variables" && scope !== scope.owner ? scope.variables.get(name) : undefined;
      if (local ? local.declaration.range[0] <= from.range[0] : scope[kind].has(name)) return scope;
    }
    return undefined;
  }

  #declare(node: Node): void {
    const { type, parent } = node;
    const outer = parent && this.of(parent);
    const scope = memo(this.#scopes, node, () => {
      if (outer && !BODY.test(type) && !BLOCK.test(type)) return outer;
      const opened = { node, parent: outer, variables: new Map(), methods: new Map(), types: new Map() } as Scope;
      return Object.assign(opened, { owner: outer && !BODY.test(type) ? outer.owner : opened });
    });
    if (BODY.test(type)) this.classes.push(scope);

    const isBare = type === "identifier" && (node.field === "parameters" || BINDER.test(parent?.type ?? ""));
    const name = isBare ? node.text : node.children.find(({ field }) => field === "name")?.text;
    if (name === undefined || !outer) return;
    if (TYPE_DECLARATION.test(type)) outer.types.set(name, node);
    else if (type === "method_declaration") append(outer.owner.methods, name, node);
    else if ((isBare || VARIABLE.test(type)) && !scope.variables.has(name)) {
      const values = type === "enhanced_for_statement" ? [] : node.getAll("value");
      const declared = type === "variable_declarator" ? parent?.get("type") : (node.get("type") ?? node.get("right"));
      scope.variables.set(name, { declaration: node, type: declared, values });
    }
  }
}

/** The bodies of the classes around a scope, from the inside out, and then the file. */
export function classesAround(scope: Scope | undefined): Node[] {
  const bodies: Node[] = [];
  for (let owner = scope?.owner; owner; owner = owner.parent?.owner) bodies.push(owner.node);
  return bodies;
}
