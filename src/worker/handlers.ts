import { createRequire } from "node:module";
import path from "node:path";
import type { Analysis } from "../analysis/analysis.js";
import type { Question } from "../analysis/verdict.js";
import { PYPROJECT } from "../catalog/python/files.js";
import { LANGUAGES } from "../languages/index.js";
import { freezeDisk } from "../workspace/disk.js";
import type * as Fingerprint from "../workspace/fingerprint.js";
import { isNamed, type SourceLanguage } from "../workspace/language.js";
import { parserOf } from "../workspace/parsers.js";
import type { Session } from "../workspace/session.js";
import { Project } from "../workspace/project.js";
import { setOptimiser } from "./optimiser.js";
import type { FileKey, ProjectKey, Requests } from "./protocol.js";
import { survey } from "../workspace/reading.js";

const require = createRequire(import.meta.url);

/** An editor may open many projects over its life; only the latest few are kept. */
const MAX_PROJECTS = 8;
const projects = new Map<string, Project>();

function projectOf({ root, entries }: ProjectKey): Project {
  const key = JSON.stringify([root, entries]);
  const project =
    projects.get(key) ??
    new Project(
      { root, entries },
      LANGUAGES,
      [...projects.values()].find(({ files }) => files.root === root),
    );
  projects.delete(key);
  projects.set(key, project);
  for (const oldest of [...projects.keys()].slice(0, -MAX_PROJECTS)) projects.delete(oldest);
  project.refresh();
  return project;
}

/** The analysis with the linted text in it, and the name by which it knows that file. */
interface Analysed {
  session: Session;
  file: string;
}

function analyse(key: FileKey, project = projectOf(key), questions?: readonly Question[]): Analysed {
  const file = project.files.realPath(key.file);
  const suffices = (analysis: Analysis): boolean => !!questions?.every((each) => analysis.canAnswer(file, each));
  return { session: project.partOf(key.language).analyse({ file, text: key.text }, suffices), file };
}

export const handlers: Requests = {
  verdicts(key, questions) {
    const project = projectOf(key);
    const { session, file } = analyse(key, project, questions);
    const { analysis, codebase, declaresCommand } = session;
    return {
      verdicts: questions.map((question) => analysis.verdictOf(file, question)),
      role: codebase.roleOf(file),
      hasTransport: analysis.entries.length > 0 || project.parts.some(({ usesTransport }) => usesTransport),
      declaresCommand,
      isIgnored: project.files.isIgnored(file),
    };
  },

  truths(key) {
    const { session, file } = analyse(key);
    return session.analysis.truthsIn(file);
  },

  starts(key) {
    const { session, file } = analyse(key);
    return session.analysis.startsIn(file);
  },

  dependencyPrints(key) {
    const project = projectOf(key);
    const file = project.files.realPath(key.file);
    return project.partOf(key.language).dependencies({ file, text: key.text })?.printsFrom(file) ?? [];
  },

  unreadPackages(key, language) {
    const part = projectOf(key).partOf(language);
    return part.files.length === 0 ? [] : [...(part.dependencies()?.unread ?? [])];
  },

  covers(key, at) {
    return parserOf(projectOf(key).partOf(key.language).language).coverAt?.(key.text, at) ?? [];
  },

  outline(key) {
    const { session, file } = analyse(key);
    const starts = session.codebase.positionsOf(file)?.starts ?? [];
    const functions = session.codebase.moduleOf(file)?.functions;
    return {
      functions: functions
        ?.flatMap(({ name }, code) => (name === undefined ? [] : { name, at: starts[code] ?? 0 }))
        .sort((a, b) => a.at - b.at),
    };
  },

  inspect(language, file, text) {
    return parserOf(LANGUAGES.find((each) => isNamed(each, language)) as SourceLanguage).inspect?.(file, text);
  },

  servers(key, language) {
    const part = projectOf(key).partOf(language);
    return part.files.length === 0 ? [] : part.analyse().analysis.entries;
  },

  serverAt(key, file) {
    const project = projectOf(key);
    const fallback = path.basename(file) === PYPROJECT ? "python" : "javascript";
    const owner = project.parts.find(({ language }) => language.claims(file)) ?? project.partOf(fallback);
    if (owner.files.length === 0) return undefined;
    const { codebase, analysis } = owner.analyse();
    const source = codebase.resolve(file, file) ?? file;
    const labels = [project.files.realPath(file), source].map((candidate) => codebase.label(candidate));
    const entry = labels.find((label) => analysis.entries.includes(label));
    return entry === undefined ? undefined : analysis.entriesWithCommands.includes(entry) ? "subcommand" : "program";
  },

  servesFrom(key, language, file, at) {
    const part = projectOf(key).partOf(language);
    return part.files.length > 0 && part.analyse().analysis.serves(file, at);
  },

  freeze() {
    freezeDisk();
  },

  edited(key, files) {
    projectOf(key).refresh([...files]);
  },

  prepare(key, language, isBrief) {
    const part = projectOf(key).partOf(language);
    parserOf(part.language);
    if (isBrief) setOptimiser("quick");
    try {
      // The first verdict walks every program.
      part.analyse().analysis.verdictOf(key.root, { at: 0 });
    } finally {
      if (isBrief) setOptimiser("thorough");
    }
  },

  survey(key, language) {
    const project = projectOf(key);
    return survey(project.files, project.partOf(language));
  },

  isIgnored(key, file) {
    return projectOf(key).files.isIgnored(file);
  },

  fingerprint(key, watched, dependencies) {
    return (require("../workspace/fingerprint.js") as typeof Fingerprint).fingerprint(
      projectOf(key),
      watched,
      dependencies,
    );
  },
};
