/** What a Cargo.toml says of its package. */
import path from "node:path";
import semver from "semver";
import { MANIFEST } from "../../catalog/rust/runtime.js";
import { parseToml } from "../../formats/toml.js";
import type { Disk } from "../../workspace/disk.js";
import { foldersUp } from "../../workspace/root.js";

type Dependencies = Record<string, { features?: unknown; workspace?: unknown } | undefined>;

interface Manifest {
  package?: { name?: unknown; "rust-version"?: unknown };
  lib?: { name?: unknown; path?: unknown };
  bin?: unknown;
  dependencies?: Dependencies;
  workspace?: Manifest;
}

export class Package {
  readonly folder: string;
  readonly #disk: Disk;
  readonly #manifest: Manifest;

  constructor(disk: Disk, folder: string) {
    this.folder = folder;
    this.#disk = disk;
    this.#manifest = manifestIn(disk, folder);
  }

  /** The name by which other crates know its library, and that library's root. */
  get library(): [name: string, file: string] {
    const { lib, package: own } = this.#manifest;
    const name = textOf(lib?.name) ?? textOf(own?.name) ?? "";
    return [name.replaceAll("-", "_"), path.join(this.folder, textOf(lib?.path) ?? "src/lib.rs")];
  }

  get programs(): string[] {
    const { bin } = this.#manifest;
    const named = (Array.isArray(bin) ? (bin as { path?: unknown }[]) : []).flatMap((each) => textOf(each.path) ?? []);
    const { files, folders } = this.#disk.list(path.join(this.folder, "src/bin"));
    const found = [...files, ...folders.map((name) => `${name}/main.rs`)].map((name) => `src/bin/${name}`);
    const all = new Set([...named, "src/main.rs", ...found].map((name) => path.join(this.folder, name)));
    return [...all].filter((file) => file.endsWith(".rs") && this.#disk.isFile(file));
  }

  hasFeature(crate: string, feature: string): boolean {
    const own = this.#manifest.dependencies?.[crate];
    const inherited = own?.workspace === true ? this.#workspace?.dependencies?.[crate] : undefined;
    return [own?.features, inherited?.features].flat().includes(feature);
  }

  /** Whether it promises to compile on a Rust from before this version. */
  supportsRustBefore(version: string): boolean {
    const own = this.#manifest.package?.["rust-version"];
    const oldest = semver.coerce(textOf(typeof own === "object" ? this.#workspace?.package?.["rust-version"] : own));
    return oldest !== null && semver.lt(oldest, version);
  }

  get #workspace(): Manifest | undefined {
    return foldersUp(this.folder)
      .map((folder) => manifestIn(this.#disk, folder).workspace)
      .find(Boolean);
  }
}

/** That of the nearest manifest, or else the file's own folder. */
export function packageFolderOf(disk: Disk, file: string): string {
  const folder = path.dirname(file);
  return foldersUp(folder).find((each) => disk.isFile(path.join(each, MANIFEST))) ?? folder;
}

function manifestIn(disk: Disk, folder: string): Manifest {
  return parseToml(disk.text(path.join(folder, MANIFEST)) ?? "");
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
