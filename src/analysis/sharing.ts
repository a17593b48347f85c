/** What a server shares with the other things that its project can do. */

import { append } from "../util/collections.js";
import { OtherModes } from "./other-modes.js";
import type { Program } from "./program.js";
import type { Servers } from "./servers.js";
import type { Survey } from "./survey.js";

export interface Sharing {
  survey: Survey;
  modes: OtherModes;
  /**
   * Where the survey was too vague to prove that other modes leave a function alone, imports decide: these files can be
   * reached without passing one that starts a server. Each maps to the program that reaches it.
   */
  files: ReadonlyMap<string, string>;
}

export function sharingOf(program: Program, survey: Survey, servers: Servers, served: ReadonlySet<string>): Sharing {
  const modes = new OtherModes(program, survey, servers, served);
  return { survey, modes, files: survey.solver.isVague ? sharedFiles(program, servers, modes.programs) : new Map() };
}

function sharedFiles(program: Program, { all }: Servers, programs: ReadonlySet<string>): Map<string, string> {
  const starting = new Set(all.flatMap(({ anchors }) => [...anchors.keys()].map(({ routine }) => routine.file.path)));
  // A computed import is in no scan.
  const loaded = new Map<string, string[]>();
  for (const { solution } of all) {
    for (const [file, { loadedBy }] of solution.solver.modules)
      if (loadedBy) append(loaded, loadedBy.from.routine.file.path, file);
  }
  const shared = new Map([...programs].map((file) => [file, file]));
  for (const [file, by] of shared) {
    for (const below of [...program.importsOf(file), ...(loaded.get(file) ?? [])])
      if (!shared.has(below) && !starting.has(below)) shared.set(below, by);
  }
  // The files that lead to an anchor were followed closely.
  for (const file of [...starting, ...program.focus]) shared.delete(file);
  return shared;
}
