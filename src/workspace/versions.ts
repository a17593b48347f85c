import path from "node:path";
import { type Disk, openDisk } from "./disk.js";
import { MANIFEST, parseManifest } from "./manifest.js";
import { foldersUp } from "./root.js";

/** The version of a package that a file would load if it is installed, else the locked one, else the range that is asked for. */
export function versionRangeOf(name: string, file: string): string | undefined {
  const disk = openDisk();
  for (const folder of foldersUp(path.dirname(file))) {
    const { version } = parseManifest(disk.text(path.join(folder, "node_modules", name, MANIFEST)));
    if (typeof version === "string") return version;

    const manifest = parseManifest(disk.text(path.join(folder, MANIFEST)));
    const range = {
      ...manifest.peerDependencies,
      ...manifest.devDependencies,
      ...manifest.optionalDependencies,
      ...manifest.dependencies,
    }[name];
    if (typeof range === "string" && !range.startsWith("catalog:"))
      return hoistedVersion(disk, name, folder) ?? lockedVersion(disk, name, folder) ?? range;
  }
  return undefined;
}

/** What `npm ci` would install. */
function lockedVersion(disk: Disk, name: string, folder: string): string | undefined {
  const lock = path.join(folder, "package-lock.json");
  const { packages } = disk.derive(`lock ${lock}`, () => parseManifest(disk.text(lock))) as {
    packages?: Record<string, { version?: unknown } | null>;
  };
  const version = packages?.[`node_modules/${name}`]?.version;
  return typeof version === "string" ? version : undefined;
}

/** A workspace installs its packages' dependencies above them. */
function hoistedVersion(disk: Disk, name: string, folder: string): string | undefined {
  const workspace = foldersUp(folder).find(
    (above) => parseManifest(disk.text(path.join(above, MANIFEST))).workspaces !== undefined,
  );
  const { version } = parseManifest(workspace && disk.text(path.join(workspace, "node_modules", name, MANIFEST)));
  return typeof version === "string" ? version : undefined;
}
