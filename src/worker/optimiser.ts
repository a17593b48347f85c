/** Sets how hard V8's optimising compiler works. */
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
 * The setting holds for the whole process. It also voids the compiled code that Node has for its own modules, so change it
 * after those are loaded.
 */
export function setOptimiser(effort: "quick" | "thorough"): void {
  for (const pass of COSTLY_PASSES) setFlagsFromString(`--${effort === "quick" ? "no-" : ""}turbo-${pass}`);
}

let isQuickInNextWait = false;

/**
 * For the thread that lints beside a starting engine. What V8 compiles for it now it runs for thousands of files, so the
 * optimiser is thorough, but for the time in which that thread waits for its first answer.
 */
export function claimOptimiser(): void {
  setOptimiser("thorough");
  isQuickInNextWait = true;
}

export function waitForEngine(wait: () => void): void {
  if (!isQuickInNextWait) return wait();
  isQuickInNextWait = false;
  setOptimiser("quick");
  wait();
  setOptimiser("thorough");
}
