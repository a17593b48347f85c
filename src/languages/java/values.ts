import { RUNTIME_BASE } from "../../catalog/java.js";
import { INSTANCE, type Reference, SELF } from "../../reach/summary.js";
import { extend } from "../javascript/units.js";
import { withoutJavaComments } from "../tree-sitter/comments.js";
import { MAX_DEPTH, type Node, type SyntaxTree, unwrap } from "../tree-sitter/nodes.js";
import { Units } from "../tree-sitter/units.js";
import { Scopes } from "./scopes.js";
import { Imports, OR, qualified } from "./specifiers.js";
import { basesOf, hasModifier, nameOf } from "./syntax.js";

const TYPE_NAME = /^\p{Lu}(?:$|.*\p{Ll})/u;

/** What the expressions of one file stand for. A class's unit is that of its body. */
export class Values {
  readonly tree: SyntaxTree;
  readonly scopes: Scopes;
  readonly imports: Imports;
  readonly units: Units;

  constructor(tree: SyntaxTree) {
    this.tree = tree;
    this.scopes = new Scopes(tree);
    this.imports = new Imports(withoutJavaComments(tree.text));
    this.units = new Units(tree.text, ({ type }) => (/_body$|^program$/.test(type) ? "class" : "function"));
  }

  /** The class that a type, or an expression that spells one, names. */
  classOf(node: Node | undefined): Reference | undefined {
    if (node?.type === "generic_type") return this.classOf(node.children[0]);
    const dotted = node && dottedName(node);
    if (!node || dotted === undefined) return undefined;
    const [first = "", ...rest] = dotted.split(".");
    if (/^(?:identifier|field_access)$/.test(node.type)) {
      const isType =
        TYPE_NAME.test(rest.at(-1) ?? first) || (rest.length === 0 && this.imports.named(first)?.path.length === 0);
      if (!isType || this.scopes.find("variables", first, node)) return undefined;
    }
    const body = this.scopes.find("types", first, node)?.types.get(first)?.get("body");
    if (body) return extend(this.units.at(body), ...rest);
    return /^\p{Lu}/u.test(first) ? extend(this.imports.type(first), ...rest) : qualified(dotted);
  }

  /** The class or object whose members an expression has. A declared type may stand for any of its subclasses. */
  receiverOf(expression: Node): Reference | undefined {
    const node = unwrap(expression);
    const { owner } = this.scopes.of(node);
    if (node.type === "this") return extend(this.units.at(owner.node), SELF);
    if (node.type === "super") return extend(this.classOf(basesOf(owner.node.parent ?? node)[0]), INSTANCE);
    if (node.type === "object_creation_expression" || node.type === "cast_expression")
      return extend(this.classOf(node.get("type")), SELF);
    const variable = this.scopes.variableOf(node);
    if (!variable) return this.classOf(node);
    const type = variable.type?.text === "var" ? variable.values[0]?.get("type") : variable.type;
    return type && nameOf(type).length > 1 ? extend(this.classOf(type), SELF) : undefined;
  }

  /** The methods that a call may mean; none if its receiver is unknown. */
  calleesOf(call: Node): Reference[] {
    const name = nameOf(call);
    const object = call.get("object");
    if (object) return [extend(this.receiverOf(object), name) ?? []].flat();
    const holder = this.scopes.find("methods", name, call);
    const imported = this.imports.named(name);
    if (!holder && imported) return [imported];
    const isStatic = holder?.methods.get(name)?.every((method) => hasModifier(method, "static"));
    const own = this.units.at((holder ?? this.scopes.of(call).owner).node);
    return [
      { ...own, path: isStatic ? [name] : [SELF, name] },
      ...(holder ? [] : this.imports.staticWildcards.map(({ module, path }) => ({ module, path: [...path, name] }))),
    ];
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

  /** Whether a base type comes from a library, which may then call the overrides. */
  isForeign(base: Node): boolean {
    const target = this.classOf(base);
    if (!target || "unit" in target) return false;
    const organisation = this.imports.package.split(".").slice(0, 2).join(".");
    const isOwn = (name: string): boolean => (organisation ? name.startsWith(`${organisation}.`) : !name.includes("."));
    return RUNTIME_BASE.test(nameOf(base)) || !target.module.split(OR).every(isOwn);
  }
}

function dottedName(node: Node, depth = 0): string | undefined {
  if (/^(?:type_)?identifier$/.test(node.type)) return node.text;
  const [left, right] = /^(?:field_access|scoped_type_identifier)$/.test(node.type) ? node.children : [];
  const prefix = left && depth < MAX_DEPTH ? dottedName(left, depth + 1) : undefined;
  return prefix && right && `${prefix}.${right.text}`;
}
