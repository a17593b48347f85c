import fs from "node:fs";
import path from "node:path";
import { findRoot, foldersUp, isInside } from "../workspace/root.js";
import { UsageError } from "./usage-error.js";

/** The root of the one project that holds the paths, and the paths made absolute. */
export function locate(given: readonly string[]): { root: string; paths: string[] } {
  const paths = given.map(existing);
  const folders = paths.map((item) => (fs.statSync(item).isDirectory() ? item : path.dirname(item)));
  const common = foldersUp(folders[0] as string).find((folder) => folders.every((other) => isInside(folder, other)));
  if (common === undefined) throw new UsageError("the paths must lie in one project.");
  return { root: findRoot(common, process.cwd()), paths };
}

export function existing(item: string): string {
  if (!fs.existsSync(item)) throw new UsageError(`${item} does not exist.`);
  // A linked file belongs to the project that holds the link, so that no fix follows it out of there.
  const absolute = path.resolve(item);
  if (fs.statSync(item).isDirectory()) return fs.realpathSync(item);
  return isInside(process.cwd(), absolute)
    ? absolute
    : path.join(fs.realpathSync(path.dirname(absolute)), path.basename(absolute));
}
