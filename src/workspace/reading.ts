import { namesSdk, SDK_NAME } from "../catalog/sdks.js";
import { isInstalled } from "./listing.js";
import { mentions } from "./mentions.js";
import type { ProjectFiles } from "./project-files.js";
import type { Flaw } from "./language.js";
import { closure } from "../util/collections.js";
import type { LanguagePart } from "./language-part.js";

/** How much of a project's servers could be read. */
export interface Survey {
  /** Their entries, relative to the root. */
  servers: string[];
  /** The same, with those together that start one server. */
  entriesByServer: string[][];
  /** The files that a server may load, listed or not. Installed packages are left out. */
  served: string[];
  /** The files that may hide a write if they are not read: those served, programs, and what names an SDK. */
  needed: string[];
  /** The sources that are known not to be readable. */
  flaws: Map<string, Flaw>;
}

export function survey(project: ProjectFiles, part: LanguagePart): Survey {
  const mayHaveSources = [...part.files, ...project.entries, ...project.unlisted.entries].some((file) =>
    part.language.claims(file),
  );
  // A manifest may name a program in an ignored folder. The other languages' parsers are too slow to load on a chance.
  if (!mayHaveSources && part.language.name !== "javascript")
    return { servers: [], entriesByServer: [], served: [], needed: [], flaws: new Map() };

  const { codebase, analysis } = part.analyse();
  const importsOf = (file: string): string[] =>
    codebase.scanOf(file).specifiers.flatMap((name) => codebase.resolve(name, file) ?? []);
  const mayServe = (file: string): boolean => {
    const text = project.disk.text(file);
    return text === undefined ? mentions(file, SDK_NAME) : namesSdk(text) || codebase.scanOf(file).usesTransport;
  };

  const mentioning = codebase.files.filter(mayServe);
  const mayHaveServer =
    !part.language.declaresEveryMain ||
    analysis.entries.length + mentioning.length > 0 ||
    codebase.files.some((file) => project.disk.text(file) === undefined || codebase.scanOf(file).answersMethods);
  // A program may be declared in a manifest that stands for it, as in Python.
  const declared = (mayHaveServer ? codebase.declaredPrograms : []).flatMap((file) =>
    file.endsWith(".toml") ? [file, ...importsOf(file)] : file,
  );
  // With no server found, one may hide in whatever a program imports.
  const programs = analysis.entries.length > 0 ? declared : [...closure(declared, importsOf)];
  const loaded = analysis.loadedFiles;
  const suspects = new Set([...loaded, ...programs, ...mentioning]);
  for (const file of suspects) codebase.moduleOf(file);

  const behindUnread = closure(
    [...suspects].filter((file) => part.flawOf(file)),
    importsOf,
  );
  for (const file of behindUnread) codebase.moduleOf(file);

  const isOwn = (file: string): boolean => !isInstalled(project.root, file);
  const flaws = [...new Set([...codebase.files, ...suspects, ...behindUnread])]
    .filter(isOwn)
    .map((file) => [file, part.flawOf(file)] as const)
    .filter((entry): entry is [string, Flaw] => entry[1] !== undefined);
  return {
    servers: analysis.entries,
    entriesByServer: analysis.entriesByServer,
    served: [...new Set([...loaded, ...behindUnread])].filter(isOwn),
    needed: [...new Set([...suspects, ...behindUnread, ...analysis.unfinished])],
    flaws: new Map([...analysis.unfinished.map((file) => [file, "too-complex"] as const), ...flaws]),
  };
}
