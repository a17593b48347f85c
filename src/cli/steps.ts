import type { Guess } from "../analysis/activation.js";
import type { Step } from "../analysis/verdict.js";

const GUESSES: Record<Guess, string> = {
  name: "the receiver is unknown, so the method was matched by name",
  escape: "it is handed to code out of sight, which may call it",
  path: "the path is computed",
};

/** What happens at a step of a route. */
export function describeStep({ name, guess }: Step): string {
  return `runs ${name ?? "a function with no name"}${guess ? ` (a guess: ${GUESSES[guess]})` : ""}`;
}
