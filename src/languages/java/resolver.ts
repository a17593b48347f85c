import path from "node:path";
import type { Circumstance } from "../../catalog/behaviour.js";
import { CIRCUMSTANCES, COMPONENTS } from "../../catalog/java/frameworks.js";
import * as spring from "../../catalog/java/spring.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { append, memo } from "../../util/collections.js";
import { JavaModule, moduleFolderOf } from "./config/module.js";
import { stdioLaunchesOf } from "./config/launches.js";
import { OR, packageIn } from "./imports.js";
import { type Flag, hasFlag } from "./traits.js";

const SOURCE_FOLDER = /^.*[\\/]src[\\/]main[\\/]java(?=[\\/])/s;

/** Finds a type by its file's name and package, in any module. */
export class JavaResolver implements Resolver {
  readonly #tree: Tree;
  readonly #sources: string[];
  readonly #byName = new Map<string, string[]>();
  readonly #modules = new Map<string, JavaModule>();
  readonly #folders = new Map<string, string>();
  readonly #javaPackages = new Map<string, string>();
  readonly #answers = new Map<string, boolean>();
  #applications: string[] | undefined;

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
    return (this.#applications ??= this.#sources.filter(
      (file) => this.#has(file, "isApplication") && !/[\\/]src[\\/]test[\\/]/.test(file),
    ));
  }

  resolve(specifier: string, from: string): string | undefined {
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
    const prefix = this.#has(from, "scansElsewhere") ? "" : this.#javaPackageOf(from);
    const module = this.#moduleOf(from);
    return this.#sources.filter(
      (file) =>
        file !== from &&
        (prefix === "" || `${this.#javaPackageOf(file)}.`.startsWith(`${prefix}.`)) &&
        module.uses(this.#moduleOf(file)) &&
        this.#has(file, "isComponent") &&
        !this.#has(file, "isApplication"),
    );
  }

  holds(circumstance: Circumstance, file: string): boolean {
    if (circumstance === CIRCUMSTANCES.springStdio && this.#has(file, "turnsStdioOn")) return true;
    const module = this.#moduleOf(file);
    return memo(this.#answers, `${circumstance} ${module.folder}`, () => holdsIn(module, circumstance));
  }

  hoistsImports(): boolean {
    return false;
  }

  isBuiltin(specifier: string): boolean {
    return specifier.startsWith("java.");
  }

  packageOf(file: string): string {
    return memo(this.#folders, file, () => moduleFolderOf(this.#tree, file));
  }

  #moduleOf(file: string): JavaModule {
    const folder = this.packageOf(file);
    return memo(this.#modules, folder, () => new JavaModule(this.#tree, folder));
  }

  #javaPackageOf(file: string): string {
    return memo(this.#javaPackages, file, () => packageIn(this.#tree.textOf(file) ?? ""));
  }

  #has(file: string, flag: Flag): boolean {
    return hasFlag(this.#tree.textOf(file) ?? "", flag);
  }
}

/** Stdio is off only if the packaged application turns it off, and neither a profile nor a variable turns it on. */
function servesOnQuarkus(module: JavaModule): boolean {
  const switches = module.documents.flatMap(({ settings, profile }) =>
    [...settings].flatMap(([key, setting]) => {
      const [, prefix = profile ?? "prod", name] = /^(?:%([^.]+)\.)?(.*)/.exec(key) ?? [];
      const isOff = spring.FALSE.test(setting.value) && !setting.isPlaceholder;
      return name === spring.QUARKUS_SERVES_STDIO && !/^(?:dev|test)$/.test(prefix) ? { prefix, isOff } : [];
    }),
  );
  const isOff = switches.some(({ prefix }) => prefix === "prod") && switches.every((each) => each.isOff);
  return module.dependsOn(spring.QUARKUS_STDIO) && !isOff;
}

function holdsIn(module: JavaModule, circumstance: Circumstance): boolean {
  switch (circumstance) {
    case CIRCUMSTANCES.springStdio:
      return stdioLaunchesOf(module).length > 0;
    case CIRCUMSTANCES.springHttp:
      return module.dependsOn(spring.WEB_STARTER) && stdioLaunchesOf(module).length === 0;
    case CIRCUMSTANCES.quarkusStdio:
      return servesOnQuarkus(module);
    case CIRCUMSTANCES.quarkusQuiet:
      return (
        servesOnQuarkus(module) &&
        !module.documents.some((document) => document.get(spring.QUARKUS_NULLS_STDOUT)?.value === "false")
      );
    default:
      return false;
  }
}
