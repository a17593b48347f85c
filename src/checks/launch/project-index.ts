import path from "node:path";
import { PERSONAL_CONFIGS } from "../../catalog/launch/files.js";
import { openDisk } from "../../workspace/disk.js";
import { listFiles } from "../../workspace/listing.js";
import { labelOf } from "../../workspace/root.js";
import { append } from "../../util/collections.js";
import { mayDeclare, startsIn } from "./declarations.js";
import type { Start } from "./follow.js";
import { Malformed } from "./formats/malformed.js";
import { Passage } from "./passage.js";

/** An editor may open many projects over its life; only the latest few are kept. */
const MAX_PROJECTS = 8;

/** Checking a large project for changes costs more than linting a script, so that is done at most once a second. */
const LARGE_PROJECT = 1000;
const LARGE_PROJECT_PAUSE_MS = 1000;

/** A project's files and launches, listed once and kept in step with the disk. */
export class ProjectIndex {
  static readonly #known = new Map<string, ProjectIndex>();
  readonly disk = openDisk();
  readonly #root: string;
  #files: string[] | undefined;
  #routes: Map<string, Start[]> | undefined;
  #checkedAt = 0;

  private constructor(root: string) {
    this.#root = root;
  }

  static of(root: string): ProjectIndex {
    const known = ProjectIndex.#known;
    const index = known.get(root) ?? new ProjectIndex(root);
    known.delete(root);
    known.set(root, index);
    for (const oldest of [...known.keys()].slice(0, -MAX_PROJECTS)) known.delete(oldest);
    index.#refresh();
    return index;
  }

  /** For edits that the disk does not tell of. */
  static forget(root: string): void {
    ProjectIndex.#known.delete(root);
  }

  files(): readonly string[] {
    return (this.#files ??= listFiles(this.disk, this.#root));
  }

  /** The entries and images whose launch reads this file. `filesOf` follows one. */
  startsThrough(file: string, filesOf: (start: Start) => Iterable<string>): readonly Start[] {
    if (!this.#routes) {
      const routes = new Map<string, Start[]>();
      const personal = PERSONAL_CONFIGS.map((name) => path.join(this.#root, name));
      for (const start of [...new Set([...this.files(), ...personal])].flatMap((config) => this.#startsIn(config)))
        for (const read of filesOf(start)) append(routes, read, start);
      this.#routes = routes;
    }
    return this.#routes.get(file) ?? [];
  }

  #refresh(): void {
    if (this.disk.size > LARGE_PROJECT && performance.now() - this.#checkedAt < LARGE_PROJECT_PAUSE_MS) return;
    if (this.disk.refresh().length > 0) this.#files = this.#routes = undefined;
    this.#checkedAt = performance.now();
  }

  #startsIn(file: string): Start[] {
    const text = mayDeclare(file) ? this.disk.text(file) : undefined;
    if (text === undefined) return [];
    try {
      return startsIn(new Passage(file, text), labelOf(this.#root, file), (named) => this.disk.text(named));
    } catch (error) {
      // It is reported when that file is linted.
      if (error instanceof Malformed) return [];
      throw error;
    }
  }
}
