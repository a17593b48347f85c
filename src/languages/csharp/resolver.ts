import { ALL_TOOLS, IMPLEMENTATIONS, OWN_TOOLS } from "../../catalog/csharp/runtime.js";
import { withoutCSharpComments } from "../../tree-sitter/comments.js";
import { append, closure, memo } from "../../util/collections.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { roleByPath } from "../../workspace/roles.js";
import { labelOf } from "../../workspace/root.js";
import { csharp } from "./index.js";
import { type Declared, type Outline, outlineOf } from "./outline.js";
import { Projects } from "./projects.js";
import { prefixesOf } from "./scan.js";
import { ARITY, EXTENSION, NEXT_PART } from "./specifiers.js";

type Found = Declared & { file: string };

/** Finds a type as the compiler does: in the namespaces around the file, then in its `using`s, in the projects that it sees. */
export class CSharpResolver implements Resolver {
  readonly declaredPrograms: string[] = [];
  readonly #projects: Projects;
  readonly #outlines = new Map<string, Outline>();
  readonly #types = new Map<string, Found[]>();
  readonly #heirs = new Map<string, Found[]>();
  readonly #extensions = new Map<string, string[]>();
  readonly #globalUsings = new Map<string, string[]>();
  readonly #scopes = new Map<string, Map<string, number>>();
  readonly #matches = new Map<string, string[]>();

  constructor(tree: Tree) {
    this.#projects = new Projects(tree);
    for (const file of tree.files.filter((each) => csharp.claims(each)).sort()) {
      const outline = outlineOf(withoutCSharpComments(tree.textOf(file) ?? ""));
      const isTest = roleByPath(labelOf(tree.root, file), csharp) === "test";
      this.#outlines.set(file, outline);
      if (outline.isProgram && !isTest) this.declaredPrograms.push(file);
      for (const name of outline.globalUsings) append(this.#globalUsings, this.packageOf(file), name);
      for (const name of outline.extensions) append(this.#extensions, EXTENSION + name, file);
      for (const type of outline.types) {
        append(this.#types, type.name, { ...type, file });
        for (const base of type.bases) append(this.#heirs, base, { ...type, file });
      }
    }
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier.startsWith(EXTENSION)) return this.matching(specifier, from)[0];
    if (!specifier.startsWith(NEXT_PART)) return this.#filesOf(specifier, from)[0];
    const parts = this.#filesOf(specifier.slice(NEXT_PART.length), from);
    return parts.includes(from) ? parts[parts.indexOf(from) + 1] : undefined;
  }

  matching(pattern: string, from: string): string[] {
    if (pattern.startsWith(EXTENSION) && !this.#extensions.has(pattern)) return [];
    return memo(this.#matches, `${pattern} ${from}`, () => this.#match(pattern, from));
  }

  packageOf(file: string): string {
    return this.#projects.of(file);
  }

  isBuiltin(): boolean {
    return false;
  }

  holds(): boolean {
    return false;
  }

  hoistsImports(): boolean {
    return false;
  }

  #match(pattern: string, from: string): string[] {
    const sharesProgram = (file: string): boolean =>
      file !== from && (this.#sees(from, file) || this.#sees(file, from));
    if (pattern === OWN_TOOLS || pattern === ALL_TOOLS) {
      const files = [...this.#outlines].flatMap(([file, { hasTools }]) =>
        hasTools && sharesProgram(file) ? file : [],
      );
      return files.filter((file) => pattern === ALL_TOOLS || this.packageOf(file) === this.packageOf(from));
    }
    if (pattern === IMPLEMENTATIONS) {
      const heirsOf = (name: string): Found[] => this.#heirs.get(name) ?? [];
      const heirs = closure(this.#outlines.get(from)?.scanned.flatMap(heirsOf) ?? [], ({ name }) => heirsOf(name));
      return [...new Set(Array.from(heirs, ({ file }) => file))].filter(sharesProgram);
    }
    const isInScope = (file: string): boolean =>
      !!this.#outlines.get(file)?.types.some(({ container }) => this.#scopeOf(from).has(container));
    return (this.#extensions.get(pattern) ?? []).filter((file) => this.#sees(from, file) && isInScope(file));
  }

  /** The files of the nearest type with this name. A partial type has several, and the first stands for it. */
  #filesOf(specifier: string, from: string): string[] {
    const [dotted = "", arity = 0] = specifier.split(ARITY);
    const candidates = this.#types.get(dotted.slice(dotted.lastIndexOf(".") + 1));
    if (!candidates) return [];
    const ranked = candidates.flatMap(({ name, container, file, arity: own }) => {
      const fullName = `.${container}${container && "."}${name}`;
      const isNamed = fullName.endsWith(`.${dotted}`) && this.#sees(from, file);
      const distance = isNamed ? this.#scopeOf(from).get(fullName.slice(1, -dotted.length - 1)) : undefined;
      const isAway = this.packageOf(file) !== this.packageOf(from);
      return distance === undefined ? [] : { file, rank: [own !== Number(arity), distance, isAway].map(Number) };
    });
    const compare = (a: number[], b: number[]): number => a.map((each, at) => each - (b[at] ?? 0)).find(Boolean) ?? 0;
    const [best] = ranked.toSorted((a, b) => compare(a.rank, b.rank));
    return [...new Set(ranked.flatMap(({ file, rank }) => (best && compare(rank, best.rank) === 0 ? file : [])))];
  }

  /** The namespaces and types whose members the file can name, each with its distance. */
  #scopeOf(file: string): Map<string, number> {
    return memo(this.#scopes, file, () => {
      const { types = [], usings = [] } = this.#outlines.get(file) ?? {};
      const project = this.packageOf(file);
      const around = types
        .flatMap(({ container, name }) => prefixesOf(container ? `${container}.${name}` : name))
        .sort((a, b) => b.length - a.length);
      const imported = [...usings, ...(this.#globalUsings.get(project) ?? []), ...this.#projects.usingsOf(project)];
      return new Map([...new Set([...around, "", ...imported])].map((name, distance) => [name, distance]));
    });
  }

  #sees(file: string, other: string): boolean {
    return this.#projects.sees(this.packageOf(file), this.packageOf(other));
  }
}
