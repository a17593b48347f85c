import { createRequire } from "node:module";
import path from "node:path";
import type Picomatch from "picomatch";
import type { FileRole } from "../analysis/codebase.js";
import { memo } from "../util/collections.js";
import { openDisk, Snapshot } from "./disk.js";
import type { SourceLanguage } from "./language.js";
import { realPathIn } from "./links.js";
import { listTree } from "./listing.js";
import { foldersUp, labelOf } from "./root.js";
import { roleByPath } from "./roles.js";
import { Unlisted } from "./unlisted.js";

interface Listed {
  all: string[];
  known: Set<string>;
  ignored: Set<string>;
  links: Set<string>;
  unlisted: Unlisted;
  realPaths: Map<string, string>;
  entries?: string[];
}

const require = createRequire(import.meta.url);

/** Up to this many known paths, the disk is checked on every request. */
const ALWAYS_CHECKED = 200;

/** Beyond that, a check waits this many times its own cost, or a run over all files would take quadratic time. */
const CHECK_SPACING = 20;

/** The files under one root, in every language. */
export class ProjectFiles {
  readonly root: string;
  readonly disk = openDisk();
  readonly #entryPatterns: readonly string[];
  readonly #roles = new Map<string, FileRole>();
  #listing: Listed | undefined;
  #nextCheck = 0;

  constructor(root: string, entryPatterns: readonly string[]) {
    this.root = root;
    this.#entryPatterns = entryPatterns;
  }

  get all(): string[] {
    return this.#listed().all;
  }

  /** The files that the `entries` setting names. */
  get entries(): string[] {
    return (this.#listed().entries ??= this.#entryPatterns
      .flatMap((pattern) => this.#matchEntry(pattern))
      .map(this.realPath));
  }

  get links(): string[] {
    return [...this.#listed().links];
  }

  get unlisted(): Unlisted {
    return this.#listed().unlisted;
  }

  /** The one name of a file, however links lead to it. */
  realPath = (file: string): string => {
    const { known, links, realPaths } = this.#listed();
    return known.has(file) && !links.has(file) ? file : memo(realPaths, file, () => realPathIn(this.root, file));
  };

  isIgnored(file: string): boolean {
    const { ignored } = this.#listed();
    return foldersUp(file).some((above) => ignored.has(above));
  }

  has(file: string): boolean {
    return this.#listed().known.has(file);
  }

  label = (file: string): string => labelOf(this.root, file);

  roleOf(file: string, language: SourceLanguage): FileRole {
    return memo(this.#roles, file, () => roleByPath(this.label(file), language));
  }

  /** The paths that have changed since the last check. */
  changes(): string[] {
    if (this.disk instanceof Snapshot) return [];
    const start = performance.now();
    if (this.disk.size > ALWAYS_CHECKED && start < this.#nextCheck) return [];
    const changed = this.disk.refresh();
    const end = performance.now();
    this.#nextCheck = end + CHECK_SPACING * (end - start);
    return changed;
  }

  relist(): void {
    this.#listing = undefined;
    this.#roles.clear();
  }

  #listed(): Listed {
    if (!this.#listing) {
      const listing = listTree(this.disk, this.root);
      this.#listing = {
        all: listing.files,
        known: new Set(listing.files),
        ignored: new Set(listing.ignored),
        links: new Set(listing.links),
        unlisted: new Unlisted(this.disk, listing),
        realPaths: new Map(),
      };
    }
    return this.#listing;
  }

  #matchEntry(pattern: string): string[] {
    const exact = path.resolve(this.root, pattern);
    if (this.disk.exists(exact)) return [exact];
    const matches = (require("picomatch") as typeof Picomatch)(pattern, { dot: true });
    const found = this.all.filter((file) => matches(this.label(file)));
    if (found.length === 0) throw new Error(`the entry "${pattern}" matches no file in ${this.root}.`);
    return found;
  }
}
