import path from "node:path";
import type { Circumstance } from "../../catalog/behaviour.js";
import { CATALOGUED_CRATE, MANIFEST, SPEAKS_MCP } from "../../catalog/rust/runtime.js";
import { withoutRustComments } from "../../tree-sitter/comments.js";
import { memo } from "../../util/collections.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { Package, packageFolderOf } from "./cargo.js";
import { modulesIn, speaksMcp } from "./scan.js";

/** Finds the file of a module's path, in the crate or in another of the project's. */
export class RustResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly #tree: Tree;
  readonly #libraries: Map<string, string>;
  readonly #roots: Set<string>;
  /** The file that declares each module, and the modules that each file declares. */
  readonly #parents = new Map<string, string>();
  readonly #children = new Map<string, Map<string, string>>();
  readonly #speaksMcp = new Map<string, boolean>();
  readonly #folders = new Map<string, string>();

  constructor(tree: Tree) {
    const { disk, files } = (this.#tree = tree);
    const packages = files.flatMap((file) =>
      path.basename(file) === MANIFEST ? new Package(disk, path.dirname(file)) : [],
    );
    this.declaredPrograms = packages.flatMap(({ programs }) => [...programs.values()]);
    const libraries = packages.map(({ library }) => library).filter(([, file]) => disk.isFile(file));
    this.#libraries = new Map(libraries.filter(([name]) => name !== CATALOGUED_CRATE));
    // A program that declares its library's modules again has its own copy of them.
    this.#roots = new Set([...this.declaredPrograms, ...libraries.map(([, file]) => file)]);
    for (const root of this.#roots) this.#childrenOf(root);
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier.startsWith("./")) return this.#childrenOf(from).get(specifier);
    const [first = "", ...rest] = specifier.split("::");
    const step = (file: string | undefined, name: string): string | undefined =>
      file && (name === "super" ? this.#parents.get(file) : this.#childrenOf(file).get(`self::${name}`));
    const start = first === "self" ? from : first === "crate" ? this.#rootOf(from) : step(from, first);
    return rest.reduce(step, start ?? this.#libraries.get(first));
  }

  packageOf(file: string): string {
    return memo(this.#folders, file, () => packageFolderOf(this.#tree.disk, file));
  }

  isBuiltin(specifier: string): boolean {
    return /^(?:std|core|alloc)\b/.test(specifier);
  }

  matching(): string[] {
    return [];
  }

  holds(circumstance: Circumstance, file: string): boolean {
    return circumstance === SPEAKS_MCP && memo(this.#speaksMcp, file, () => speaksMcp(this.#tree.textOf(file) ?? ""));
  }

  hoistsImports(): boolean {
    return false;
  }

  #rootOf(file: string): string {
    const parent = this.#parents.get(file);
    return parent === undefined ? file : this.#rootOf(parent);
  }

  #childrenOf(file: string): Map<string, string> {
    const known = this.#children.get(file);
    if (known) return known;
    const children = new Map<string, string>();
    this.#children.set(file, children);
    for (const specifier of modulesIn(withoutRustComments(this.#tree.textOf(file) ?? ""))) {
      const child = this.#placesOf(specifier, file).find((each) => this.#tree.disk.isFile(each));
      if (child === undefined) continue;
      children.set(specifier, child);
      if (this.#children.has(child) || this.#roots.has(child)) continue;
      this.#parents.set(child, file);
      this.#childrenOf(child);
    }
    return children;
  }

  #placesOf(specifier: string, parent: string): string[] {
    const beside = path.dirname(parent);
    if (specifier.startsWith("./")) return [path.join(beside, specifier)];
    const ownsFolder = !this.#parents.has(parent) || path.basename(parent) === "mod.rs";
    const base = path.join(ownsFolder ? beside : parent.slice(0, -".rs".length), specifier.slice("self::".length));
    return [`${base}.rs`, path.join(base, "mod.rs")];
  }
}
