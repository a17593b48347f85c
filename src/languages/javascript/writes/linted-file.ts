import type { TSESLint } from "@typescript-eslint/utils";
import type { Truth } from "../../../analysis/assumptions.js";
import { hasNoAutofix } from "../../../catalog/javascript/leaks.js";
import { append } from "../../../util/collections.js";
import { Fields } from "../syntax/fields.js";
import { holdersOf } from "../syntax/loaders.js";
import { type Call, isCall, type Node, stringOf } from "../syntax/nodes.js";
import { packageOf } from "../syntax/origins.js";
import { Values } from "../syntax/values.js";

/** An expression that comes from an import or a global. */
export interface Traced<Type extends Node = Node> {
  node: Type;
  api: string;
}

/** What the test that ends at the offset gives while serving. */
export type Oracle = (offset: number) => Truth;

const TRACEABLE: ReadonlySet<string> = new Set([
  "CallExpression",
  "Identifier",
  "ImportExpression",
  "MemberExpression",
  "NewExpression",
  "TaggedTemplateExpression",
]);

const TYPES: ReadonlySet<string> = new Set(["TSInterfaceDeclaration", "TSTypeAliasDeclaration", "TSTypeAnnotation"]);

/** The file that ESLint holds, with its uses of outside APIs. It is made once and shared by all rules. */
export class LintedFile {
  static readonly #known = new WeakMap<object, LintedFile>();
  readonly values: Values;
  readonly text: string;
  readonly path: string;
  readonly sourceCode: Readonly<TSESLint.SourceCode>;
  readonly #traced: Traced[] = [];
  readonly #words = new Map<string, Node[]>();
  readonly #byApi = new Map<string, Traced[]>();

  private constructor(sourceCode: Readonly<TSESLint.SourceCode>, path: string, truthAt: Oracle) {
    this.sourceCode = sourceCode;
    this.text = sourceCode.text;
    this.path = path;
    this.values = new Values(sourceCode.scopeManager as TSESLint.Scope.ScopeManager);
    this.values.truthOf = (test) => truthAt(test.range[1]);
    this.#trace();
  }

  static of(sourceCode: Readonly<TSESLint.SourceCode>, path: string, truthAt: Oracle): LintedFile {
    // Some hosts reuse one SourceCode object for every file, but each file has a tree of its own.
    let file = LintedFile.#known.get(sourceCode.ast);
    if (!file) LintedFile.#known.set(sourceCode.ast, (file = new LintedFile(sourceCode, path, truthAt)));
    return file;
  }

  /** The expressions whose value is a matching API, in the order of the text. */
  uses(api: string | RegExp): Traced[] {
    return typeof api === "string"
      ? [...(this.#byApi.get(api) ?? [])]
      : this.#traced.filter((use) => api.test(use.api));
  }

  /** The calls and `new` expressions whose callee is a matching API. */
  calls(matches: (api: string) => boolean): Traced<Call>[] {
    return this.#traced.flatMap(({ node }) => {
      const api = isCall(node) ? this.values.apiOf(node.callee) : undefined;
      return api !== undefined && matches(api) ? [{ node: node as Call, api }] : [];
    });
  }

  /** The string literals with this value, types aside. */
  literals(word: string): Node[] {
    return (this.#words.get(word) ?? []).toSorted((a, b) => a.range[0] - b.range[0]);
  }

  textOf({ range }: { range: readonly [number, number] }): string {
    return this.text.slice(...range);
  }

  /** How to spell a global at this place, where a local may have taken its name. */
  global(name: string, at: Node): string {
    const variable = this.values.variableAt(at, name);
    if (!variable) return name;
    const [read] = variable.references;
    return read && this.values.apiOf(read.identifier) === name ? name : `globalThis.${name}`;
  }

  #trace(): void {
    const fields = new Fields();
    const expressions: Node[] = [];
    const pending: Node[] = [this.sourceCode.ast];
    const visitLater = (node: Node | null | undefined): void => {
      if (node && !TYPES.has(node.type)) pending.push(node);
    };
    for (let node = pending.pop(); node; node = pending.pop()) {
      fields.note(node);
      if (node.type === "Literal" && typeof node.value === "string" && node.parent.type !== "TSLiteralType")
        append(this.#words, node.value, node);
      if (TRACEABLE.has(node.type) && (node.type !== "Identifier" || this.values.isRead(node))) expressions.push(node);
      for (const key of this.sourceCode.visitorKeys[node.type] ?? []) {
        // A shorthand property has one identifier as both key and value in some parsers.
        if (key === "key" && node.type === "Property" && node.shorthand) continue;
        const child = (node as unknown as Record<string, Node | (Node | null)[] | null | undefined>)[key];
        if (Array.isArray(child)) child.forEach(visitLater);
        else visitLater(child);
      }
    }
    this.values.fieldValueOf = (member) => fields.madeValueOf(member);
    for (const node of expressions) {
      const module = node.type === "ImportExpression" ? stringOf(node.source) : undefined;
      // The variable may hold a stand-in too, which an edit could break.
      if (module === undefined || !hasNoAutofix(packageOf(module))) continue;
      for (const holder of holdersOf(this.values, node)) this.values.lateModules.set(holder, module);
    }
    for (const node of expressions) {
      const api = this.values.apiOf(node);
      if (api !== undefined) this.#traced.push({ node, api });
    }
    this.#traced.sort((a, b) => a.node.range[0] - b.node.range[0]);
    for (const use of this.#traced) append(this.#byApi, use.api, use);
  }
}
