/** Goes between the text of a file and its instructions. */

import type { Range } from "../ir/positions.js";
import type { Program, Site } from "./program.js";
import type { Place } from "./verdict.js";

/** None if the file does not parse. */
export function siteAt(program: Program, file: string, offset: number): Site | undefined {
  const source = program.file(file);
  const point = source.module && program.positionsOf(file)?.pointAt(offset);
  if (!point) return undefined;
  const routine = source.routine(point.code);
  const { instructions } = routine.code;
  const found = instructions[point.index];
  if (found?.kind !== "load" || !found.ifHoisted || program.codebase.hoistsImports(file))
    return routine.site(point.index);
  // An import that the build leaves in its place has a second instruction there.
  return routine.site(instructions.findLastIndex((each) => each.kind === "load" && each.specifier === found.specifier));
}

/** The code that launches a program has no text, and stands at the start of the entry. */
export function rangeOf(program: Program, { routine: { file, index: code }, index }: Site): Range {
  const positions = program.file(file.path) === file ? program.positionsOf(file.path) : undefined;
  return positions?.rangeOf({ code, index }) ?? [0, 0];
}

export function placeOf(program: Program, site: Site): Place {
  const { codebase } = program;
  const { path } = site.routine.file;
  return { file: codebase.label(path), line: codebase.lineOf(path, rangeOf(program, site)[0]) };
}
