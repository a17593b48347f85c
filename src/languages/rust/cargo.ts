/** What a Cargo.toml says of its package. */
import path from "node:path";
import semver from "semver";
import { MANIFEST } from "../../catalog/rust/runtime.js";
import { parseToml } from "../../formats/toml.js";
import type { Disk } from "../../workspace/disk.js";
import { foldersUp } from "../../workspace/root.js";

type Dependencies = Record<string, { features?: unknown; workspace?: unknown } | undefined>;

interface Manifest {
  package?: { name?: unknown; "default-run"?: unknown; "rust-version"?: unknown };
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

  /** None for a manifest that only gathers a workspace. */
  get name(): string | undefined {
    return textOf(this.#manifest.package?.name);
  }

  /** The program that `cargo run` takes, of several. */
  get defaultRun(): string | undefined {
    return textOf(this.#manifest.package?.["default-run"]);
  }

  /** The name by which other crates know its library, and that library's root. */
  get library(): [name: string, file: string] {
    const { lib } = this.#manifest;
    const name = textOf(lib?.name) ?? this.name ?? "";
    return [name.replaceAll("-", "_"), path.join(this.folder, textOf(lib?.path) ?? "src/lib.rs")];
  }

  /** The root of each, by the name that it is built under. */
  get programs(): Map<string, string> {
    const { bin } = this.#manifest;
    const { files, folders } = this.#disk.list(path.join(this.folder, "src/bin"));
    const names = new Map([
      ["src/main.rs", this.name],
      ...files.map((file) => [`src/bin/${file}`, path.parse(file).name] as const),
      ...folders.map((name) => [`src/bin/${name}/main.rs`, name] as const),
    ]);
    for (const each of Array.isArray(bin) ? (bin as { name?: unknown; path?: unknown }[]) : []) {
      const file = textOf(each.path);
      if (file !== undefined) names.set(path.posix.normalize(file), textOf(each.name));
    }
    const all = Array.from(names, ([file, name]) => [name ?? file, path.join(this.folder, file)] as const);
    return new Map(all.filter(([, file]) => file.endsWith(".rs") && this.#disk.isFile(file)));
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

export function packageOf(disk: Disk, file: string): Package {
  return new Package(disk, packageFolderOf(disk, file));
}

/** That of the nearest manifest, or else the file's own folder. */
export function packageFolderOf(disk: Disk, file: string): string {
  const folder = path.dirname(file);
  return foldersUp(folder).find((each) => disk.isFile(path.join(each, MANIFEST))) ?? folder;
}

function manifestIn(disk: Disk, folder: string): Manifest {
  const file = path.join(folder, MANIFEST);
  return disk.derive(file, () => parseToml(disk.text(file) ?? ""));
}

function textOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
