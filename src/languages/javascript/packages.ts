import path from "node:path";
import { parseTsconfig, type TsConfigJson } from "get-tsconfig";
import { BUILD_FOLDER, BUILD_FORMAT_FOLDER, SOURCE_FOLDER } from "../../catalog/paths.js";
import type { Tree } from "../../workspace/language.js";
import { MANIFEST, type Manifest, parseManifest } from "../../workspace/manifest.js";
import { isInside, labelOf } from "../../workspace/root.js";
import { memo } from "../../util/collections.js";

export interface Package {
  folder: string;
  manifest: Manifest;
  compilerOptions: TsConfigJson.CompilerOptions;
}

/** The packages of a project, and where each keeps the source of what it builds. */
export class Packages {
  readonly all: Package[];
  readonly #byFolder = new Map<string, Package>();
  readonly #outputs = new Map<Package, string[]>();
  readonly #root: string;

  constructor({ root, disk, files }: Tree) {
    this.#root = root;
    // Reading a file is what makes a later change to it noticed.
    const configs = new Set(
      files.filter((file) => /^[jt]sconfig.*\.json$/.test(path.basename(file)) && disk.read(file)),
    );
    const folders = new Set([
      root,
      ...files.filter((file) => path.basename(file) === MANIFEST).map((file) => path.dirname(file)),
    ]);
    this.all = [...folders].map((folder) => {
      const config = path.join(folder, "tsconfig.json");
      return {
        folder,
        manifest: parseManifest(disk.text(path.join(folder, MANIFEST))),
        compilerOptions: configs.has(config) ? compilerOptionsOf(config) : {},
      };
    });
    for (const found of this.all) this.#byFolder.set(found.folder, found);
  }

  of(file: string): Package {
    const folder = path.dirname(file);
    return memo(this.#byFolder, folder, () =>
      isInside(this.#root, folder) ? this.of(folder) : (this.all[0] as Package),
    );
  }

  /** Where the source of a built file may lie, likeliest first, with the built file's extension. */
  sourcePathsOf(built: string): string[] {
    const { folder, compilerOptions } = this.of(built);
    const [first = "", second = ""] = labelOf(folder, built).split("/");
    const outputs = [
      ...(typeof compilerOptions.outDir === "string" ? [compilerOptions.outDir] : []),
      ...(BUILD_FOLDER.test(first)
        ? [first, ...(BUILD_FORMAT_FOLDER.test(second) ? [path.join(first, second)] : [])]
        : []),
    ].map((output) => path.resolve(folder, output));
    const sources = [
      ...(typeof compilerOptions.rootDir === "string" ? [compilerOptions.rootDir] : []),
      SOURCE_FOLDER,
      ".",
    ];
    return outputs
      .filter((output) => isInside(output, built))
      .flatMap((output) => sources.map((source) => path.resolve(folder, source, labelOf(output, built))));
  }

  /** Whether the file is surely compiled output. `lib` and `bin` often hold source. */
  isBuilt(file: string): boolean {
    const outputs = memo(this.#outputs, this.of(file), ({ folder, compilerOptions: { outDir } }) =>
      ["dist", "build", "out", ...(typeof outDir === "string" ? [outDir] : [])]
        .map((output) => path.resolve(folder, output))
        .filter((output) => output !== folder),
    );
    return outputs.some((output) => isInside(output, file));
  }
}

function compilerOptionsOf(config: string): TsConfigJson.CompilerOptions {
  try {
    return parseTsconfig(config).compilerOptions ?? {};
  } catch {
    // It may extend a package that is not installed. The usual folder names still apply.
    return {};
  }
}
