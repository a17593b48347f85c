/** What the parts of one file's lowering share: the meaning of names, and the way into statements and expressions. */
import { LOAD, PREDECLARED_TYPE } from "../../../catalog/go/runtime.js";
import type { Builder } from "../../../ir/builder.js";
import { constant, either, global, member, positional, typed, UNKNOWN } from "../../../ir/expressions.js";
import type { Expression } from "../../../ir/ir.js";
import { TreeLowering } from "../../../tree-sitter/lowering.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import type { GoFile } from "../file.js";
import { declaredIn, declaredNearby } from "../specifiers.js";
import { bareType, partsOfSelector } from "../syntax.js";
import { lowerExpression } from "./expressions.js";
import { FIRST_RESULT } from "./results.js";
import { lowerStatement } from "./statements.js";

/** The analysis reads names in camel case, and takes a capital for a class. So `HTTPMode` is `httpMode`, and `mode` `_mode`. */
export function keyOf(name: string): string {
  const key = name.replace(/^\p{Lu}+?(?=\p{Lu}?\p{Ll}|\P{L}|$)/u, (capitals) => capitals.toLowerCase());
  return key === name ? `_${name}` : key === FIRST_RESULT ? name : key;
}

function exportOf(specifier: string, name: string): Expression {
  return member({ kind: "import", specifier, loads: true }, keyOf(name));
}

export class GoLowering extends TreeLowering {
  readonly file: GoFile;
  /** The declared results of the function in hand. */
  results: Node | undefined;

  constructor(builder: Builder, file: GoFile) {
    super(builder);
    this.file = file;
  }

  expression(node: Node | undefined): Expression {
    return node ? lowerExpression(this, node) : UNKNOWN;
  }

  protected perform(node: Node): void {
    lowerStatement(this, node);
  }

  protected isDefinition(): boolean {
    return false;
  }

  name(name: string): Expression {
    return this.builder.lookUp(name) ?? exportOf(declaredNearby(name, this.file.dotImport), name);
  }

  /** A member of a package or of a value. */
  selector(node: Node): Expression {
    const [owner, { text: name } = node] = partsOfSelector(node);
    const path = this.file.importAt(owner);
    if (path !== undefined) return exportOf(declaredIn(path, name), name);
    const isStrange = owner?.children.length === 0 && !this.builder.lookUp(owner.text);
    const packages = isStrange
      ? this.file.misnamedImports.map((each) => exportOf(declaredIn(each.path, name), name))
      : [];
    return either([member(this.expression(owner), keyOf(name)), ...packages]);
  }

  /** None for a type that has no name, or one of the language's. */
  type(node: Node | undefined): Expression | undefined {
    const type = bareType(node);
    const isNamed = /^(?:(?:type_)?identifier|qualified_type|selector_expression)$/.test(type?.type ?? "");
    return isNamed && !PREDECLARED_TYPE.test(type?.text ?? "") ? this.expression(type) : undefined;
  }

  typed(value: Expression, type: Node | undefined): Expression {
    return typed(value, this.type(type));
  }

  /** Calls one of the functions that the catalog keeps for lowering. */
  callRuntime(name: string, ...args: Expression[]): Expression {
    return this.builder.call(undefined, global(name), positional(...args));
  }

  /** The modules that match a pattern of the resolver's. */
  load(pattern: string): Expression {
    return this.callRuntime(LOAD, constant(pattern));
  }
}
