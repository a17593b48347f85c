/** Says why a write is not moved automatically, and what would work there instead. */

import type { Doubt, Verdict } from "../analysis/verdict.js";

const IF_NOT_SERVING = 'If it never runs while serving, mark it with a "mcp-stdio: not-serving" comment.';

/** `at` is the file and line of the doubt, and `action` what would be done without it. */
const WORDS: Record<Doubt["kind"], (at: string, action: string) => string> = {
  "other-mode": (at) =>
    `There is no autofix, since ${at} runs it outside serving too. Choose stderr only while serving, or let the caller pass a stream or a logger.`,
  "shared-set-up": (at) =>
    `There is no autofix, since ${at} may log through it outside serving. Choose stderr only while serving.`,
  "shared-file": (at, action) =>
    `There is no autofix, since ${at} loads this file for other work too, and could not be followed closely. If only the server prints here: ${action}`,
  capture: (at) => `There is no autofix, since ${at} captures this output. Capture or silence it on this route too.`,
  leaving: (_, action) =>
    `${action} There is no autofix, since the process exits next, and its user may want this output.`,
  name: (at, action) => `${action} There is no autofix, since the call at ${at} was matched by name. ${IF_NOT_SERVING}`,
  escape: (at, action) =>
    `${action} There is no autofix, since it is only a guess that what ${at} hands over is called. ${IF_NOT_SERVING}`,
  path: (at, action) => `${action} There is no autofix, since ${at} loads a computed path. ${IF_NOT_SERVING}`,
};

export function adviceFor({ kind, place }: Doubt, action: string): string {
  return WORDS[kind](`${place.file}:${place.line}`, action);
}

export function flawOf({ isTooLarge }: Extract<Verdict, { kind: "unsure" }>): string {
  return isTooLarge ? "is too large to follow" : "cannot be parsed";
}

export const IN_A_PROGRAM = "There is no autofix, since the project declares a program, whose output this may be.";
