import { createRequire } from "node:module";
import path from "node:path";
import type * as Semver from "semver";
import { APPLICATION_FILE, BUILD_FILES } from "../../../catalog/jvm/spring.js";
import type { Tree } from "../../../workspace/language.js";
import { listFiles } from "../../../workspace/listing.js";
import { foldersUp, isInside } from "../../../workspace/root.js";
import { withoutJavaComments } from "../../../tree-sitter/comments.js";
import type { Range } from "../../../tree-sitter/nodes.js";
import { type Build, type Mention, parseBuild } from "./builds.js";
import { type Document, parseDocuments } from "./documents.js";
import { indirectVersionsOf } from "./versions.js";

const require = createRequire(import.meta.url);

export type Files = Pick<Tree, "root" | "disk"> & Partial<Pick<Tree, "textOf">>;

/** A dependency, and where its build names it. */
export interface Dependency {
  file: string;
  range: Range;
}

/** Where Spring looks, from the lowest precedence to the highest. */
const RESOURCE_FOLDERS = ["src/main/resources", "src/main/resources/config", ".", "config"];

/** The nearest folder with a build file, else the one that holds `src/main`, else the root. */
export function moduleFolderOf({ root, disk }: Files, file: string): string {
  const folders = foldersUp(path.dirname(file)).filter((folder) => isInside(root, folder));
  return (
    folders.find((folder) => disk.list(folder).files.some((name) => BUILD_FILES.includes(name))) ??
    folders.find((folder) => isInside(path.join(folder, "src/main"), file)) ??
    root
  );
}

/** The folders of the modules that a settings file or a build file bears on: its own, and those that it is a parent to. */
export function modulesUsing(files: Files, file: string): string[] {
  const folder = moduleFolderOf(files, file);
  const isBuild = (name: string): boolean => BUILD_FILES.includes(path.basename(name));
  const below =
    isBuild(file) && parseBuild(file, files.disk.text(file) ?? "").isParent ? listFiles(files.disk, folder) : [];
  return [...new Set([folder, ...below.filter(isBuild).map((build) => path.dirname(build))])];
}

/** A Maven or Gradle module: its build file and its settings. */
export class JvmModule {
  readonly folder: string;
  /** Its own build file, then those of the parents that it inherits dependencies from. */
  readonly builds: Build[];
  /** The files where Spring and the loggers look for their settings. */
  readonly resources: string[];
  readonly documents: Document[];
  readonly read: (file: string) => string;
  readonly #disk: Files["disk"];
  /** Its own, and those above it in the project. */
  readonly #folders: string[];

  constructor(files: Files, folder: string, draft?: { file: string; text: string }) {
    const { root, disk } = files;
    this.folder = folder;
    this.#disk = disk;
    this.read = (file) => (file === draft?.file ? draft.text : (files.textOf?.(file) ?? disk.text(file) ?? ""));
    this.resources = RESOURCE_FOLDERS.map((name) => path.join(folder, name)).flatMap((place) => {
      const found = disk.list(place).files.map((name) => path.join(place, name));
      // Of two files in one place, the properties win.
      return [...new Set(draft && path.dirname(draft.file) === place ? [...found, draft.file] : found)]
        .sort()
        .reverse();
    });
    this.#folders = foldersUp(folder).filter((above) => isInside(root, above));
    this.builds = this.#folders
      .flatMap((above) => this.#buildIn(above) ?? [])
      .filter(({ file, isParent }) => path.dirname(file) === folder || isParent);
    this.documents = this.resources
      .filter((resource) => APPLICATION_FILE.test(path.basename(resource)))
      .flatMap((resource) => parseDocuments(resource, this.read(resource)));
  }

  /** Whether the other module is on this one's class path. A module is named as its folder is, by convention. */
  uses(other: JvmModule): boolean {
    const name = path.basename(other.folder);
    const isUse = ({ text }: Mention): boolean =>
      text === name || text.includes(`:${name}"`) || text.includes(`:${name}'`);
    return other.folder === this.folder || (this.builds[0]?.dependencies.some(isUse) ?? false);
  }

  /** Its own come first. */
  dependenciesOn(artifact: RegExp): Dependency[] {
    return this.builds.flatMap(({ file, dependencies }) =>
      dependencies.flatMap(({ text, start }): Dependency | [] => {
        const match = artifact.exec(text);
        return match ? { file, range: [start + match.index, start + match.index + match[0].length] } : [];
      }),
    );
  }

  dependsOn(artifact: RegExp): boolean {
    return this.dependenciesOn(artifact).length > 0;
  }

  excludes(artifact: RegExp): boolean {
    return this.builds.some(({ exclusions }) => exclusions.some((text) => artifact.test(text)));
  }

  /** Whether the artifact's version comes before this one. There is no answer if the builds do not say. */
  isOlder(
    artifact: RegExp,
    than: string,
    versions = this.builds.flatMap((build) => build.versions),
  ): boolean | undefined {
    const written = versions.find(({ text }) => artifact.test(text))?.version;
    const valueOf = (name: string): string =>
      this.builds.find(({ properties }) => properties.has(name))?.properties.get(name) ?? "";
    const semver = written === undefined ? undefined : (require("semver") as typeof Semver);
    const resolved = written?.replace(/\$\{([^}]*)\}/, (_, name: string) => valueOf(name));
    // kotlin-logging has a version 8.0.01.
    const version = semver?.coerce(resolved, { loose: true });
    return version ? version.compare(than) < 0 : undefined;
  }

  /** Whether the artifact is known to have this version or a later one, however the build says so. */
  hasAtLeast(artifact: RegExp, version: string): boolean {
    const nearest = (name: string): string =>
      this.#folders.reduce((text, folder) => text || this.read(path.join(folder, name)), "");
    const versions = this.builds.flatMap((build) => [...indirectVersionsOf(build, nearest), ...build.versions]);
    return this.isOlder(artifact, version, versions) === false;
  }

  /** Its Java and Kotlin files that match, outside comments. */
  sourcesWith(pattern: RegExp): string[] {
    const sets = ["main", "jvmMain", "commonMain"].map((name) => path.join(this.folder, "src", name));
    return sets
      .flatMap((set) => listFiles(this.#disk, set))
      .filter((file) => {
        const text = /\.(?:java|kt)$/.test(file) ? this.read(file) : "";
        return pattern.test(text) && pattern.test(withoutJavaComments(text));
      });
  }

  hasCode(pattern: RegExp): boolean {
    return this.sourcesWith(pattern).length > 0;
  }

  #buildIn(folder: string): Build | undefined {
    const file = BUILD_FILES.map((name) => path.join(folder, name)).find((name) => this.read(name) !== "");
    return file === undefined ? undefined : parseBuild(file, this.read(file));
  }
}
