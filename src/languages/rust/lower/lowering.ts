/** What the parts of one file's lowering share: the meaning of paths and of declared types. */
import { COMMON_CRATE, PLAIN_TYPE, PRELUDE, WRAPPER } from "../../../catalog/rust/runtime.js";
import type { Builder, Condition } from "../../../ir/builder.js";
import { constant, either, global, member, typed, unary, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression, Temporary, Variable } from "../../../ir/ir.js";
import { TreeLowering } from "../../../tree-sitter/lowering.js";
import { MAX_DEPTH, type Node } from "../../../tree-sitter/nodes.js";
import { memo } from "../../../util/collections.js";
import { type Binding, Names } from "../names.js";
import { specifierOfModule } from "../scan.js";
import { ancestorOf, attributesOf, lastName, segmentsOf } from "../syntax.js";

/** The member that holds the name of an enum's variant. To the analysis, `transport.value` is still the transport. */
export const TAG = "value";

/** The method of `Drop`, which no other method's name can be taken for. */
export const DROP = "<drop>";

/** An error is no value of the type that its function gives. */
export const NOTHING = unary("present", constant(null));

/** An object has one set of members, where Rust has fields and methods apart. */
export function keyOfField(name: string): string {
  return /^\d/.test(name) ? name : `#${name}`;
}

export function moduleAt(specifier: string): Expression {
  return { kind: "import", specifier, loads: true };
}

/** For `mod name;` */
export function specifierOf(module: Node): string {
  const file = attributesOf(module).flatMap(({ text }) => /^#\[path\s*=\s*"([^"]*)"/.exec(text)?.[1] ?? []);
  return specifierOfModule(lastName(module.get("name")), file[0]);
}

export abstract class Lowering extends TreeLowering {
  readonly text: string;
  readonly names = new Names();
  /** The declared type of what the function in hand returns. */
  returnType: Node | undefined;
  /** If that is an `Option`: it takes the `None` that a `?` would return. */
  earlyNone: Temporary | undefined;
  /** The variables that hold the parsed command line. */
  readonly commandLines = new Set<Expression>();
  readonly #items = new Map<Node, Variable>();

  constructor(builder: Builder, text: string) {
    super(builder);
    this.text = text;
  }

  /** The first use of each must be in the function that declares it. */
  variableOf(item: Node): Variable {
    return memo(this.#items, item, () => this.builder.variable(lastName(item.get("name"))));
  }

  /** A path in an expression, which may be a local variable. */
  value(path: readonly string[], at: Node): Expression {
    return (path.length === 1 ? this.builder.lookUp(path[0] as string) : undefined) ?? this.path(path, at);
  }

  path(path: readonly string[], at: Node, depth = 0): Expression {
    const [first = "", ...rest] = path;
    if (path.length === 0 || depth > MAX_DEPTH) return UNKNOWN;
    if (first === "Self") {
      const owner = ancestorOf(at, /^(?:impl|trait)_item$/);
      return owner
        ? this.path([...segmentsOf(owner.get("type") ?? owner.get("name")), ...rest], owner, depth + 1)
        : UNKNOWN;
    }
    if (/^(?:self|super|crate)$/.test(first)) return this.#fromModule(path, at, depth);
    const bindings = this.names.lookUp(path, at);
    if (bindings.length > 0) return either(bindings.map((binding) => this.bound(binding, rest, depth)));

    const isCrate = (rest.length > 0 || at.type === "use_declaration") && /^[a-z_]/.test(first);
    const mayBeGlob = !COMMON_CRATE.test(first) && !PRELUDE.test(first) && this.names.globsAround(at).length > 0;
    const roots = [...(isCrate ? [moduleAt(first)] : []), ...(mayBeGlob ? [member(moduleAt("self"), first)] : [])];
    // The module passes on only what the globs of its top level bring.
    const libraries = mayBeGlob ? this.names.globsInBlocks(at).filter(([crate = ""]) => COMMON_CRATE.test(crate)) : [];
    roots.push(...libraries.map((glob) => this.path([...glob, first], at, depth + 1)));
    return rest.reduce(member, roots.length > 0 ? either(roots) : global(first));
  }

  bound({ item, path }: Binding, rest: readonly string[], depth = 0): Expression {
    if (path) return this.path([...path, ...rest], item, depth + 1);
    if (item.type === "type_item") return rest.reduce(member, this.type(item.get("type"), depth + 1) ?? UNKNOWN);
    const hasFile = item.type === "mod_item" && !item.get("body");
    return rest.reduce(member, hasFile ? moduleAt(specifierOf(item)) : this.variableOf(item));
  }

  /** The struct, enum or trait whose objects have the type. None for plain data and collections. */
  type(node: Node | undefined, depth = 0): Expression | undefined {
    if (!node) return undefined;
    if (/^(?:reference|dynamic|abstract|bounded)_type$/.test(node.type))
      return this.type(node.get("type") ?? node.get("trait") ?? node.children[0], depth);
    const name = lastName(node);
    if (WRAPPER.test(name))
      return this.type(
        node.get("type_arguments")?.children.find(({ type }) => type !== "lifetime"),
        depth,
      );
    return name === "" || PLAIN_TYPE.test(name) ? undefined : this.path(segmentsOf(node), node, depth);
  }

  typed(value: Expression, type: Node | undefined): Expression {
    return typed(value, this.type(type));
  }

  /** A `?` is no way out of the function, so what it would return goes with each real one. */
  return(given: Expression): void {
    const value = this.typed(given, this.returnType);
    this.builder.emit({ kind: "return", value: this.earlyNone ? either([value, this.earlyNone]) : value });
  }

  /** Adds `None` to the values of the target, if the test can pass. */
  addNone(target: Temporary, test: Condition, at: Node): void {
    const lower = (): void => this.builder.assign(target, constant(null));
    this.builder.if(-1, test, -1, { range: [at.range[1], at.range[1]], lower });
  }

  /** In a module inside the file, `self` and `super` are scopes of this file. */
  #fromModule([first = "", ...rest]: readonly string[], at: Node, depth: number): Expression {
    const inner = first === "crate" ? undefined : ancestorOf(at, /^mod_item$/);
    if (inner && first === "self") return rest.reduce(member, this.variableOf(inner));
    if (inner) return this.#fromModule(rest[0] === "super" ? rest : ["self", ...rest], inner, depth);
    const further = Math.max(
      rest.findIndex((name) => name !== "super"),
      0,
    );
    return rest.slice(further).reduce(member, moduleAt([first, ...rest.slice(0, further)].join("::")));
  }
}
