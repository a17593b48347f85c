import { isBuiltin } from "node:module";
import path from "node:path";
import { type NapiResolveOptions, ResolverFactory } from "oxc-resolver";
import { SHELL_SCRIPT } from "../../catalog/launch/files.js";
import { BUILD_FOLDER, SCRIPT_EXTENSIONS, SOURCE_FOLDER } from "../../catalog/paths.js";
import type { Resolver, Tree } from "../../workspace/language.js";
import { type Manifest, pathsIn } from "../../workspace/manifest.js";
import { isInside, labelOf } from "../../workspace/root.js";
import { memo } from "../../util/collections.js";
import type { PathPattern } from "../../analysis/codebase.js";
import { OCLIF_HOOKS } from "../../catalog/javascript/command-lines.js";
import { COMMAND_FOLDER } from "../../catalog/names.js";
import { packageOf } from "./syntax/origins.js";
import { javascript } from "./index.js";
import { launchesIn } from "./launches.js";
import { type Package, Packages } from "./packages.js";

const OPTIONS: NapiResolveOptions = {
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  extensionAlias: {
    ".js": [".ts", ".tsx", ".js", ".jsx"],
    ".jsx": [".tsx", ".jsx"],
    ".mjs": [".mts", ".mjs"],
    ".cjs": [".cts", ".cjs"],
  },
  conditionNames: ["node", "import", "require"],
  // Installed packages are never analysed, and workspace siblings are found by name.
  modules: [],
  symlinks: false,
};

const DECLARATIONS = /\.d\.[cm]?ts$/;

