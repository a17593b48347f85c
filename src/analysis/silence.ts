/** Finds what keeps code from running while a server serves. */

import type { Instruction } from "../ir/ir.js";
import { append, closure } from "../util/collections.js";
import type { Edge } from "./activation.js";
import { placeOf } from "./places.js";
import type { Program, Routine, Site } from "./program.js";
import type { Server } from "./server.js";
import { Solver } from "./solver.js";
import type { Cause } from "./verdict.js";

/** None if nothing calls the code in any mode of this program. */
export function causeOf(program: Program, server: Server, site: Site): Cause | undefined {
  const cause = (kind: Cause["kind"], at: Site): Cause => ({ kind, place: placeOf(program, at) });
  const callers = callersInAnyMode(program, server);
  const sitesAbove = ({ routine }: Site): Site[] =>
    server.solution.visits.has(routine) ? [] : (callers.get(routine) ?? []).map(siteOf);

  for (const each of closure([site], sitesAbove)) {
    const { routine } = each;
    if (routine.code.directive === "not-serving") return cause("comment", routine.site(0));
    if (!server.solution.visits.has(routine)) continue;
    // The call runs, but takes another target: the serving command, not this one.
    if (server.solution.visitsOf(each).length > 0) return cause("mode", each);
    const last = lastRunBefore(server, each);
    const kind = last && routine.code.instructions[last.index]?.kind;
    if (last) return cause(kind === "exclude" ? "comment" : kind === "branch" ? "guard" : "exit", last);
  }
  return undefined;
}

const known = new WeakMap<Server, Map<Routine, Edge[]>>();

function callersInAnyMode(program: Program, server: Server): Map<Routine, Edge[]> {
  let callers = known.get(server);
  if (callers) return callers;
  known.set(server, (callers = new Map<Routine, Edge[]>()));
  const solver = new Solver(program, { entersHandlers: true });
  solver.solve(server.surveyed.routine);
  for (const activation of [...solver.activations.values()].flat())
    for (const edge of activation.edges) append(callers, edge.to.routine, edge);
  return callers;
}

function siteOf({ from, index }: Edge): Site {
  return from.routine.site(index);
}

/** The nearest instruction that runs while serving, and from which the text leads to the site. */
function lastRunBefore({ solution }: Server, { routine, index }: Site): Site | undefined {
  const previous = new Map<number, number[]>();
  for (const [at, instruction] of routine.code.instructions.entries())
    for (const next of successorsOf(instruction, at)) append(previous, next, at);
  const found = [...closure([index], (at) => previous.get(at) ?? [])];
  return found.map((at) => routine.site(at)).find((each) => solution.visitsOf(each).length > 0);
}

function successorsOf(instruction: Instruction, index: number): number[] {
  if (instruction.kind === "jump") return [instruction.target];
  if (instruction.kind === "return" || instruction.kind === "throw") return [];
  return "target" in instruction && typeof instruction.target === "number"
    ? [index + 1, instruction.target]
    : [index + 1];
}
