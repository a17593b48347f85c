/** The packages in `node_modules`, in the layout of npm, Yarn or pnpm. */
import { isBuiltin } from "node:module";
import path from "node:path";
import { ResolverFactory } from "oxc-resolver";
import type { Installation } from "../../analysis/codebase.js";
import { ABSENT_API, KNOWN_PACKAGES, PRINT_WORD, UNREAD_PACKAGE } from "../../catalog/javascript/dependencies.js";
import { SCRIPT_EXTENSIONS } from "../../catalog/paths.js";
import type { Tree } from "../../workspace/language.js";
import { MANIFEST, parseManifest } from "../../workspace/manifest.js";
import { foldersUp, labelOf } from "../../workspace/root.js";
import { packageOf } from "./syntax/origins.js";

const HOME = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+(?=[\\/])/;

export function isInPackage(file: string): boolean {
  return HOME.test(file);
}

/** None if no entry has a `node_modules` above it. */
export function findInstallation({ root, disk }: Tree, entries: readonly string[]): Installation | undefined {
  const hasModules = (folder: string): boolean => disk.list(path.join(folder, "node_modules")).folders.length > 0;
  if (!entries.some((entry) => foldersUp(path.dirname(entry)).some(hasModules))) return undefined;

  const [imports, requires] = ["import", "require"].map(
    (form) => new ResolverFactory({ conditionNames: ["node", form], extensions: [".js", ".cjs", ".mjs"] }),
  ) as [ResolverFactory, ResolverFactory];
  // The project may itself lie in a `node_modules`.
  const own = HOME.exec(root + path.sep)?.[0];
  const homeOf = (file: string): string | undefined => [HOME.exec(file)?.[0]].find((home) => home !== own);
  return {
    homeOf,
    resolve(specifier, from, isImport) {
      const file = isBuiltin(specifier)
        ? undefined
        : (isImport ? imports : requires).sync(path.dirname(from), specifier).path;
      return file !== undefined && SCRIPT_EXTENSIONS.test(file) && homeOf(file) !== undefined ? file : undefined;
    },
    isCatalogued(specifier, isDirect) {
      const name = packageOf(specifier) ?? "";
      return UNREAD_PACKAGE.test(name) || (isDirect && KNOWN_PACKAGES.has(name));
    },
    printWord: PRINT_WORD,
    absentApi: ABSENT_API,
    textOf: (file) => disk.text(file) ?? "",
    titleOf(home) {
      const { name, version } = parseManifest(disk.text(path.join(home, MANIFEST)));
      return [name ?? path.basename(home), version].filter((part) => typeof part === "string").join(" ");
    },
    labelOf: (file) => labelOf(homeOf(file) ?? root, file),
  };
}
