import { LANGUAGES } from "../languages/index.js";
import { askEngine } from "../worker/client.js";
import type { ProjectKey, Survey } from "../worker/protocol.js";
import { withParsers } from "../workspace/parsers.js";

/** The engine's surveys of every language, as one. */
export async function surveyOf(project: ProjectKey): Promise<Survey> {
  const surveys: Survey[] = [];
  for (const { name } of LANGUAGES) surveys.push(await withParsers(() => askEngine("survey", project, name)));
  return {
    servers: surveys.flatMap(({ servers }) => servers),
    entriesByServer: surveys.flatMap(({ entriesByServer }) => entriesByServer),
    served: surveys.flatMap(({ served }) => served),
    needed: surveys.flatMap(({ needed }) => needed),
    flaws: new Map(surveys.flatMap(({ flaws }) => [...flaws])),
  };
}

export async function unreadPackagesOf(project: ProjectKey): Promise<string[]> {
  const titles: string[] = [];
  for (const { name } of LANGUAGES)
    titles.push(...(await withParsers(() => askEngine("unreadPackages", project, name))));
  return titles;
}
