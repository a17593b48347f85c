import path from "node:path";
import type { Circumstance } from "../../catalog/behaviour.js";
import { COMMANDS_FOLDER, MANIFEST, SDK_MODULE, SPEAKS_MCP, TEST_FILE, VENDORED } from "../../catalog/go/runtime.js";
import { append, memo } from "../../util/collections.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { foldersUp, labelOf } from "../../workspace/root.js";
import { isProgram, type Outline, outlineOf } from "./outline.js";
import { namesStdin, speaksMcp } from "./scan.js";
import { SIBLING, WITH_INIT, WITH_METHODS, WITH_VARIABLES } from "./specifiers.js";

/** The files of one folder that a build takes in, under any build tags. */
interface Package {
  files: string[];
  declaring: Map<string, string[]>;
}

/** Finds the file that declares a name, in any module of the project. */
export class GoResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly #tree: Tree;
  /** The folders of the modules with each path. */
  readonly #modules = new Map<string, string[]>();
  readonly #listed = new Map<string, string[]>();
  readonly #packages = new Map<string, Package>();
  readonly #outlines = new Map<string, Outline>();
  readonly #homes = new Map<string, string>();
  readonly #imported = new Map<string, Package | undefined>();

  constructor(tree: Tree) {
    const { disk, root } = (this.#tree = tree);
    const files = tree.files.filter((file) => file.endsWith(".go") && !VENDORED.test(file));
    for (const file of files) append(this.#listed, path.dirname(file), file);
    const homes = new Set(files.map((file) => this.packageOf(file)));
    for (const home of homes) {
      const name = /^\s*module\s+"?([^\s"]+)/m.exec(disk.text(path.join(home, MANIFEST)) ?? "")?.[1];
      if (name !== undefined && !SDK_MODULE.test(name)) append(this.#modules, name, home);
    }
    const isTest = (file: string): boolean => TEST_FILE.test(labelOf(root, file));
    // A line of `.gitignore` that is meant for a binary often matches the folder that it is built from.
    const ignored = [...homes].flatMap((home) => tree.unlisted.filesIn(path.join(home, COMMANDS_FOLDER)));
    const candidates = [...files, ...ignored.filter((file) => file.endsWith(".go"))];
    this.declaredPrograms = candidates.filter((file) => !isTest(file) && isProgram(this.#outlineOf(file)));
  }

  resolve(specifier: string, from: string): string | undefined {
    const [importPath = "", name] = specifier.split("#");
    const isNearby = importPath.startsWith(SIBLING);
    const own = isNearby ? this.#packageAround(from) : undefined;
    const other = this.#importedAs(importPath.slice(isNearby ? SIBLING.length : 0), from);
    if (name !== undefined) return (own?.declaring.get(name) ?? other?.declaring.get(name))?.[0];
    return own ? own.files[(own.files.indexOf(from) + 1) % own.files.length] : other?.files[0];
  }

  matching(pattern: string, from: string): string[] {
    if (pattern === WITH_VARIABLES) return this.#filesOfProgram(from).filter((it) => this.#outlineOf(it).hasVariables);
    if (pattern === WITH_INIT)
      return this.#filesOfProgram(from).filter((it) => this.#outlineOf(it).names.includes("init"));
    const { declaring } = this.#packageAround(from);
    const keys = pattern === WITH_METHODS ? this.#outlineOf(from).names.map(asReceiver) : pattern.split("#").slice(1);
    return [...new Set(keys.flatMap((key) => declaring.get(key) ?? []))].filter((file) => file !== from);
  }

  /** The folder of the file's module. */
  packageOf(file: string): string {
    const { disk, root } = this.#tree;
    const isHome = (folder: string): boolean => disk.isFile(path.join(folder, MANIFEST));
    return memo(this.#homes, path.dirname(file), (folder) => foldersUp(folder).find(isHome) ?? root);
  }

  holds(circumstance: Circumstance, file: string): boolean {
    return (circumstance === SPEAKS_MCP ? speaksMcp : namesStdin)(this.#tree.textOf(file) ?? "");
  }

  isBuiltin(specifier: string): boolean {
    return /^\w+(?:[/#]|$)/.test(specifier);
  }

  hoistsImports(): boolean {
    return false;
  }

  /** In the order in which they are initialised: each package after those that it imports. */
  #filesOfProgram(main: string): string[] {
    const seen = new Set<Package>();
    const visit = (each: Package | undefined): string[] => {
      if (!each || seen.has(each)) return [];
      seen.add(each);
      const importedBy = (file: string): string[] =>
        this.#outlineOf(file).imports.flatMap((it) => visit(this.#importedAs(it.path, file)));
      return [...each.files.flatMap(importedBy), ...each.files];
    };
    return visit(this.#packageAround(main)).filter((file) => file !== main);
  }

  /** Of modules with one path, the importer's own comes first. */
  #importedAs(importPath: string, from: string): Package | undefined {
    const own = this.packageOf(from);
    return memo(this.#imported, `${own} ${importPath}`, () => {
      const steps = importPath.split("/");
      for (let length = steps.length; length > 0; length--) {
        const homes = this.#modules.get(steps.slice(0, length).join("/"));
        const home = homes?.includes(own) ? own : homes?.[0];
        if (home !== undefined) return this.#packageIn(path.join(home, ...steps.slice(length)));
      }
      return undefined;
    });
  }

  #packageAround(file: string): Package {
    if (!this.#outlineOf(file).isIgnored) return this.#packageIn(path.dirname(file));
    return memo(this.#packages, file, () => this.#packageWith([file]));
  }

  /** A build compiles all that lies in the folder, whatever git says. */
  #packageIn(folder: string): Package {
    return memo(this.#packages, folder, () => {
      const onDisk = this.#tree.disk.list(folder).files.map((name) => path.join(folder, name));
      const isBuilt = (file: string): boolean =>
        /^[^._].*(?<!_test)\.go$/.test(path.basename(file)) && !this.#outlineOf(file).isIgnored;
      return this.#packageWith([...new Set([...onDisk, ...(this.#listed.get(folder) ?? [])])].filter(isBuilt).sort());
    });
  }

  #packageWith(files: string[]): Package {
    const declaring = new Map<string, string[]>();
    for (const file of files) {
      const { names, receivers } = this.#outlineOf(file);
      for (const key of new Set([...names, ...receivers.map(asReceiver)])) append(declaring, key, file);
    }
    return { files, declaring };
  }

  #outlineOf(file: string): Outline {
    return memo(this.#outlines, file, () => outlineOf(this.#tree.textOf(file) ?? ""));
  }
}

/** The key of the files that give a type methods. */
function asReceiver(type: string): string {
  return `(${type})`;
}
