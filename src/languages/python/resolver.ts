import path from "node:path";
import picomatch from "picomatch";
import { LIBRARY, PROTECTING_IMPORT, PROTECTING_REQUIREMENT } from "../../catalog/python.js";
import type { Resolver, Tree } from "../../project/language.js";
import { foldersUp, isInside } from "../../project/root.js";
import { append, memo } from "../../reach/collections.js";
import { PYPROJECT, scriptsIn } from "./scripts.js";
import { PROTECTING_SDK, SERVER_IN } from "./specifiers.js";

const MANIFESTS = [PYPROJECT, "setup.py", "setup.cfg", "requirements.txt"];
const INIT = "__init__.py";
const PACKAGE_IMPORT = /^[ \t]*(?:from|import)[ \t]+(\.|\w+)/gm;

/** Finds modules without an environment. What depends on a source's text is not cached. */
export class PythonResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly #tree: Tree;
  readonly #files: ReadonlySet<string>;
  readonly #sources: string[];
  /** For each specifier, the folders in which it would name a module or a package. */
  readonly #holders = new Map<string, string[]>();
  /** The same for what is not listed. Any module may lie below such a name. */
  readonly #unlistedHolders = new Map<string, string[]>();
  /** The folders that an install puts on the path. */
  readonly #installed: ReadonlySet<string>;
  readonly #roots = new Map<string, string[]>();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#files = new Set(tree.files);
    this.#sources = tree.files.filter((file) => file.endsWith(".py"));
    const manifests = tree.files.filter((file) => path.basename(file) === PYPROJECT);
    this.declaredPrograms = manifests.filter((file) => scriptsIn(tree.disk.text(file) ?? "").length > 0);
    this.#installed = new Set(manifests.flatMap((file) => withSrc(path.dirname(file))));

    const modules = this.#sources.flatMap((file) => [file.slice(0, -3), ...this.#foldersUp(path.dirname(file))]);
    this.#index(this.#holders, modules);
    this.#index(
      this.#unlistedHolders,
      [...tree.unlisted.entries]
        .map((entry) => entry.replace(/\.py$/, ""))
        .filter((entry) => path.extname(entry) === ""),
    );
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier === PROTECTING_SDK) return this.#isProtected(this.packageOf(from)) ? from : undefined;
    if (specifier.startsWith(SERVER_IN)) return this.#serverIn(specifier.slice(SERVER_IN.length), from);
    for (const folder of this.#foldersFor(specifier, from)) {
      const base = path.join(folder, specifier);
      const file =
        [path.join(base, INIT), `${base}.py`].find((candidate) => this.#files.has(candidate)) ??
        [`${base}.py`, path.join(base, INIT)].find((candidate) => this.#tree.unlisted.has(candidate));
      // `import redis` in redis.py means the library.
      if (file && (file !== from || file.endsWith(INIT))) return file;
    }
    return undefined;
  }

  matching(pattern: string, from: string): string[] {
    if (!pattern.includes("*")) return [this.resolve(pattern, from) ?? []].flat();
    const matches = picomatch([`${pattern}.py`, `${pattern}/${INIT}`].map((glob) => path.posix.normalize(glob)));
    for (const folder of this.#foldersFor(pattern, from)) {
      const named = path.dirname(path.join(folder, pattern.replace(/\*.*/s, "*")));
      const unlisted = isInside(named, this.packageOf(from)) ? [] : this.#tree.unlisted.filesIn(named);
      const files = [...new Set([...this.#sources, ...unlisted])].filter((file) =>
        matches(path.relative(folder, file).replaceAll(path.sep, "/")),
      );
      if (files.length > 0) return files;
    }
    return [];
  }

  hoistsImports(): boolean {
    return false;
  }

  isBuiltin(): boolean {
    return false;
  }

  packageOf(file: string): string {
    const hasManifest = (folder: string): boolean => MANIFESTS.some((name) => this.#files.has(path.join(folder, name)));
    return foldersUp(path.dirname(file)).find(hasManifest) ?? this.#tree.root;
  }

  #index(holders: Map<string, string[]>, modules: readonly string[]): void {
    for (const module of new Set(modules))
      for (const folder of this.#searchable(path.dirname(module)))
        append(holders, module.slice(folder.length + 1).replaceAll(path.sep, "/"), folder);
  }

  #holdersOf(specifier: string): string[] {
    const names = specifier.split("/");
    return [
      ...(this.#holders.get(specifier) ?? []),
      ...names.flatMap((_, index) => this.#unlistedHolders.get(names.slice(0, index + 1).join("/")) ?? []),
    ];
  }

  /** The folders in which an import may find its module, likeliest first. */
  *#foldersFor(specifier: string, from: string): Iterable<string> {
    const folder = path.dirname(from);
    const isRelative = specifier.startsWith(".");
    if (isRelative) yield folder;
    const holders = isRelative || LIBRARY.test(specifier) ? [] : this.#holdersOf(specifier.replace(/\/[^/]*\*.*/, ""));
    if (holders.length === 0) return;

    yield* this.#rootsAbove(folder).filter((root) => holders.includes(root));
    yield* holders.filter((holder) => this.#installed.has(holder));

    const text = this.#tree.disk.text(from) ?? "";
    if (!this.#importsAsPackage(text, folder)) yield* foldersUp(folder).filter((above) => holders.includes(above));
    if (text.includes("sys.path")) yield* holders.filter((holder) => !this.#isPackage(holder));
  }

  /** The folders above that are no packages, and their `src`. */
  #rootsAbove(folder: string): string[] {
    return memo(this.#roots, folder, () =>
      this.#searchable(folder)
        .filter((above) => !this.#isPackage(above))
        .flatMap(withSrc),
    );
  }

  /** Then the file is not run from its own folder, and `import logging` does not mean the logging.py beside it. */
  #importsAsPackage(text: string, folder: string): boolean {
    const top = this.#foldersUp(folder).findLast((above) => this.#isPackage(above));
    return [...text.matchAll(PACKAGE_IMPORT)].some(([, name]) => name === "." || name === path.basename(top ?? ""));
  }

  #isPackage(folder: string): boolean {
    return this.#files.has(path.join(folder, INIT));
  }

  /** The root may itself be a package, and is then found in its parent. */
  #searchable(folder: string): string[] {
    return foldersUp(folder).filter((above) => isInside(path.dirname(this.#tree.root), above));
  }

  #foldersUp(folder: string): string[] {
    return foldersUp(folder).filter((above) => isInside(this.#tree.root, above));
  }

  /** The specifier ends in names inside the module, so it is shortened until it resolves. */
  #serverIn(specifier: string, from: string): string | undefined {
    const file = this.resolve(specifier, from);
    if (file) return /FastMCP|\bMCPServer\b/.test(this.#tree.disk.text(file) ?? "") ? file : undefined;
    return specifier.includes("/") ? this.#serverIn(specifier.slice(0, specifier.lastIndexOf("/")), from) : undefined;
  }

  #isProtected(folder: string): boolean {
    const holds = (file: string, pattern: RegExp): boolean => pattern.test(this.#tree.disk.text(file) ?? "");
    return (
      MANIFESTS.some((name) => holds(path.join(folder, name), PROTECTING_REQUIREMENT)) ||
      this.#sources.some(
        (file) => isInside(folder, file) && holds(file, PROTECTING_IMPORT) && this.packageOf(file) === folder,
      )
    );
  }
}

function withSrc(folder: string): string[] {
  return [folder, path.join(folder, "src")];
}
