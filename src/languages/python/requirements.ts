/** Reads what a project's lock files and manifests say of the version of one package. */
import { createRequire } from "node:module";
import path from "node:path";
import type * as Pip from "pip-requirements-js";
import type * as Semver from "semver";
import * as files from "../../catalog/python/files.js";
import type { Disk } from "../../workspace/disk.js";
import { foldersUp } from "../../workspace/root.js";
import { inlineMetadataIn } from "./metadata.js";
import { parseToml } from "../../formats/toml.js";

const require = createRequire(import.meta.url);

/** PEP 440 specifiers, any one of which may hold. */
export type Choices = readonly string[];

interface Requirement {
  choices: Choices;
  /** It holds only on some platforms or interpreters. */
  hasMarker: boolean;
}

type Table = Record<string, unknown>;

/** A version has to meet each of the lists. A script's own metadata comes first, then a lock, then the manifests. */
export function requirementsOf(disk: Disk, name: string, file: string, source: string): Choices[] {
  const metadata = inlineMetadataIn(source);
  if (metadata !== "") {
    const lock = lockedIn(disk, `${file}.lock`, name);
    return lock.length > 0 ? [lock] : combined(parsed(stringsIn(parseToml(metadata).dependencies), name));
  }
  const folders = foldersUp(path.dirname(file));
  const home = folders.find((folder) => disk.list(folder).files.some((each) => files.MANIFEST.test(each)));
  if (home === undefined) return [];
  const isWorkspace = (folder: string): boolean =>
    files.WORKSPACE.test(disk.text(path.join(folder, files.PYPROJECT)) ?? "");
  const filesIn = (folder: string | undefined, pattern: RegExp): string[] =>
    folder === undefined
      ? []
      : disk.list(folder).files.flatMap((each) => (pattern.test(each) ? path.join(folder, each) : []));

  const locks = filesIn(foldersUp(home).find(isWorkspace) ?? home, files.LOCK);
  const locked = locks.flatMap((lock) => lockedIn(disk, lock, name));
  if (locked.length > 0) return [locked];
  const manifests = [...filesIn(home, files.MANIFEST), ...filesIn(path.join(home, "requirements"), /\.txt$/)];
  return combined(manifests.flatMap((manifest) => declaredIn(manifest, disk.text(manifest) ?? "", name)));
}

function combined(requirements: readonly Requirement[]): Choices[] {
  const marked = requirements.flatMap(({ choices, hasMarker }) => (hasMarker ? choices : []));
  const plain = requirements.flatMap(({ choices, hasMarker }) => (hasMarker ? [] : [choices]));
  return marked.length > 0 ? [...plain, marked] : plain;
}

function lockedIn(disk: Disk, lock: string, name: string): Choices {
  const text = disk.text(lock) ?? "";
  if (path.basename(lock) === files.PIPFILE_LOCK)
    return entriesFor(tableAt(parseJson(text), "default"), name).flatMap((entry) => stringsIn(tableAt(entry).version));
  // A lock can be megabytes long, so only the package's own tables are parsed.
  const heading = new RegExp(`^name *= *["']${spellingsOf(name)}["']`, "im");
  const tables = text.split(/^\[\[packages?\]\]/m).filter((table) => heading.test(table));
  return tables.flatMap((table) => stringsIn(parseToml(table).version)).map((version) => `==${version}`);
}

function declaredIn(manifest: string, text: string, name: string): Requirement[] {
  if (!new RegExp(spellingsOf(name), "i").test(text)) return [];
  switch (path.basename(manifest)) {
    case files.PYPROJECT: {
      const data = parseToml(text);
      const project = tableAt(data, "project");
      const lists = [project.dependencies, project["optional-dependencies"], data["dependency-groups"]];
      const poetry = entriesFor(tableAt(data, "tool", "poetry", "dependencies"), name);
      return [...parsed(stringsIn(lists), name), ...poetry.map(constraintOf)];
    }
    case files.PIPFILE:
      return entriesFor(tableAt(parseToml(text), "packages"), name).map(constraintOf);
    case "setup.py":
      return parsed(
        Array.from(text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), ([, double, single]) => double ?? single ?? ""),
        name,
      );
    default:
      // pip's own options follow a requirement, and in setup.cfg a key may precede one.
      return parsed(
        text.split(/\r?\n/).map((line) => line.replace(/^install_requires *=|\s(?:--.*|\\\s*)$/g, "")),
        name,
      );
  }
}

/** Those of the PEP 508 lines that are about the package. The parser is loaded only for one with a version. */
function parsed(lines: readonly string[], name: string): Requirement[] {
  const isAbout = new RegExp(String.raw`^\s*${spellingsOf(name)}(?![\w.-])`, "i");
  return lines.flatMap((line) => {
    if (!isAbout.test(line)) return [];
    if (!/[<>=]/.test(line)) return { choices: [""], hasMarker: false };
    const requirement = parseRequirement(line.trim());
    if (requirement?.type !== "ProjectName") return [];
    const specifiers = (requirement.versionSpec ?? []).map(({ operator, version }) => operator + version);
    return { choices: [specifiers.join()], hasMarker: requirement.environmentMarkerTree !== undefined };
  });
}

/** Poetry's and Pipenv's: a text, a table with a `version`, or a list of such tables. */
function constraintOf(entry: unknown): Requirement {
  const texts = [entry].flat().map((each) => stringsIn(typeof each === "string" ? each : tableAt(each).version)[0]);
  const choices = texts.flatMap((text = "") => text.split("||")).map((text) => text.split(",").map(specifierOf).join());
  return { choices, hasMarker: false };
}

/** Poetry takes `^` and `~` from npm, and a bare version for an exact one. */
function specifierOf(written: string): string {
  const text = written.trim();
  if (/^\d/.test(text)) return `==${text}`;
  if (!/^(?:\^|~(?!=))/.test(text)) return text === "*" ? "" : text;
  const range = (require("semver") as typeof Semver).validRange(text, { loose: true }) ?? "";
  return range.replace(/-0$/, "").replace(" ", ",");
}

function parseRequirement(line: string): Pip.Requirement | null {
  const pip = require("pip-requirements-js") as typeof Pip;
  try {
    return pip.parsePipRequirementsLine(line);
  } catch (error) {
    if (error instanceof pip.RequirementsSyntaxError || error instanceof RangeError) return null;
    throw error;
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** In a package's name, letter case and the kind of separator do not count. */
function spellingsOf(name: string): string {
  return name.replaceAll("-", "[-_.]");
}

function entriesFor(table: Table, name: string): unknown[] {
  const isName = new RegExp(`^${spellingsOf(name)}$`, "i");
  return Object.entries(table).flatMap(([key, value]) => (isName.test(key) ? [value] : []));
}

function tableAt(data: unknown, ...[key, ...rest]: string[]): Table {
  const table = typeof data === "object" && data !== null ? (data as Table) : {};
  return key === undefined ? table : tableAt(table[key], ...rest);
}

function stringsIn(data: unknown): string[] {
  return typeof data === "string" ? [data] : Object.values(tableAt(data)).flatMap(stringsIn);
}
