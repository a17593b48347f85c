import path from "node:path";
import picomatch from "picomatch";
import { PROTECTING_IMPORT, PROTECTING_REQUIREMENT } from "../../catalog/python.js";
import type { Resolver, Tree } from "../../project/language.js";
import { foldersUp, isInside } from "../../project/root.js";
import { memo } from "../../reach/collections.js";
import { PYPROJECT, scriptsIn } from "./scripts.js";
import { PROTECTING_SDK, SERVER_IN } from "./specifiers.js";

const MANIFESTS = [PYPROJECT, "setup.py", "setup.cfg", "requirements.txt"];
const INIT = "__init__.py";

/** Finds modules without an environment: beside the importer, then in each folder above it and in its `src`. */
export class PythonResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly #tree: Tree;
  readonly #files: ReadonlySet<string>;
  /** Folders of the project that an install puts on the path. */
  readonly #installed: string[];
  readonly #searchPaths = new Map<string, string[]>();

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#files = new Set(tree.files);
    const manifests = tree.files.filter((file) => path.basename(file) === PYPROJECT);
    this.declaredPrograms = manifests.filter((file) => scriptsIn(tree.disk.text(file) ?? "").length > 0);
    this.#installed = manifests.flatMap((file) => withSrc(path.dirname(file)));
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier === PROTECTING_SDK) return this.#isProtected(this.packageOf(from)) ? from : undefined;
    if (specifier.startsWith(SERVER_IN)) return this.#serverIn(specifier.slice(SERVER_IN.length), from);
    for (const folder of this.#foldersFor(specifier, from)) {
      const base = path.join(folder, specifier);
      const file = [path.join(base, INIT), `${base}.py`].find((candidate) => this.#files.has(candidate));
      // `import mcp` in mcp.py means the library.
      if (file && (file !== from || file.endsWith(INIT))) return file;
    }
    return undefined;
  }

  matching(pattern: string, from: string): string[] {
    if (!pattern.includes("*")) return [this.resolve(pattern, from) ?? []].flat();
    const matches = picomatch([`${pattern}.py`, `${pattern}/${INIT}`].map((glob) => path.posix.normalize(glob)));
    for (const folder of this.#foldersFor(pattern, from)) {
      const files = this.#tree.files.filter((file) => matches(path.relative(folder, file).replaceAll(path.sep, "/")));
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

  #foldersFor(specifier: string, from: string): string[] {
    const folder = path.dirname(from);
    if (specifier.startsWith(".")) return [folder];
    return memo(this.#searchPaths, folder, () => {
      const above = foldersUp(folder).filter((candidate) => isInside(path.dirname(this.#tree.root), candidate));
      // A package's own folder is on the path only when a file in it is run as a script, so it comes last.
      const isPackage = (candidate: string): boolean => this.#files.has(path.join(candidate, INIT));
      const roots = above.filter((candidate) => !isPackage(candidate)).flatMap(withSrc);
      return [...new Set([...roots, ...this.#installed, ...above])];
    });
  }

  /** The specifier ends in names inside the module, so it is shortened until it resolves. */
  #serverIn(specifier: string, from: string): string | undefined {
    const file = this.resolve(specifier, from);
    if (file) return /\b(?:FastMCP|MCPServer)\b/.test(this.#tree.disk.text(file) ?? "") ? file : undefined;
    return specifier.includes("/") ? this.#serverIn(specifier.slice(0, specifier.lastIndexOf("/")), from) : undefined;
  }

  #isProtected(folder: string): boolean {
    const holds = (file: string, pattern: RegExp): boolean => pattern.test(this.#tree.disk.text(file) ?? "");
    return (
      MANIFESTS.some((name) => holds(path.join(folder, name), PROTECTING_REQUIREMENT)) ||
      this.#tree.files.some(
        (file) => file.endsWith(".py") && holds(file, PROTECTING_IMPORT) && this.packageOf(file) === folder,
      )
    );
  }
}

function withSrc(folder: string): string[] {
  return [folder, path.join(folder, "src")];
}
