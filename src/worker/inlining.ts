import { setFlagsFromString } from "node:v8";

/**
 * One analysis is over before inlining pays off: without it V8's compiler takes a quarter less of the whole time.
 * The setting holds for the whole process. It also voids the compiled code that Node has for its own modules, so change it
 * after those are loaded.
 */
export function setInlining(isOn: boolean): void {
  for (const flag of ["turbo-inlining", "turbo-inline-array-builtins"])
    setFlagsFromString(`--${isOn ? "" : "no-"}${flag}`);
}

let isOffInNextWait = false;

/**
 * For the thread that lints beside a starting engine. What V8 compiles for it now it runs for thousands of files, so it
 * has inlining, but for the time in which it waits for its first answer.
 */
export function claimInlining(): void {
  setInlining(true);
  isOffInNextWait = true;
}

export function waitForEngine(wait: () => void): void {
  if (!isOffInNextWait) return wait();
  isOffInNextWait = false;
  setInlining(false);
  wait();
  setInlining(true);
}
