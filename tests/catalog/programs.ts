/**
 * Turns fixtures into programs. A fixture has:
 * - `proves`: the name of its record, or a title.
 * - `head`: one line of imports and set-up.
 * - `leaks`, `clean`: one-line steps that do, and do not, reach stdout. They share a process unless `isolated`.
 * - `steals`, `keeps`: steps that do, and do not, take the server's stdin. `throws`: steps that throw on a pipe.
 * - `unreported`: steps that leak, but that no rule reports, and `because`.
 * - `cured`: a clean program to compare with, where the record has advice instead of an edit.
 * - `when`: for docs/catalog.md, when a record leaks, if its tests do not say it all.
 * - `isGuarded`: its leaks are run behind every redirect too.
 * - `runtime`, `aliases`, `files`, `env`, `isPiped`, `isServer`: how to run it.
 */
import { CHILDREN } from "./fixtures/children.ts";
import { CONSOLE } from "./fixtures/console.ts";
import { APP_LOGGERS, LOGGERS } from "./fixtures/loggers.ts";
import { NOISY } from "./fixtures/noisy.ts";
import { STREAMS } from "./fixtures/streams.ts";

export const FIXTURES = [...CONSOLE, ...STREAMS, ...CHILDREN, ...LOGGERS, ...APP_LOGGERS, ...NOISY];

export const ENTRY = "server.js";

/** Ends a step's output, once the step has had a turn of the event loop and no write to a descriptor is under way. */
export const SEPARATOR = "\0";
const SEPARATE = [
  'do await new Promise((done) => setTimeout(done)); while (process.getActiveResourcesInfo?.().includes("FSReqCallback"));',
  'await new Promise((done) => process.stdout.write("\\0", done)); // eslint-disable-line',
].join(" ");

export function programOf({ head = "" }, steps) {
  return `${head}\n${steps.map((step) => `{ ${step} }`).join(`\n${SEPARATE}\n`)}\n`;
}

export function lineOfStep(index) {
  return 2 + 2 * index;
}

/** The lists of steps that each make one process. */
export function batchesOf({ leaks = [], clean = [], isolated, isServer }) {
  const steps = [...clean, ...leaks];
  return isolated || isServer ? steps.map((step) => [step]) : steps.length > 0 ? [steps] : [];
}

export function lintOptionsOf(root) {
  return { patterns: [ENTRY], settings: { root, entries: [ENTRY] } };
}
