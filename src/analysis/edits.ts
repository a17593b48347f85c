/**
 * Most edits change nothing that the analysis has found: a new call of a helper that only computes, another argument for
 * a library. To show that, the old and the new instructions are each run in a trial, wherever their function ran. If
 * neither leaves a mark and both give the same values, the analysis still holds for all but the functions that they call.
 */
import { type Change, instructionsOf, isVariable, partsOf, type Passage } from "../ir/changes.js";
import type { Instruction, Temporary, Variable } from "../ir/ir.js";
import { closure } from "../util/collections.js";
import type { Activation } from "./activation.js";
import { evaluate } from "./expressions.js";
import type { Frame } from "./frame.js";
import { nameOf } from "./guards.js";
import type { Routine } from "./program.js";
import type { Solver } from "./solver.js";
import { Trial } from "./trial.js";

/** What the analysis no longer knows after an edit. */
export interface Reach {
  /** The functions that the old or the new instructions call. */
  routines: Set<Routine>;
  /** Which modes use a logger. */
  logs: boolean;
}

type Place = Variable | Temporary;

const PLAIN_INSTRUCTIONS: ReadonlySet<string> = new Set(["assign", "call", "store", "branch", "jump", "loop"]);

/** None if the edit may matter. The solvers are then spoilt, and must not be used again. */
export function reachOf(solvers: readonly Solver[], routine: Routine, change: Change): Reach | undefined {
  const reach: Reach = { routines: new Set(), logs: false };
  const reached = solvers
    .flatMap((solver) => (solver.activations.get(routine) ?? []).map((activation) => [solver, activation] as const))
    .filter(([, activation]) => activation.ran(change.removed.start));
  if (reached.length > 0 && ![change.removed, change.inserted].every(standsAlone)) return undefined;
  return reached.every(([solver, activation]) => holdsIn(solver, activation, change, reach)) ? reach : undefined;
}

function holdsIn(solver: Solver, activation: Activation, change: Change, reach: Reach): boolean {
  const { removed, inserted } = change;
  const { lastRun, mayReturn, runsAtStart, edges } = activation;
  if (!lastRun || !mayReturn) return false;
  const [removedPlaces, insertedPlaces] = [removed, inserted].map(placesSetIn) as [Place[], Place[]];
  const isInput = (kind: Place["kind"], slot: number): boolean =>
    !removedPlaces.some((place) => place.kind === kind && place.slot === slot);
  const isOutput = (place: Place): boolean => change.isShared(place.kind === "variable" ? place : place.slot);

  const outcomeOf = (passage: Passage, places: Place[]): string | undefined => {
    const trial = new Trial(solver, runsAtStart);
    const frame = trial.runPassage(passage, lastRun, isInput);
    for (const routine of trial.activations.keys()) reach.routines.add(routine);
    reach.logs ||= trial.logs;
    return frame && describe(frame, places.filter(isOutput));
  };
  // Where calls share a context, the old ones lead further than they do in a trial.
  const called = edges.filter(({ index }) => removed.start <= index && index < removed.end).map(({ to }) => to);
  for (const { routine } of closure(called, (callee) => callee.edges.map(({ to }) => to))) reach.routines.add(routine);

  const before = outcomeOf(removed, removedPlaces);
  return before !== undefined && before === outcomeOf(inserted, insertedPlaces);
}

/** The values at the places, and the names by which a guard may judge them. */
function describe(frame: Frame, places: readonly Place[]): string {
  const lines = places.map((place) => {
    const ids = evaluate(frame, place).map(({ id }) => id);
    return `${place.kind} ${place.slot} ${nameOf(frame, place)} ${ids.sort().join()}`;
  });
  return [...new Set(lines)].sort().join("\n");
}

/**
 * Whether the passage runs from its start to its end, and defines nothing. What it sets must be set nowhere else, and what
 * it reads not after it, since only the last values of a run are kept.
 */
function standsAlone(passage: Passage): boolean {
  const { code, start, end } = passage;
  const instructions = instructionsOf(passage);
  const parts = partsOf(instructions);
  const staysInside = (each: Instruction): boolean =>
    each.kind === "branch" || each.kind === "jump"
      ? start <= each.target && each.target <= end
      : PLAIN_INSTRUCTIONS.has(each.kind);
  if (!instructions.every(staysInside) || parts.some(({ kind }) => kind === "function" || kind === "class"))
    return false;

  const keysOf = (places: readonly Place[]): Set<string> =>
    new Set(places.map((place) => `${place.kind === "variable" ? place.level : ""} ${place.slot}`));
  const [earlier, later] = [
    placesSetIn({ code, start: 0, end: start }),
    placesSetIn({ code, start: end, end: Infinity }),
  ];
  const [setElsewhere, setLater] = [keysOf([...earlier, ...later]), keysOf(later)];
  return (
    [...keysOf(placesSetIn(passage))].every((key) => !setElsewhere.has(key)) &&
    [...keysOf(parts.flatMap((part) => (isVariable(part) ? part : [])))].every((key) => !setLater.has(key))
  );
}

function placesSetIn(passage: Passage): Place[] {
  return instructionsOf(passage).flatMap((each, offset): Place | [] => {
    if (each.kind === "call")
      return { kind: "temporary", slot: each.result, call: passage.start + offset, name: undefined };
    return each.kind === "assign" ? each.target : [];
  });
}
