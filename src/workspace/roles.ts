/** Tells sources from scripts and tests. */

import path from "node:path";
import type { FileRole } from "../analysis/codebase.js";
import { SCRIPT_PATH, TEST_PATH } from "../catalog/paths.js";
import { memo } from "../util/collections.js";
import type { Resolver, SourceLanguage } from "./language.js";
import { labelOf } from "./root.js";

/** For a path that is relative to the root or to a package. */
export function roleByPath(relative: string, language: SourceLanguage): FileRole {
  const label = relative.replace(/^(?:\.\.\/)+/, "");
  return language.roleOf?.(label) ?? (TEST_PATH.test(label) ? "test" : SCRIPT_PATH.test(label) ? "script" : "source");
}

/** The declared programs that a user can start, as opposed to what a package only exports. */
export function commandsOf({ declaredPrograms, declaredLibraries = [] }: Resolver): string[] {
  return declaredPrograms.filter((file) => !declaredLibraries.includes(file));
}

/**
 * A manifest counts for more than a name: `test-runner.js` is no test if it is a `bin`, nor is `packages/spec` a folder of
 * tests if it declares a command. A package inside a folder of tests is still a fixture.
 */
export function rolesOf(
  { label }: { label: (file: string) => string },
  language: SourceLanguage,
  resolver: Resolver,
): (file: string) => FileRole {
  const declared = new Set(resolver.declaredPrograms);
  const withCommands = new Set(commandsOf(resolver).map((file) => resolver.packageOf(file)));
  const roles = new Map<string, FileRole>();
  return (file) =>
    memo(roles, file, () => {
      const role = roleByPath(label(file), language);
      const home = role === "test" ? resolver.packageOf(file) : undefined;
      if (home === undefined || !withCommands.has(home) || TEST_PATH.test(`${label(path.dirname(home))}/`)) return role;
      return declared.has(file) ? "source" : roleByPath(labelOf(home, file), language);
    });
}
