import { LANGUAGES } from "../languages/index.js";
import { ProjectFiles } from "../project/project-files.js";
import { LanguagePart } from "./language-part.js";
import type { ProjectKey } from "./protocol.js";

/** One project in all its languages, kept in step with the disk. */
export class Project {
  readonly files: ProjectFiles;
  readonly parts: readonly LanguagePart[];

  /** A sibling has the same root and other entries; what it has parsed is not parsed again. */
  constructor({ root, entries }: ProjectKey, sibling?: Project) {
    this.files = new ProjectFiles(root, entries);
    this.parts = LANGUAGES.map((language) => new LanguagePart(this.files, language, sibling?.partOf(language.name)));
  }

  partOf(language: string): LanguagePart {
    return this.parts.find((part) => part.language.name === language) as LanguagePart;
  }

  refresh(): void {
    const changed = this.files.changes();
    if (changed.length === 0) return;
    const isEdit = (file: string): boolean =>
      this.files.has(file) && this.parts.some(({ language }) => language.claims(file));
    // A file that comes or goes changes its folder too, and a folder is no source.
    if (changed.every(isEdit)) {
      for (const part of this.parts) part.noteEdits(changed.filter((file) => part.language.claims(file)));
    } else {
      this.files.relist();
      for (const part of this.parts) part.reset();
    }
  }
}
