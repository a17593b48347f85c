import path from "node:path";
import { APPLICATION_FILE, BUILD_FILES } from "../../../catalog/java/spring.js";
import type { Tree } from "../../../workspace/language.js";
import { listFiles } from "../../../workspace/listing.js";
import { foldersUp, isInside } from "../../../workspace/root.js";
import { withoutJavaComments } from "../../../tree-sitter/comments.js";
import { type Document, parseDocuments } from "./documents.js";

export type Files = Pick<Tree, "root" | "disk"> & Partial<Pick<Tree, "textOf">>;

interface Build {
  file: string;
  /** Comments and their like are blanked, which keeps the offsets. */
  text: string;
}

/** A build whose dependencies go to the modules below it. */
const PARENT = /<packaging>\s*pom\b|\b(?:sub|all)projects\b/;

/** Where Spring looks, from the lowest precedence to the highest. */
const RESOURCE_FOLDERS = ["src/main/resources", "src/main/resources/config", ".", "config"];

/** What is no dependency of the built program. */
const NOT_BUILT = {
  maven: /<!--[^]*?(?:-->|$)|<(dependencyManagement|exclusions|profiles)>[^]*?(?:<\/\1>|$)/g,
  gradle: /\/\*(?<!["'*/]\/\*)[^]*?(?:\*\/|$)|(?<!:)\/\/.*|^[ \t]*(?:test\w+|exclude)\b.*/gm,
};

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
  const below = isBuild(file) && PARENT.test(files.disk.text(file) ?? "") ? listFiles(files.disk, folder) : [];
  return [...new Set([folder, ...below.filter(isBuild).map((build) => path.dirname(build))])];
}

/** A Maven or Gradle module: its build file and its settings. */
export class JavaModule {
  readonly folder: string;
  /** Its own build file, then those of the parents that it inherits dependencies from. */
  readonly builds: Build[];
  /** The files where Spring and the loggers look for their settings. */
  readonly resources: string[];
  readonly documents: Document[];
  readonly read: (file: string) => string;
  readonly #disk: Files["disk"];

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
    this.builds = foldersUp(folder)
      .filter((above) => isInside(root, above))
      .flatMap((above) => this.#buildIn(above) ?? [])
      .filter(({ file, text }) => path.dirname(file) === folder || PARENT.test(text));
    this.documents = this.resources
      .filter((resource) => APPLICATION_FILE.test(path.basename(resource)))
      .flatMap((resource) => parseDocuments(resource, this.read(resource)));
  }

  /** Whether the other module is on this one's class path. A module is named as its folder is, by convention. */
  uses(other: JavaModule): boolean {
    const name = path.basename(other.folder);
    return (
      other.folder === this.folder ||
      [`>${name}</artifactId>`, `:${name}"`, `:${name}'`].some((use) => this.builds[0]?.text.includes(use))
    );
  }

  dependsOn(artifact: RegExp): boolean {
    return this.builds.some(({ text }) => artifact.test(text));
  }

  /** Whether its Java or Kotlin code matches, outside comments. */
  hasCode(pattern: RegExp): boolean {
    return listFiles(this.#disk, path.join(this.folder, "src/main")).some((file) => {
      const text = /\.(?:java|kt)$/.test(file) ? this.read(file) : "";
      return pattern.test(text) && pattern.test(withoutJavaComments(text));
    });
  }

  #buildIn(folder: string): Build | undefined {
    const file = BUILD_FILES.map((name) => path.join(folder, name)).find((name) => this.read(name) !== "");
    const unbuilt = file?.endsWith(".xml") ? NOT_BUILT.maven : NOT_BUILT.gradle;
    return file ? { file, text: this.read(file).replace(unbuilt, ({ length }) => " ".repeat(length)) } : undefined;
  }
}
