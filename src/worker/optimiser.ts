/** Sets how hard V8's optimising compiler works in a process that lints once and exits. */
import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";

/** One analysis is over before these pay off. */
const COSTLY_PASSES = [
  "inlining",
  "inline-array-builtins",
  "escape",
  "loop-peeling",
  "store-elimination",
  "move-optimization",
];

/**
 * The linting thread and the engine fill two cores, and there the optimiser would only hold both up. Under `--jitless`,
 * which takes WebAssembly away too, switching it back on would crash.
 */
const MAY_PAUSE = availableParallelism() <= 2 && "WebAssembly" in globalThis;

/** Code that runs for longer than this is worth compiling, whoever has to wait. */
const MAX_PAUSE_MS = 500;

/**
 * The setting holds for the whole process. It also voids the compiled code that Node has for its own modules, so change it
 * after those are loaded.
 */
export function setOptimiser(effort: "paused" | "quick" | "thorough"): void {
  const set = (flag: string, isOn: boolean): void => setFlagsFromString(`--${isOn ? "" : "no-"}${flag}`);
  for (const pass of COSTLY_PASSES) set(`turbo-${pass}`, effort === "thorough");
  if (MAY_PAUSE) set("opt", effort !== "paused");
}

/**
 * For a process that loads much code and keeps most of what it makes. The young heap grows in fewer steps, each of which
 * is a collection, and a regular expression is compiled once, not first to bytecode and at its second use again.
 */
export function hastenStart(): void {
  setFlagsFromString("--semi-space-growth-factor=4");
  setFlagsFromString("--regexp-tier-up-ticks=0");
}

let isAheadOfEngine = false;
let pausedUntil = Infinity;

/**
 * ESLint has come to its first file before the engine is ready. What V8 compiles for it now it runs for thousands of
 * files, so that must be compiled thoroughly or not yet.
 */
export function lintAheadOfEngine(): void {
  isAheadOfEngine = true;
  setOptimiser(MAY_PAUSE ? "paused" : "thorough");
  if (MAY_PAUSE) pausedUntil = Date.now() + MAX_PAUSE_MS;
}

export function endLongPause(): void {
  if (Date.now() < pausedUntil) return;
  pausedUntil = Infinity;
  setOptimiser("thorough");
}

/** While ESLint waits for its first answer, only the engine's code is compiled. */
export function waitForEngine(wait: () => void): void {
  if (!isAheadOfEngine) return wait();
  [isAheadOfEngine, pausedUntil] = [false, Infinity];
  setOptimiser("quick");
  wait();
  setOptimiser("thorough");
}
