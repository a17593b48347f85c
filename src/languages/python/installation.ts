/** The packages in a project's virtual environment. */
import path from "node:path";
import type { Installation } from "../../analysis/codebase.js";
import {
  ENVIRONMENTS,
  FOLLOWED_PACKAGE,
  KNOWN_PACKAGES,
  PRINT_WORD,
  PROTOCOL_PACKAGE,
} from "../../catalog/python/dependencies.js";
import { STANDARD_MODULES } from "../../catalog/python/library.js";
import { CHANNELS } from "../../catalog/python/redirects.js";
import type { Disk } from "../../workspace/disk.js";
import type { Tree } from "../../workspace/language.js";
import { foldersUp, isInside, labelOf } from "../../workspace/root.js";

const HOME = /^.*[\\/]site-packages[\\/][^\\/]+/;
const DISTRIBUTION = /^(.+?)-(\d[^-]*)\.dist-info$/;

export function isInPackage(file: string): boolean {
  return HOME.test(file);
}

/** The environment nearest to an entry, else the active one. None if that has no packages. */
export function findInstallation({ root, disk }: Tree, entries: readonly string[]): Installation | undefined {
  const folders = entries.flatMap((entry) => foldersUp(path.dirname(entry))).filter((each) => isInside(root, each));
  const site = [
    ...folders.flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name))),
    process.env.VIRTUAL_ENV,
  ]
    .flatMap((environment) => (environment ? siteFoldersOf(disk, environment) : []))
    .find((folder) => disk.list(folder).folders.length > 0);
  if (site === undefined) return undefined;

  const homeOf = (file: string): string | undefined => (isInside(site, file) ? HOME.exec(file)?.[0] : undefined);
  return {
    homeOf,
    resolve(specifier, from) {
      const isRelative = specifier.startsWith(".");
      if (isRelative ? !homeOf(from) : STANDARD_MODULES.has(topOf(specifier))) return undefined;
      const base = path.join(isRelative ? path.dirname(from) : site, specifier);
      return [path.join(base, "__init__.py"), `${base}.py`].find((file) => disk.isFile(file));
    },
    isCatalogued(specifier, isDirect) {
      const name = topOf(specifier);
      return PROTOCOL_PACKAGE.test(name) || FOLLOWED_PACKAGE.test(name) || (isDirect && KNOWN_PACKAGES.has(name));
    },
    printWord: PRINT_WORD,
    redirectsOf: (mention) => (/\bstdout\b/.test(mention) ? [CHANNELS.stream] : []),
    textOf: (file) => disk.text(file) ?? "",
    titleOf: (home) => distributionOf(disk, site, path.basename(home)),
    labelOf: (file) => labelOf(site, file),
  };
}

function topOf(specifier: string): string {
  return specifier.split("/")[0] as string;
}

function siteFoldersOf(disk: Disk, environment: string): string[] {
  const lib = path.resolve(environment, "lib");
  const versions = disk.list(lib).folders.filter((name) => /^(?:python|pypy)\d/.test(name));
  return [...versions.map((name) => path.join(lib, name)), path.resolve(environment, "Lib")].map((folder) =>
    path.join(folder, "site-packages"),
  );
}

/** A distribution lists the files that it has installed, and need not have the name of its module. */
function distributionOf(disk: Disk, site: string, top: string): string {
  const holds = (folder: string): boolean =>
    (disk.text(path.join(site, folder, "RECORD")) ?? "").split("\n").some((line) => line.split(/[/,]/)[0] === top);
  const folder = disk.list(site).folders.find((name) => DISTRIBUTION.test(name) && holds(name));
  return folder?.replace(DISTRIBUTION, "$1 $2") ?? top.replace(/\.py$/, "");
}
