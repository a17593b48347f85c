/** The versions that a Gradle build gives by a variable, or by an alias of its version catalog. */
import { parseToml } from "../../../formats/toml.js";
import type { Build } from "./builds.js";

const VARIABLE = /:\$\{?(\w+)\}?["']/;
const DEFINITION = /\b(\w+) *= *["']?(\d+\.\d[\w.-]*)/g;

interface VersionCatalog {
  versions?: Record<string, unknown>;
  libraries?: Record<string, string | { module?: string; name?: string; version?: string | { ref?: string } }>;
  bundles?: Record<string, string[]>;
}

/** `nearest` reads a file in the build's folder or above it. */
export function indirectVersionsOf({ dependencies }: Build, nearest: (name: string) => string): Build["versions"] {
  const lines = dependencies.map(({ text }) => text);
  const definitions = [nearest("gradle.properties"), ...lines].join("\n").matchAll(DEFINITION);
  const variables = new Map(Array.from(definitions, ([, name, version]) => [name, version]));
  return [
    ...lines.flatMap((text) => {
      const version = variables.get(VARIABLE.exec(text)?.[1]);
      return version ? { text, version } : [];
    }),
    ...versionsIn(parseToml(nearest("gradle/libs.versions.toml")), lines.join("\n")),
  ];
}

/** Those of a catalog's libraries that the code names, alone or in a bundle. */
function versionsIn({ versions = {}, libraries = {}, bundles = {} }: VersionCatalog, code: string): Build["versions"] {
  const named = new Set(code.match(/(?<=\blibs\.)[\w.]+/g));
  const isNamed = (alias: string): boolean => named.has(alias.replace(/[-_]/g, "."));
  const bundled = Object.entries(bundles).flatMap(([alias, aliases]) => (isNamed(`bundles.${alias}`) ? aliases : []));
  return Object.entries(libraries).flatMap(([alias, library]) => {
    if (!isNamed(alias) && !bundled.includes(alias)) return [];
    if (typeof library === "string") return { text: library, version: library.split(":")[2] ?? "" };
    const version = typeof library.version === "string" ? library.version : versions[library.version?.ref ?? ""];
    return typeof version === "string" ? { text: String(library.module ?? library.name), version } : [];
  });
}
