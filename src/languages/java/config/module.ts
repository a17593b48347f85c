import path from "node:path";
import { APPLICATION_FILE, BUILD_FILES } from "../../../catalog/spring.js";
import type { Tree } from "../../../project/language.js";
import { foldersUp, isInside } from "../../../project/root.js";
import { type Document, parseDocuments } from "./documents.js";

export type Files = Pick<Tree, "root" | "disk">;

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

/** A Maven or Gradle module: its build file and its settings. */
export class JavaModule {
  readonly folder: string;
  /** Comments and their like are blanked, which keeps the offsets. */
  readonly build: { file?: string; text: string };
  /** The files where Spring and the loggers look for their settings. */
  readonly resources: string[];
  readonly documents: Document[];
  readonly read: (file: string) => string;

  constructor({ disk }: Files, folder: string, draft?: { file: string; text: string }) {
    this.folder = folder;
    this.read = (file) => (file === draft?.file ? draft.text : (disk.text(file) ?? ""));
    this.resources = RESOURCE_FOLDERS.map((name) => path.join(folder, name)).flatMap((place) => {
      const files = disk.list(place).files.map((name) => path.join(place, name));
      // Of two files in one place, the properties win.
      return [...new Set(draft && path.dirname(draft.file) === place ? [...files, draft.file] : files)]
        .sort()
        .reverse();
    });
    const file = BUILD_FILES.map((name) => path.join(folder, name)).find((name) => this.resources.includes(name));
    const unbuilt = file?.endsWith(".xml") ? NOT_BUILT.maven : NOT_BUILT.gradle;
    this.build = { file, text: file ? this.read(file).replace(unbuilt, ({ length }) => " ".repeat(length)) : "" };
    this.documents = this.resources
      .filter((resource) => APPLICATION_FILE.test(path.basename(resource)))
      .flatMap((resource) => parseDocuments(resource, this.read(resource)));
  }

  /** Whether the other module is on this one's class path. A module is named as its folder is, by convention. */
  uses(other: JavaModule): boolean {
    const name = path.basename(other.folder);
    return (
      other.folder === this.folder ||
      [`>${name}</artifactId>`, `:${name}"`, `:${name}'`].some((use) => this.build.text.includes(use))
    );
  }
}
