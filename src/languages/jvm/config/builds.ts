/** Reads what a Maven or Gradle build file puts on the class path. */
import { XmlElement } from "@rgrove/parse-xml";
import { parseToml } from "../../../formats/toml.js";
import { childrenOf, parseXmlRoot } from "../../../formats/xml.js";
import { closure } from "../../../util/collections.js";

/** An artifact's id or, since a Gradle build is a program, the line that names it. */
export interface Mention {
  text: string;
  start: number;
}

export interface Build {
  file: string;
  /** Its dependencies go to the modules below it. */
  isParent: boolean;
  /** Those of the built program. */
  dependencies: Mention[];
  exclusions: string[];
  /** Also of a parent, a plugin or a managed dependency. A version may be a `${property}`. */
  versions: { text: string; version: string }[];
  properties: ReadonlyMap<string, string>;
}

const GRADLE_COMMENT = /\/\*(?<!["'*/]\/\*)[^]*?(?:\*\/|$)|(?<!:)\/\/.*/g;
const GRADLE_VARIABLE = /:\$\{?(\w+)\}?["']/;
const GRADLE_PROPERTY = /\b(\w+) *= *["']?(\d+\.\d[\w.-]*)/g;

interface VersionCatalog {
  versions?: Record<string, unknown>;
  libraries?: Record<string, string | { module?: string; name?: string; version?: string | { ref?: string } }>;
  bundles?: Record<string, string[]>;
}

/** `catalog` and `properties` are the texts of Gradle's version catalog and of its `gradle.properties`. */
export function parseBuild(file: string, text: string, catalog = "", properties = ""): Build {
  return { file, ...(file.endsWith(".xml") ? parseMaven(text) : parseGradle(text, catalog, properties)) };
}

function parseMaven(text: string): Omit<Build, "file"> {
  const root = parseXmlRoot(text);
  const project = root instanceof XmlElement ? [root] : [];
  const at = (from: readonly XmlElement[], ...names: string[]): XmlElement[] =>
    names.reduce((parents, name) => parents.flatMap(childrenOf).filter((child) => child.name === name), [...from]);
  const textAt = (element: XmlElement, name: string): string => at([element], name)[0]?.text.trim() ?? "";
  const shipped = at(project, "dependencies", "dependency").filter(
    (dependency) => !/^(?:test|provided)$/.test(textAt(dependency, "scope")),
  );
  return {
    isParent: project.some((element) => textAt(element, "packaging") === "pom"),
    dependencies: at(shipped, "artifactId").map(({ text: id, start, end }) => ({
      text: id.trim(),
      start: start + Math.max(text.slice(start, end).indexOf(id.trim()), 0),
    })),
    exclusions: at(shipped, "exclusions", "exclusion", "artifactId").map((id) => id.text.trim()),
    versions: [...closure(project, childrenOf)]
      .map((element) => ({ text: textAt(element, "artifactId"), version: textAt(element, "version") }))
      .filter(({ version }) => version !== ""),
    properties: new Map(
      at(project, "properties")
        .flatMap(childrenOf)
        .map(({ name, text: value }) => [name, value.trim()]),
    ),
  };
}

function parseGradle(source: string, catalog: string, properties: string): Omit<Build, "file"> {
  const code = source.replace(GRADLE_COMMENT, (comment) => comment.replace(/./g, " "));
  const lines = Array.from(code.matchAll(/\S.*/g), ({ 0: text, index: start }) => ({ text, start }));
  return {
    isParent: /\b(?:sub|all)projects\b/.test(code),
    dependencies: lines.filter(({ text }) => !/^(?:test\w+|compileOnly|exclude)\b/.test(text)),
    exclusions: lines.flatMap(({ text }) => (/\bexclude\b/.test(text) ? text : [])),
    versions: [
      ...lines.flatMap(({ text }) => /\b\d+\.\d+[\w.-]*/.exec(text)?.map((version) => ({ text, version })) ?? []),
      ...lines.flatMap(
        ({ text }) =>
          GRADLE_VARIABLE.exec(text)
            ?.slice(1)
            .map((name) => ({ text, version: `\${${name}}` })) ?? [],
      ),
      ...versionsIn(catalog, code),
    ],
    properties: new Map(
      Array.from(`${properties}\n${code}`.matchAll(GRADLE_PROPERTY), ([, name = "", value = ""]) => [name, value]),
    ),
  };
}

/** Those of a catalog's libraries that the build names, alone or in a bundle. */
function versionsIn(catalog: string, code: string): Build["versions"] {
  const { versions = {}, libraries = {}, bundles = {} } = (catalog ? parseToml(catalog) : {}) as VersionCatalog;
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
