import { memo } from "../util/collections.js";
import type { Disk } from "./disk.js";
import { listAllFiles, type Listing } from "./listing.js";
import { foldersUp, isInside } from "./root.js";

/** What the listing passes by, though an import may lead there: whatever is ignored, linked or locked. */
export class Unlisted {
  /** The files and folders at which the listing stopped. */
  readonly entries: ReadonlySet<string>;
  readonly #locked: readonly string[];
  readonly #disk: Disk;
  readonly #files = new Map<string, string[]>();

  constructor(disk: Disk, { ignored, links, locked }: Listing) {
    this.#disk = disk;
    this.#locked = locked;
    this.entries = new Set([...ignored, ...links, ...locked]);
  }

  /** Whether there is such a file, or may be in a folder that is locked. */
  has(file: string): boolean {
    return this.#covers(file) && this.#disk.exists(file);
  }

  isLocked(file: string): boolean {
    return this.#locked.some((folder) => isInside(folder, file));
  }

  filesIn(folder: string): string[] {
    return memo(this.#files, folder, () => {
      const tops = this.#covers(folder) ? [folder] : [...this.entries].filter((entry) => isInside(folder, entry));
      return tops.flatMap((top) => (this.#disk.isFile(top) ? top : listAllFiles(this.#disk, top)));
    });
  }

  #covers(file: string): boolean {
    return this.entries.size > 0 && foldersUp(file).some((above) => this.entries.has(above));
  }
}
