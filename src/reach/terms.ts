/** What a summary keeps of tests and arguments, so that a guard can be held against what its callers pass. */
import type { Span } from "./summary.js";

/** An expression, as far as literals and parameters decide it. An unknown one is `undefined`. */
export type Term =
  | { kind: "constant"; value: string | number | boolean | null | undefined }
  | ObjectTerm
  /** Of a unit in the same file. */
  | { kind: "parameter"; unit: number; index: number }
  /** What an assignment in that unit adds to a variable's values: nothing, unless it runs. */
  | { kind: "assigned"; unit: number; at: number; value: Term | undefined }
  | { kind: "member"; object: Term; key: string }
  | { kind: "not"; operand: Term }
  | Pair;

export interface Pair {
  /** `default` replaces `undefined` alone, and `either` is the two arms of a conditional. */
  kind: "&&" | "||" | "??" | "===" | "default" | "either";
  left: Term | undefined;
  right: Term | undefined;
}

export interface ObjectTerm {
  kind: "object";
  /** Last first. A part with no key is a spread. */
  parts: { key?: string; value: Term | undefined }[];
}

/** Code that runs only if the test is truthy. */
export interface Guard extends Span {
  test: Term;
}

/** The arguments of the call whose uses have this `at`. */
export interface Given {
  at: number;
  terms: (Term | undefined)[];
}

export interface UnitTerms {
  guards: Guard[];
  given: Given[];
}
