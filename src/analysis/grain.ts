/**
 * How closely code is followed. A small program is followed finely throughout. In a large one that would take minutes, so
 * the solver gives up detail as its work grows: first about plain data, at last about where functions flow.
 */

import { countBelow } from "../util/collections.js";
import type { Routine } from "./program.js";

export interface Grain {
  /** Strings, flags and options are told apart. */
  isFine: boolean;
  /** The most contexts that a wrapper gets for the functions that it is given. */
  wrapperContexts: number;
  /** The most objects that one place makes, where they hold functions. */
  objects: number;
  /** What does not fit in a set is taken to leave our sight, so it is still guessed to run. */
  setSize: number;
  /** How often a function runs again for new values. */
  reruns: number;
  /** Large numbers and positions in lists are known, as the levels of a package's logger need. */
  isExact?: boolean;
}

export const FINE: Grain = { isFine: true, wrapperContexts: 300, objects: 100, setSize: Infinity, reruns: Infinity };
const COARSE: Grain = { isFine: false, wrapperContexts: 40, objects: 100, setSize: 128, reruns: Infinity };
const HASTY: Grain = { ...COARSE, wrapperContexts: 12, setSize: 48, reruns: 5 };
const ROUGH: Grain = { isFine: false, wrapperContexts: 3, objects: 3, setSize: 16, reruns: 3 };
/** With this a solver only finishes. It holds in every file. */
const LAST: Grain = { isFine: false, wrapperContexts: 1, objects: 1, setSize: 8, reruns: 1 };

/** Whole libraries lie in a bundle, and everything flows through them. */
const IN_BUNDLE: Grain = { ...ROUGH, setSize: 8 };

/** The work from which each grain holds. A vague survey only withholds fixes, whereas a vague mode reports more. */
const IN_MODE = { coarse: 500_000, hasty: 900_000, rough: 2_000_000, last: 3_000_000 };
const IN_SURVEY = { coarse: 100_000, hasty: 400_000, rough: 1_200_000, last: 2_400_000 };

export function grainAt(work: number, isSurvey: boolean): Grain {
  const { coarse, hasty, rough, last } = isSurvey ? IN_SURVEY : IN_MODE;
  return work < coarse ? FINE : work < hasty ? COARSE : work < rough ? HASTY : work < last ? ROUGH : LAST;
}

const IN_PACKAGE: readonly Grain[] = [FINE, HASTY, ROUGH, LAST].map((grain) => ({ ...grain, isExact: true }));
/** The work from which each but the first of those holds: in one function, and in a package's files that cannot print. */
const IN_FUNCTION = [4000, 10_000, 20_000];
const IN_QUIET_FILES = [60_000, 150_000, 300_000];

export function grainInPackage(inFunction: number, inPackage: number, mayPrint: boolean): Grain {
  const level = Math.max(countBelow(IN_FUNCTION, inFunction), mayPrint ? 0 : countBelow(IN_QUIET_FILES, inPackage));
  return IN_PACKAGE[level] as Grain;
}

/** The files in `focus` lead to an anchor. Their flags decide what serves, so they are followed finely for longest. */
export function grainIn({ file }: Routine, usual: Grain, focus: ReadonlySet<string>): Grain {
  if (usual === LAST) return LAST;
  if (file.isBundle) return usual === FINE ? { ...IN_BUNDLE, reruns: Infinity } : IN_BUNDLE;
  if (usual === FINE || !focus.has(file.path)) return usual;
  return usual === ROUGH ? COARSE : FINE;
}
