import { SDK_NAME } from "../catalog/sdks.js";
import { isInstalled } from "../project/listing.js";
import { mentions } from "../project/mentions.js";
import type { ProjectFiles } from "../project/project-files.js";
import type { Flaw } from "../project/language.js";
import { closure } from "../reach/collections.js";
import type { LanguagePart } from "./language-part.js";
import type { Survey } from "./protocol.js";

/** Which files of one language a clean result depends on, and which files could not be read. */
export async function survey(project: ProjectFiles, part: LanguagePart): Promise<Survey> {
  const mayHaveSources = [...part.files, ...project.entries, ...project.unlisted.entries].some((file) =>
    part.language.claims(file),
  );
  // A manifest may name a program in an ignored folder. The other languages' parsers are too slow to load on a chance.
  if (!mayHaveSources && part.language.name !== "javascript")
    return { servers: [], served: [], needed: [], flaws: new Map() };

  const { codebase, reach } = await part.analyse();
  const importsOf = (file: string): string[] =>
    codebase.scanOf(file).specifiers.flatMap((name) => codebase.resolve(name, file) ?? []);
  const namesSdk = (file: string): boolean => {
    const text = project.disk.text(file);
    return text === undefined ? mentions(file, SDK_NAME) : SDK_NAME.test(text) || codebase.scanOf(file).usesTransport;
  };

  // A program may be declared in a manifest that stands for it, as in Python.
  const declared = codebase.declaredPrograms.flatMap((file) =>
    file.endsWith(".toml") ? [file, ...importsOf(file)] : file,
  );
  // With no server found, one may hide in whatever a program imports.
  const programs = reach.entries.length > 0 ? declared : [...closure(declared, importsOf)];
  const loaded = reach.loadedFiles;
  const suspects = new Set([...loaded, ...programs, ...codebase.files.filter(namesSdk)]);
  for (const file of suspects) codebase.summaryOf(file);

  const behindUnread = closure(
    [...suspects].filter((file) => part.flawOf(file)),
    importsOf,
  );
  for (const file of behindUnread) codebase.summaryOf(file);

  const isOwn = (file: string): boolean => !isInstalled(project.root, file);
  const flaws = [...new Set([...codebase.files, ...suspects, ...behindUnread])]
    .filter(isOwn)
    .map((file) => [file, part.flawOf(file)] as const)
    .filter((entry): entry is [string, Flaw] => entry[1] !== undefined);
  return {
    servers: reach.entries,
    served: [...new Set([...loaded, ...behindUnread])].filter(isOwn),
    needed: [...new Set([...suspects, ...behindUnread])],
    flaws: new Map(flaws),
  };
}
