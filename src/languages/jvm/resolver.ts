import path from "node:path";
import type { Circumstance } from "../../catalog/behaviour.js";
import { CIRCUMSTANCES, COMPONENTS } from "../../catalog/jvm/frameworks.js";
import * as spring from "../../catalog/jvm/spring.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { memo } from "../../util/collections.js";
import { JvmModule, moduleFolderOf } from "./config/module.js";
import { stdioLaunchesOf } from "./config/launches.js";
import type { JvmDialect } from "./dialect.js";
import { Outline } from "./outline.js";
import { type Flag, hasFlag } from "./traits.js";

const SOURCE_FOLDER = /^.*[\\/]src[\\/]main[\\/](?:java|kotlin)(?=[\\/])/s;

export class JvmResolver implements Resolver {
  readonly outline: Outline;
  readonly #tree: Tree;
  readonly #sources: string[];
  readonly #modules = new Map<string, JvmModule>();
  readonly #folders = new Map<string, string>();
  readonly #answers = new Map<string, boolean>();
  #applications: string[] | undefined;

  constructor(tree: Tree, all: readonly JvmDialect[]) {
    this.#tree = tree;
    // Only these have their parsers loaded.
    const dialects = all.filter((dialect) => tree.files.some((file) => dialect.claims(file)));
    const isSource = (file: string): boolean => dialects.some((dialect) => dialect.claims(file));
    const listed = tree.files.filter(isSource);
    // A build compiles all that lies among its sources, whatever git says and wherever a link leads.
    const folders = new Set(listed.map((file) => SOURCE_FOLDER.exec(file)?.[0] ?? path.dirname(file)));
    const unlisted = [...folders].flatMap((folder) => tree.unlisted.filesIn(folder)).filter(isSource);
    this.#sources = [...new Set([...listed, ...unlisted])];
    this.outline = new Outline(tree, this.#sources, dialects);
  }

  /** A Spring application leads to its components without naming them. */
  get declaredPrograms(): string[] {
    return (this.#applications ??= this.#sources.filter(
      (file) => this.#has(file, "isApplication") && !/[\\/]src[\\/]test[\\/]/.test(file),
    ));
  }

  /** A specifier is qualified names, or the path that the outline gave for one. */
  resolve(specifier: string, from: string): string | undefined {
    return path.isAbsolute(specifier) ? specifier : this.outline.find(specifier, from)[0]?.file;
  }

  /** Spring scans the application's package and those below, also in the modules that it depends on. */
  matching(pattern: string, from: string): string[] {
    if (pattern !== COMPONENTS) return [];
    const prefix = this.#has(from, "scansElsewhere") ? "" : this.outline.packageOf(from);
    const module = this.#moduleOf(from);
    return this.#sources.filter(
      (file) =>
        file !== from &&
        (prefix === "" || `${this.outline.packageOf(file)}.`.startsWith(`${prefix}.`)) &&
        module.uses(this.#moduleOf(file)) &&
        this.#has(file, "isComponent") &&
        !this.#has(file, "isApplication"),
    );
  }

  holds(circumstance: Circumstance, file: string): boolean {
    if (circumstance === CIRCUMSTANCES.kotlin) return file.endsWith(".kt");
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

  #moduleOf(file: string): JvmModule {
    const folder = this.packageOf(file);
    return memo(this.#modules, folder, () => new JvmModule(this.#tree, folder));
  }

  #has(file: string, flag: Flag): boolean {
    return hasFlag(this.#tree.textOf(file) ?? "", flag);
  }
}

/** Stdio is off only if the packaged application turns it off, and neither a profile nor a variable turns it on. */
function servesOnQuarkus(module: JvmModule): boolean {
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

function holdsIn(module: JvmModule, circumstance: Circumstance): boolean {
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
