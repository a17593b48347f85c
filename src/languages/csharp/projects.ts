/** Reads MSBuild's projects: which files each holds, which others it sees, and the namespaces that it imports everywhere. */
import path from "node:path";
import { XmlElement } from "@rgrove/parse-xml";
import { CATALOGUED_PROJECT, PROJECT_FILE, SHARED_BUILD_FILES } from "../../catalog/csharp/runtime.js";
import { childrenOf, parseXmlRoot } from "../../formats/xml.js";
import { append, closure, memo } from "../../util/collections.js";
import type { Tree } from "../../workspace/language.js";

/** A project is known by its folder. The files that lie in none belong to the root. */
export class Projects {
  readonly #tree: Tree;
  readonly #manifests = new Map<string, string[]>();
  readonly #byName = new Map<string, string[]>();
  readonly #homes = new Map<string, string>();
  readonly #items = new Map<string, XmlElement[]>();
  readonly #references = new Map<string, string[]>();
  readonly #seen = new Map<string, Set<string>>();

  constructor(tree: Tree) {
    this.#tree = tree;
    for (const file of tree.files.filter((each) => PROJECT_FILE.test(each))) {
      append(this.#manifests, path.dirname(file), file);
      const { name, dir } = path.parse(file);
      if (!CATALOGUED_PROJECT.test(name)) append(this.#byName, name, dir);
    }
  }

  of(file: string): string {
    return memo(this.#homes, path.dirname(file), (folder) =>
      this.#manifests.has(folder)
        ? folder
        : folder.length <= this.#tree.root.length
          ? this.#tree.root
          : this.of(folder),
    );
  }

  /** Whether one project's code can name the other's types. Any project may compile a file that lies in none. */
  sees(project: string, other: string): boolean {
    if (project === other || !this.#manifests.has(project) || !this.#manifests.has(other)) return true;
    return memo(this.#seen, project, () => closure([project], (each) => this.#referencesOf(each))).has(other);
  }

  usingsOf(project: string): string[] {
    return this.#included(project, /^Using$/);
  }

  /** Properties are not evaluated, so a path that holds one is matched by its last name. */
  #referencesOf(project: string): string[] {
    return memo(this.#references, project, () => [
      ...this.#included(project, /^(?:Project|Package)Reference$/).flatMap((item) => {
        const named = this.#byName.get(path.basename(item).replace(PROJECT_FILE, "")) ?? [];
        const exact = path.join(project, item, "..");
        return item.includes("*") ? [...this.#byName.values()].flat() : named.includes(exact) ? exact : named;
      }),
      ...this.#included(project, /^Compile$/).map((item) => this.of(path.join(project, item))),
    ]);
  }

  #included(project: string, kind: RegExp): string[] {
    return [...(this.#manifests.get(project) ?? []), ...this.#sharedFilesOf(project)]
      .flatMap((file) => this.#elementsOf(file).filter(({ name }) => kind.test(name)))
      .flatMap(({ attributes }) => attributes.Include?.replaceAll("\\", "/").split(";") ?? []);
  }

  #sharedFilesOf(folder: string): string[] {
    const above = folder.length > this.#tree.root.length ? this.#sharedFilesOf(path.dirname(folder)) : [];
    return [...SHARED_BUILD_FILES.map((name) => path.join(folder, name)), ...above];
  }

  #elementsOf(file: string): XmlElement[] {
    return memo(this.#items, file, () => {
      const root = parseXmlRoot(this.#tree.disk.text(file) ?? "");
      return root instanceof XmlElement ? [...closure([root], childrenOf)] : [];
    });
  }
}
