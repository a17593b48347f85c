/** Reads what a Maven or Gradle build file puts on the class path. */
import { XmlElement } from "@rgrove/parse-xml";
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

/** Strings are matched too, since a glob in one looks like the start of a comment. */
const GRADLE_TOKEN = /"""[^]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\/\*[^]*?(?:\*\/|$)|\/\/.*)/g;

export function parseBuild(file: string, text: string): Build {
  return { file, ...(file.endsWith(".xml") ? parseMaven(text) : parseGradle(text)) };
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

function parseGradle(source: string): Omit<Build, "file"> {
  const code = source.replace(GRADLE_TOKEN, (token, comment?: string) => comment?.replace(/./g, " ") ?? token);
  const lines = Array.from(code.matchAll(/\S.*/g), ({ 0: text, index: start }) => ({ text, start }));
  return {
    isParent: /\b(?:sub|all)projects\b/.test(code),
    // A string that starts with a dash is an option of some tool, such as ProGuard's `-dontwarn`.
    dependencies: lines.filter(({ text }) => !/^(?:test\w+|compileOnly|exclude|["']-)\b/.test(text)),
    exclusions: lines.flatMap(({ text }) => (/\bexclude\b/.test(text) ? text : [])),
    versions: lines.flatMap(({ text }) => /\b\d+\.\d+[\w.-]*/.exec(text)?.map((version) => ({ text, version })) ?? []),
    properties: new Map(),
  };
}
