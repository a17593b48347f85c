import { askEngine } from "../worker/client.js";
import type { ProjectKey, Survey } from "../worker/protocol.js";

/** The engine's surveys of several languages, as one. */
export function surveyOf(project: ProjectKey, languages: readonly string[]): Survey {
  const surveys = languages.map((language) => askEngine("survey", project, language));
  return {
    servers: surveys.flatMap(({ servers }) => servers),
    served: surveys.flatMap(({ served }) => served),
    needed: surveys.flatMap(({ needed }) => needed),
    flaws: new Map(surveys.flatMap(({ flaws }) => [...flaws])),
  };
}
