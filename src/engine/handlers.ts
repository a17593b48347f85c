import { Project } from "./project.js";
import type { ProjectKey, Requests } from "./protocol.js";

type Handlers = {
  [Method in keyof Requests]: (...args: Parameters<Requests[Method]>) => Promise<ReturnType<Requests[Method]>>;
};

/** An editor may open many projects over its life; only the latest few are kept. */
const MAX_PROJECTS = 8;
const projects = new Map<string, Project>();

function projectOf({ root, entries }: ProjectKey): Project {
  const key = JSON.stringify([root, entries]);
  const project = projects.get(key) ?? new Project(root, entries);
  projects.delete(key);
  projects.set(key, project);
  for (const oldest of [...projects.keys()].slice(0, -MAX_PROJECTS)) projects.delete(oldest);
  project.refresh();
  return project;
}

export const handlers: Handlers = {
  async verdicts(key, questions) {
    const project = projectOf(key);
    const reach = await project.reachOf(key.language, key);
    return {
      verdicts: questions.map((question) => reach.verdictOf(key.file, question)),
      role: project.roleOf(key.file),
      hasTransport: reach.entries.length > 0 || project.hasTransport(),
    };
  },

  async servers(key, language) {
    return (await projectOf(key).reachOf(language)).entries;
  },

  async starts(key) {
    return (await projectOf(key).reachOf(key.language, key)).startsIn(key.file);
  },
};
