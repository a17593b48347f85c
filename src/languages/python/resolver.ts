import path from "node:path";
import picomatch from "picomatch";
import { LIBRARY } from "../../catalog/python/files.js";
import { PROTECTING_REQUIREMENT, type Sign, SIGNS } from "../../catalog/python/servers.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { foldersUp, isInside } from "../../workspace/root.js";
import { append, memo } from "../../util/collections.js";
import { traitsOf } from "./scan.js";
import { PYPROJECT, scriptsIn } from "./scripts.js";
import { specifierOf } from "./specifiers.js";

const MANIFESTS = [PYPROJECT, "setup.py", "setup.cfg", "requirements.txt"];
const INIT = "__init__.py";
const MAIN = "__main__.py";

/** Finds modules without an environment. */
export class PythonResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly packages = {
    specifierOf,
    nameOf: (file: string): string => this.#nameOf(file),
    enclosing: (file: string): string | undefined => this.#enclosing(file),
  };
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
  readonly #traits = new Map<string, ReturnType<typeof traitsOf>>();
  readonly #protected = new Map<string, boolean>();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#files = new Set(tree.files);
    this.#sources = tree.files.filter((file) => file.endsWith(".py"));
    const manifests = tree.files.filter((file) => path.basename(file) === PYPROJECT);
    this.declaredPrograms = [
      ...manifests.filter((file) => scriptsIn(tree.disk.text(file) ?? "").length > 0),
      ...this.#sources.filter((file) => path.basename(file) === MAIN),
    ];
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

  holds(circumstance: string, file: string): boolean {
    const sign = circumstance as Sign;
    if (sign !== "protectsStdout") return this.#traitsOf(file)[sign];
    const folder = this.packageOf(file);
    return memo(this.#protected, folder, () => this.#isProtected(folder));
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

  #traitsOf(file: string): ReturnType<typeof traitsOf> {
    return memo(this.#traits, file, () => traitsOf(this.#tree.textOf(file) ?? ""));
  }

  #enclosing(file: string): string | undefined {
    const init = path.join(path.dirname(moduleAt(file)), INIT);
    return this.#files.has(init) ? init : undefined;
  }

  #nameOf(file: string): string {
    const [enclosing, name] = [this.#enclosing(file), path.basename(moduleAt(file))];
    return enclosing === undefined || enclosing === file ? name : `${this.#nameOf(enclosing)}.${name}`;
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

    const { importedRoots, changesPath } = this.#traitsOf(from);
    if (!this.#importsAsPackage(importedRoots, folder))
      yield* foldersUp(folder).filter((above) => holders.includes(above));
    if (changesPath) yield* holders.filter((holder) => !this.#isPackage(holder));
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
  #importsAsPackage(importedRoots: string, folder: string): boolean {
    const top = this.#foldersUp(folder).findLast((above) => this.#isPackage(above));
    return importedRoots.split(" ").some((name) => name === "." || (top !== undefined && name === path.basename(top)));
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

  #isProtected(folder: string): boolean {
    const { disk } = this.#tree;
    const imports = (file: string): boolean => SIGNS.protectsStdout.test(this.#tree.textOf(file) ?? "");
    return (
      MANIFESTS.some((name) => PROTECTING_REQUIREMENT.test(disk.text(path.join(folder, name)) ?? "")) ||
      this.#sources.some((file) => isInside(folder, file) && imports(file) && this.packageOf(file) === folder)
    );
  }
}

/** The path of a module without its extension, or of a package's folder. */
function moduleAt(file: string): string {
  return path.basename(file) === INIT ? path.dirname(file) : file.replace(/\.py$/i, "");
}

function withSrc(folder: string): string[] {
  return [folder, path.join(folder, "src")];
}
