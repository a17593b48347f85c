import fs from "node:fs";
import path from "node:path";
import { memo } from "../util/collections.js";
import type { Resolver } from "./language.js";
import { isInside } from "./root.js";

/** The one name of a file, however links lead to it. It starts with the root as given, which may be a link itself. */
export function realPathIn(root: string, file: string): string {
  const [realRoot, real] = [realPathOf(root), realPathOf(file)];
  return isInside(realRoot, real) ? path.join(root, path.relative(realRoot, real)) : real;
}

/** A file that is not saved yet, or that may not be looked at, still lies in a real folder. */
function realPathOf(file: string): string {
  try {
    return fs.realpathSync(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(realPathOf(folder), path.basename(file));
  }
}

/**
 * A resolver that answers with real paths. Node looks for a linked file's imports where the file lies, and Python and
 * Java where the link does, so both places are tried.
 */
export function followingLinks(
  resolver: Resolver,
  links: readonly string[],
  realPath: (file: string) => string,
): Resolver {
  const linkTo = new Map<string, string>();
  const follow = (file: string): string => {
    const real = realPath(file);
    if (real !== file) memo(linkTo, real, () => file);
    return real;
  };
  links.forEach(follow);
  const { packages } = resolver;
  return {
    get declaredPrograms() {
      return resolver.declaredPrograms.map(follow);
    },
    resolve(specifier, from) {
      const link = linkTo.get(from);
      const file = resolver.resolve(specifier, from) ?? (link && resolver.resolve(specifier, link));
      return file && follow(file);
    },
    matching(pattern, from) {
      const [files, link] = [resolver.matching(pattern, from), linkTo.get(from)];
      return (files.length === 0 && link ? resolver.matching(pattern, link) : files).map(follow);
    },
    hoistsImports: (file) => resolver.hoistsImports(file),
    isBuiltin: (specifier) => resolver.isBuiltin(specifier),
    packageOf: (file) => resolver.packageOf(file),
    launchesOf: (file) => resolver.launchesOf?.(linkTo.get(file) ?? file).map((files) => files.map(follow)) ?? [],
    hooksOf: (file) => resolver.hooksOf?.(linkTo.get(file) ?? file).map(follow) ?? [],
    holds: (circumstance, file) => resolver.holds(circumstance, file),
    declaredLibraries: resolver.declaredLibraries?.map(follow),
    packages: packages && {
      nameOf: (file) => packages.nameOf(linkTo.get(file) ?? file),
      specifierOf: (name) => packages.specifierOf(name),
      pluginsFor: (file) =>
        packages.pluginsFor?.(linkTo.get(file) ?? file).map((plugin) => ({ ...plugin, file: follow(plugin.file) })) ??
        [],
      enclosing(file) {
        const enclosing = packages.enclosing(linkTo.get(file) ?? file);
        return enclosing && follow(enclosing);
      },
    },
  };
}
