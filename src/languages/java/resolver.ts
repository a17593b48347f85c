import path from "node:path";
import { COMPONENT_HINT } from "../../catalog/java.js";
import * as spring from "../../catalog/spring.js";
import type { Resolver, Tree } from "../../project/language.js";
import { append, memo } from "../../reach/collections.js";
import { withoutJavaComments } from "../tree-sitter/comments.js";
import { JavaModule, moduleFolderOf } from "./config/module.js";
import { stdioLaunchesOf } from "./config/launches.js";
import { COMPONENTS, OR, PACKAGE, QUARKUS_QUIET, QUARKUS_STDIO, SPRING_STDIO } from "./specifiers.js";

const SOURCE_FOLDER = /^.*[\\/]src[\\/]main[\\/]java(?=[\\/])/s;
const OWN_SCAN = /\bscanBasePackage|@ComponentScan\b|@Import\b/;

/** Finds a type by its file's name and package, in any module. What depends on a source's text is not cached. */
export class JavaResolver implements Resolver {
  readonly #tree: Tree;
  readonly #sources: string[];
  readonly #byName = new Map<string, string[]>();
  readonly #modules = new Map<string, JavaModule>();

  constructor(tree: Tree) {
    this.#tree = tree;
    const isSource = (file: string): boolean => file.endsWith(".java");
    const listed = tree.files.filter(isSource);
    // A build compiles all that lies among its sources, whatever git says and wherever a link leads.
    const folders = new Set(listed.map((file) => SOURCE_FOLDER.exec(file)?.[0] ?? path.dirname(file)));
    const unlisted = [...folders].flatMap((folder) => tree.unlisted.filesIn(folder)).filter(isSource);
    this.#sources = [...new Set([...listed, ...unlisted])];
    for (const file of this.#sources) append(this.#byName, path.basename(file, ".java"), file);
  }

  /** A Spring application leads to its components without naming them. */
  get declaredPrograms(): string[] {
    return this.#sources.filter(
      (file) => this.#holds(file, spring.APPLICATION) && !/[\\/]src[\\/]test[\\/]/.test(file),
    );
  }

  resolve(specifier: string, from: string): string | undefined {
    if (specifier.startsWith("<")) return isSo(specifier, this.#moduleOf(from)) ? from : undefined;
    for (const name of specifier.split(OR)) {
      const dot = name.lastIndexOf(".");
      const files = this.#byName
        .get(name.slice(dot + 1))
        ?.filter((file) => this.#javaPackageOf(file) === name.slice(0, Math.max(dot, 0)));
      const distance = (file: string): number => path.relative(from, file).split("..").length;
      if (files?.length) return files.sort((a, b) => distance(a) - distance(b))[0];
    }
    return undefined;
  }

  /** Spring scans the application's package and those below, also in the modules that it depends on. */
  matching(pattern: string, from: string): string[] {
    if (pattern !== COMPONENTS) return [];
    const prefix = this.#holds(from, OWN_SCAN) ? "" : this.#javaPackageOf(from);
    const module = this.#moduleOf(from);
    return this.#sources.filter(
      (file) =>
        file !== from &&
        (prefix === "" || `${this.#javaPackageOf(file)}.`.startsWith(`${prefix}.`)) &&
        module.uses(this.#moduleOf(file)) &&
        this.#holds(file, COMPONENT_HINT) &&
        !this.#holds(file, spring.APPLICATION),
    );
  }

  hoistsImports(): boolean {
    return false;
  }

  isBuiltin(specifier: string): boolean {
    return specifier.startsWith("java.");
  }

  packageOf(file: string): string {
    return moduleFolderOf(this.#tree, file);
  }

  #moduleOf(file: string): JavaModule {
    const folder = this.packageOf(file);
    return memo(this.#modules, folder, () => new JavaModule(this.#tree, folder));
  }

  #javaPackageOf(file: string): string {
    return PACKAGE.exec(this.#tree.disk.text(file) ?? "")?.[1] ?? "";
  }

  #holds(file: string, pattern: RegExp): boolean {
    const text = this.#tree.disk.text(file) ?? "";
    return pattern.test(text) && pattern.test(withoutJavaComments(text));
  }
}

function isSo(fact: string, module: JavaModule): boolean {
  if (fact === SPRING_STDIO) return stdioLaunchesOf(module).length > 0;
  if (fact === QUARKUS_STDIO) return module.dependsOn(spring.QUARKUS_STDIO);
  return (
    fact === QUARKUS_QUIET &&
    !module.documents.some((document) => document.get(spring.QUARKUS_NULLS_STDOUT)?.value === "false")
  );
}
