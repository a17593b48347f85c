/**
 * Most edits change nothing that the analysis has found: a new call of a helper that only computes, another argument for
 * a library. To show that, the old and the new instructions are each run in a trial, wherever their function ran. If
 * neither leaves a mark, and both give and store the same values, the analysis still holds for all but the functions that
 * they call.
 */
import {
  type Change,
  instructionsOf,
  isStraight,
  isVariable,
  partsBelow,
  partsOf,
  type Passage,
} from "../ir/changes.js";
import type { Instruction, Temporary, Variable } from "../ir/ir.js";
import { closure } from "../util/collections.js";
import type { Activation } from "./activation.js";
import { evaluate } from "./expressions.js";
import type { Footprint } from "./footprint.js";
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
  /** What these hold. That is of no account for as long as nothing reads them. */
  cells: Footprint["unread"];
}

interface Outcome {
  outputs: string;
  footprint: Footprint;
}

type Place = Variable | Temporary;

/** No function has a temporary in this slot. */
const RESULT: Temporary = { kind: "temporary", slot: -1, call: undefined, name: undefined };

const PLAIN_INSTRUCTIONS: ReadonlySet<string> = new Set(["assign", "call", "store", "branch", "jump", "loop"]);

/** None if the edit may matter. The solvers are then spoilt, and must not be used again. */
export function reachOf(solvers: readonly Solver[], routine: Routine, edit: Change): Reach | undefined {
  const change = withoutReturns(edit);
  const reach: Reach = { routines: new Set(), logs: false, cells: new Set() };
  const reached = solvers
    .flatMap((solver) => (solver.activations.get(routine) ?? []).map((activation) => [solver, activation] as const))
    .filter(([, activation]) => activation.ran(change.removed.start));
  if (reached.length > 0 && ![change.removed, change.inserted].every(standsAlone)) return undefined;
  return reached.every(([solver, activation]) => holdsIn(solver, activation, change, reach)) ? reach : undefined;
}

/** Where both passages end by returning, what they return is one more output. */
function withoutReturns(change: Change): Change {
  const [removed, inserted] = [change.removed, change.inserted].map(keepingResult);
  if (!removed || !inserted) return change;
  return { ...change, removed, inserted, isShared: (place) => place === RESULT.slot || change.isShared(place) };
}

function keepingResult(passage: Passage): Passage | undefined {
  const { code, end } = passage;
  const last = instructionsOf(passage).at(-1);
  if (last?.kind !== "return" || last.fails || !isStraight({ ...passage, end: end - 1 })) return undefined;
  const kept = { kind: "assign", target: RESULT, value: last.value, isMention: false } as const;
  return { ...passage, code: { ...code, instructions: code.instructions.with(end - 1, kept) } };
}

function holdsIn(solver: Solver, activation: Activation, change: Change, reach: Reach): boolean {
  const { removed, inserted } = change;
  const { lastRun, mayReturn, runsAtStart, edges } = activation;
  if (!lastRun || !mayReturn) return false;
  const [removedPlaces, insertedPlaces] = [removed, inserted].map(placesSetIn) as [Place[], Place[]];
  const isInput = (kind: Place["kind"], slot: number): boolean =>
    !removedPlaces.some((place) => place.kind === kind && place.slot === slot);
  const isOutput = (place: Place): boolean => change.isShared(place.kind === "variable" ? place : place.slot);

  const outcomeOf = (passage: Passage, places: Place[]): Outcome | undefined => {
    const trial = new Trial(solver, runsAtStart);
    const frame = trial.runPassage(passage, lastRun, isInput);
    for (const routine of trial.activations.keys()) reach.routines.add(routine);
    if (trial.runsInnerFunction && !canShareVariables(passage, activation.routine)) return undefined;
    reach.logs ||= trial.logs;
    const { footprint } = trial;
    for (const cell of footprint.unread) reach.cells.add(cell);
    // A trial does not know which of the passage's own instructions run on every call.
    if (!frame || (footprint.hasWrites && !isStraight(passage))) return undefined;
    return { outputs: describe(frame, footprint, places.filter(isOutput)), footprint };
  };
  // Where calls share a context, the old ones lead further than they do in a trial.
  const called = edges.filter(({ index }) => removed.start <= index && index < removed.end).map(({ to }) => to);
  for (const { routine } of closure(called, (callee) => callee.edges.map(({ to }) => to))) reach.routines.add(routine);

  const before = outcomeOf(removed, removedPlaces);
  const after = before && outcomeOf(inserted, insertedPlaces);
  return !!after && before.outputs === after.outputs && before.footprint.hasWritesOf(after.footprint);
}

/** The values at the places, and the names by which a guard may judge them. */
function describe(frame: Frame, footprint: Footprint, places: readonly Place[]): string {
  const lines = places.map(
    (place) => `${place.kind} ${place.slot} ${nameOf(frame, place)} ${footprint.describe(evaluate(frame, place))}`,
  );
  return [...new Set(lines)].sort().join("\n");
}

/**
 * Whether the passage runs from its start to its end, and defines no class. What it sets must be set nowhere else, and what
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
  if (!instructions.every(staysInside) || parts.some(({ kind }) => kind === "class")) return false;
  const setElsewhere = [...placesSetIn({ code, start: 0, end: start }), ...placesSetAfter(passage)];
  return !overlap(placesSetIn(passage), setElsewhere) && !overlap(variablesAmong(parts), placesSetAfter(passage));
}

/** The same goes for the functions that it defines, which a trial gives only copies of the variables around them. */
function canShareVariables(passage: Passage, { file }: Routine): boolean {
  const own = new Set<object>(instructionsOf(passage));
  const parts = partsBelow(passage, file.functions);
  const isAround = ({ level }: Variable): boolean => level === passage.code.level;
  const targets = parts.flatMap((part) => (part.kind === "assign" && !own.has(part) ? (part.target as Place) : []));
  return !variablesAmong(targets).some(isAround) && !overlap(variablesAmong(parts), placesSetAfter(passage));
}

function variablesAmong(parts: readonly object[]): Variable[] {
  return parts.filter(isVariable);
}

function overlap(some: readonly Place[], others: readonly Place[]): boolean {
  const keyOf = (place: Place): string => `${place.kind === "variable" ? place.level : ""} ${place.slot}`;
  const keys = new Set(others.map(keyOf));
  return some.some((place) => keys.has(keyOf(place)));
}

function placesSetAfter({ code, end }: Passage): Place[] {
  return placesSetIn({ code, start: end, end: Infinity });
}

function placesSetIn(passage: Passage): Place[] {
  return instructionsOf(passage).flatMap((each, offset): Place | [] => {
    if (each.kind === "call")
      return { kind: "temporary", slot: each.result, call: passage.start + offset, name: undefined };
    return each.kind === "assign" ? each.target : [];
  });
}