/** Resolves specifiers to the project's sources, with nothing built or installed. */
export class ModuleResolver implements Resolver {
  readonly declaredPrograms: string[];
  readonly declaredLibraries: string[];
  readonly isBuiltin = isBuiltin;
  readonly holds = (): boolean => false;
  readonly #tree: Tree;
  readonly #packages: Packages;
  readonly #packagesByName: Map<unknown, Package>;
  /** Sources by their path without the extension. */
  readonly #byStem = new Map<string, string>();
  /** The scripts that have the stem of a TypeScript file. */
  readonly #twins: ReadonlySet<string>;
  readonly #resolved = new Map<string, Map<string, string | undefined>>();
  readonly #withPaths = new ResolverFactory({ ...OPTIONS, tsconfig: "auto" });
  /** A malformed tsconfig fails every import. */
  readonly #withoutPaths = new ResolverFactory(OPTIONS);
  #launches: Map<string, string[][]> | undefined;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#packages = new Packages(tree);
    this.#packagesByName = new Map(this.#packages.all.toReversed().map((found) => [found.manifest.name, found]));
    for (const file of tree.files) {
      if (javascript.claims(file) && (!this.#byStem.has(stemOf(file)) || /tsx?$/.test(file)))
        this.#byStem.set(stemOf(file), file);
    }
    this.#twins = new Set(tree.files.filter((file) => isPlainScript(file) && this.#byStem.get(stemOf(file)) !== file));
    const { all } = this.#packages;
    const sourcesOf = (targetsIn: (manifest: Manifest) => string[]): string[] =>
      all.flatMap((found) => targetsIn(found.manifest).flatMap((target) => this.#firstSource(found, [target]) ?? []));
    const commands = new Set(sourcesOf(commandsIn));
    this.declaredPrograms = [...new Set([...commands, ...sourcesOf(({ main, exports }) => pathsIn([main, exports]))])];
    this.declaredLibraries = this.declaredPrograms.filter((file) => !commands.has(file));
  }

  resolve(specifier: string, from: string): string | undefined {
    const resolved = memo(this.#resolved, from, () => new Map<string, string | undefined>());
    return memo(resolved, specifier, () => (isBuiltin(specifier) ? undefined : this.#resolve(specifier, from)));
  }

  matching(pattern: PathPattern, from: string): string[] {
    const { folder } = this.#packages.of(from);
    const base = pattern.startsWith(".")
      ? path.dirname(from)
      : BUILD_FOLDER.test(pattern.split("/")[0] ?? "")
        ? folder
        : undefined;
    const absolute = base && path.join(base, pattern);
    const paths = absolute
      ? [...this.#packages.sourcePathsOf(absolute), absolute]
      : [path.join(folder, pattern), path.join(folder, "*", pattern)];
    const stems = [...this.#byStem, ...this.#unlistedStems(absolute ?? path.join(folder, pattern), folder)];
    for (const candidate of paths) {
      const pieces = stemOf(candidate)
        .split(/\*+/)
        .map((piece) => piece.replace(/[^\w]/g, "\\$&"));
      const matcher = new RegExp(`^${pieces.join(".*")}(?:[\\\\/]index)?$`);
      const files = stems.filter(([stem]) => matcher.test(stem)).map(([, file]) => file);
      if (files.length > 0) return files;
    }
    return [];
  }

  launchesOf(program: string): readonly string[][] {
    this.#launches ??= launchesIn(this.#tree, this.#packages, (file) => this.#sourceOf(file));
    return this.#launches.get(program) ?? [];
  }

  hooksOf(command: string): string[] {
    const found = this.#packages.of(command);
    const isCommand = COMMAND_FOLDER.test(labelOf(found.folder, command));
    const hooks = isCommand ? pathsIn(OCLIF_HOOKS.map((event) => found.manifest.oclif?.hooks?.[event])) : [];
    return hooks.flatMap((hook) => this.#firstSource(found, [hook]) ?? []);
  }

  /** TypeScript keeps imports in their place when it compiles to CommonJS. */
  hoistsImports(file: string): boolean {
    if (!/\.tsx?$/.test(file)) return !/\.c[jt]s$/.test(file);
    const { manifest, compilerOptions } = this.#packages.of(file);
    const format = String(compilerOptions.module).toLowerCase();
    return format !== "commonjs" && !(format.startsWith("node") && manifest.type !== "module");
  }

  packageOf(file: string): string {
    return this.#packages.of(file).folder;
  }

  /** Only in a folder that the pattern names: all that a package ignores is too much, and mostly built. */
  #unlistedStems(pattern: string, packageFolder: string): [stem: string, file: string][] {
    const folder = path.dirname(pattern.replace(/\*.*/s, "*"));
    const files = isInside(folder, packageFolder) ? [] : this.#tree.unlisted.filesIn(folder);
    const hasListedSource = (file: string): boolean =>
      [file, ...this.#packages.sourcePathsOf(file)].some((source) => this.#byStem.has(stemOf(source)));
    return files
      .filter((file) => javascript.claims(file) && !hasListedSource(file))
      .map((file) => [stemOf(file), file]);
  }

  #resolve(specifier: string, from: string): string | undefined {
    const isRelative = specifier.startsWith(".") || path.isAbsolute(specifier);
    // Where a script is kept beside its TypeScript, another script loads the script.
    const spelt = isRelative && isPlainScript(from) && isPlainScript(specifier) && path.resolve(from, "..", specifier);
    if (spelt && this.#twins.has(spelt) && !this.#packages.isBuilt(spelt)) return spelt;
    const found = (isRelative ? this.#withoutPaths : this.#withPaths).resolveFileSync(from, specifier).path;
    const source = found === undefined ? undefined : this.#sourceOf(found);
    if (source !== undefined) return source;
    if (isRelative) return this.#sourceOf(path.resolve(path.dirname(from), specifier));

    const own = this.#packages.of(from);
    if (specifier.startsWith("#")) return this.#firstSource(own, targetsOf(own.manifest.imports, specifier));
    const name = packageOf(specifier) ?? "";
    const sibling = this.#packagesByName.get(name);
    if (!sibling) return undefined;
    const subpath = `.${specifier.slice(name.length)}`;
    const { exports, module, main } = sibling.manifest;
    const entries = subpath === "." ? pathsIn([module, main]) : [];
    return this.#firstSource(sibling, [
      ...targetsOf(exports, subpath),
      ...entries,
      path.join(SOURCE_FOLDER, subpath),
      subpath,
    ]);
  }

  #firstSource({ folder }: Package, paths: string[]): string | undefined {
    return paths.map((target) => this.#sourceOf(path.resolve(folder, target))).find((source) => source !== undefined);
  }

  /** The source behind a path that may be built, lack its extension or name a folder. Git may ignore it. */
  #sourceOf(file: string): string | undefined {
    if (file.includes(`${path.sep}node_modules${path.sep}`) && !isInside(this.#tree.root, file)) return undefined;
    const listed = (candidate: string): string | undefined =>
      this.#byStem.get(stemOf(candidate)) ??
      this.#byStem.get(path.join(candidate, "index")) ??
      this.#inLockedFolder(candidate);
    const isScript = (): boolean =>
      path.extname(file) === ""
        ? !isOtherLanguage(this.#tree.disk.text(file) ?? "")
        : SCRIPT_EXTENSIONS.test(file) && !DECLARATIONS.test(file);
    const itself = (): string | undefined => (isScript() && this.#tree.disk.exists(file) ? file : listed(file));
    const source = (): string | undefined => this.#packages.sourcePathsOf(file).map(listed).find(Boolean);
    return this.#packages.isBuilt(file) ? (source() ?? itself()) : (itself() ?? source());
  }

  /** Nothing says that such a file is not there. */
  #inLockedFolder(file: string): string | undefined {
    if (!this.#tree.unlisted.isLocked(file)) return undefined;
    return [file, path.join(file, "index.js")].find((candidate) => this.#tree.disk.exists(candidate));
  }
}

function commandsIn({ bin, scripts }: Manifest): string[] {
  const words = typeof scripts?.start === "string" ? scripts.start.split(/["'\s]+/) : [];
  return [...pathsIn(bin), ...words.filter((word) => SCRIPT_EXTENSIONS.test(word))];
}

function isPlainScript(file: string): boolean {
  return /\.[cm]?js$/.test(file);
}

function isOtherLanguage(text: string): boolean {
  return SHELL_SCRIPT.test(text) || /^#!.*\b(?:python|ruby|perl|php|pwsh|uv run)/.test(text);
}

function stemOf(file: string): string {
  return file.replace(DECLARATIONS, "").replace(SCRIPT_EXTENSIONS, "");
}

/** The paths that an `exports` or `imports` map gives for a subpath, under any condition. */
function targetsOf(map: unknown, subpath: string): string[] {
  const entries =
    typeof map === "object" && map !== null ? Object.entries(map).filter(([key]) => /^[.#]/.test(key)) : [];
  if (entries.length === 0) return subpath === "." ? pathsIn(map) : [];
  return entries.flatMap(([key, value]) => {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined) return key === subpath ? pathsIn(value) : [];
    const middle = subpath.slice(prefix.length, subpath.length - suffix.length);
    return prefix + middle + suffix === subpath ? pathsIn(value).map((target) => target.split("*").join(middle)) : [];
  });
}
