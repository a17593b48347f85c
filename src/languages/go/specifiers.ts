/** A module of the analysis is a file, where Go imports packages. So a specifier names the file that declares a name. */

/** The next file of the package, which with an import's own path makes every file of a program reachable. */
export const SIBLING = ".";

/** Patterns. The first two are for a program: its files with variables to set, and those with an `init`. */
export const [WITH_VARIABLES, WITH_INIT, WITH_METHODS] = ["<variables>", "<init>", "<methods>"];

export function declaredIn(importPath: string, name: string): string {
  return `${importPath}#${name}`;
}

/** In the file's own package, or else in one that it imports with a dot. As a pattern: the other files that declare it. */
export function declaredNearby(name: string, dotImport = ""): string {
  return declaredIn(SIBLING + dotImport, name);
}
