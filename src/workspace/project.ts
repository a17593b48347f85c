import { ProjectFiles } from "./project-files.js";
import { isNamed, type SourceLanguage } from "./language.js";
import { LanguagePart } from "./language-part.js";

/** The project that a request is about. */
export interface ProjectKey {
  root: string;
  /** Files or globs, relative to the root. */
  entries: readonly string[];
}

/** One project in all its languages, kept in step with the disk. */
export class Project {
  readonly files: ProjectFiles;
  readonly parts: readonly LanguagePart[];

  /** A sibling has the same root and other entries; what it has parsed is not parsed again. */
  constructor({ root, entries }: ProjectKey, languages: readonly SourceLanguage[], sibling?: Project) {
    this.files = new ProjectFiles(root, entries);
    this.parts = languages.map((language) => new LanguagePart(this.files, language, sibling?.partOf(language.name)));
  }

  partOf(language: string): LanguagePart {
    return this.parts.find((part) => isNamed(part.language, language)) as LanguagePart;
  }

  refresh(changed = this.files.changes()): void {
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
