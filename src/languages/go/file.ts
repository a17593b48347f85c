/** One parsed file, and what its names refer to. */
import { pathOfPackage } from "../../catalog/go/runtime.js";
import type { Node, SyntaxTree } from "../../tree-sitter/nodes.js";
import { memo } from "../../util/collections.js";
import { type Import, nameOfImport, type Outline, outlineOf } from "./outline.js";
import { ancestorOf, FUNCTION, namesDeclaredBy, partsOfSelector } from "./syntax.js";

const SCOPE =
  /^(?:block|source_file|func_literal|(?:function|method)_declaration|\w+_case|(?:if|for|\w+_switch)_statement)$/;

export class GoFile {
  readonly tree: SyntaxTree;
  readonly outline: Outline;
  /** The package whose names it uses with no qualifier. */
  readonly dotImport: string | undefined;
  /** Go allows no unused import, so these have other names than their paths suggest. */
  readonly misnamedImports: Import[];
  readonly #imports: Map<string, Import>;
  /** For each scope, the first node that declares each name. */
  readonly #scopes = new Map<Node, Map<string, Node>>();
  readonly #matches = new Map<RegExp, Map<Node, boolean>>();

  constructor(tree: SyntaxTree) {
    this.tree = tree;
    this.outline = outlineOf(tree.text);
    this.#imports = new Map(this.outline.imports.map((each) => [nameOfImport(each), each]));
    this.dotImport = this.#imports.get(".")?.path;
    const qualifiers = new Set<string | undefined>();
    for (const node of tree.nodes) {
      const [qualifier] = partsOfSelector(node);
      if (qualifier?.children.length === 0) qualifiers.add(qualifier.text);
      for (const name of namesDeclaredBy(node)) this.#declare(name.text, node);
    }
    this.misnamedImports = this.outline.imports.filter((each) => !each.alias && !qualifiers.has(nameOfImport(each)));
  }

  /** The declaration in this file that the name means at the node. */
  declarationOf(name: string, at: Node): Node | undefined {
    for (let scope = ancestorOf(at, SCOPE); scope; scope = ancestorOf(scope, SCOPE)) {
      const node = this.#scopes.get(scope)?.get(name);
      // A local name counts from the end of its declaration, and that of a type switch from the end of its subject.
      const last = node === scope ? node.get("value") : node;
      if (last && (!scope.parent || last.range[1] <= at.range[0])) return node;
    }
    return undefined;
  }

  /** Whether the text of the function around the node matches. Outside any, that of its declaration. */
  isInFunctionWith(pattern: RegExp, node: Node): boolean {
    const scope = ancestorOf(node, FUNCTION) ?? ancestorOf(node, /^var_spec$/) ?? node;
    const known = memo(this.#matches, pattern, () => new Map<Node, boolean>());
    return memo(known, scope, ({ text }) => pattern.test(text));
  }

  /** The path of the package that a qualifier names. */
  importAt(node: Node | undefined): string | undefined {
    const path = node?.children.length === 0 ? this.#imports.get(node.text)?.path : undefined;
    return node && path !== undefined && !this.declarationOf(node.text, node) ? path : undefined;
  }

  /** A name of another package, as the catalog spells it. Else the empty string. */
  apiOf(node: Node | undefined): string {
    const [qualifier, name] = partsOfSelector(node);
    const path = this.importAt(qualifier);
    if (path !== undefined) return `${pathOfPackage(path)}.${name?.text}`;
    const isBare = this.dotImport && node?.type === "identifier" && !this.declarationOf(node.text, node);
    return isBare ? `${pathOfPackage(this.dotImport)}.${node.text}` : "";
  }

  imports(pattern: RegExp): boolean {
    return this.outline.imports.some(({ path }) => pattern.test(pathOfPackage(path)));
  }

  #declare(name: string, node: Node): void {
    const scope = node.type === "type_switch_statement" ? node : ancestorOf(node, SCOPE);
    // The parameters of a function's type are in no scope.
    const isOfType = node.parent?.type === "parameter_list" && node.parent.parent !== scope;
    if (!scope || isOfType) return;
    const names = memo(this.#scopes, scope, () => new Map<string, Node>());
    if (!names.has(name)) names.set(name, node);
  }
}
