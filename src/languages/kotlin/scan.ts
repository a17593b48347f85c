import type { Scan } from "../../analysis/codebase.js";
import { START, STDIN } from "../../catalog/kotlin/runtime.js";
import { withoutKotlinComments } from "../../tree-sitter/comments.js";
import { scanText, specifiersIn, type Spelling } from "../jvm/scan.js";
import { traitsOf } from "../jvm/traits.js";
import { headOf, importsIn } from "./head.js";
import { masked } from "./mask.js";

const SPELLING: Spelling = {
  start: START,
  stdin: STDIN,
  ownTransport: /\b\w*Stdio\w*Transport\w*\(|"tools\/list" *->|== *"tools\/list"/,
  main: /\bfun\s+main\s*\(/,
};

/** A function of the same package needs no import either. */
const CALLED = /\b[a-z]\w*(?=\(|<| *\{)|(?<=::)[a-z]\w*/g;
const IMPORTED = /(?<=\bimport )[a-z\d_.]+\.[a-z]\w*(?![\w.])/g;

export function scan(source: string, file: string): Scan {
  const code = masked(source);
  // The fix of a print adds this name, and is to leave the scan as it was.
  const names = ["System", ...(code.match(CALLED) ?? []), ...(code.match(IMPORTED) ?? [])];
  return {
    ...scanText(source, withoutKotlinComments(source), SPELLING),
    specifiers: specifiersIn(code, importsIn(code), names).sort(),
    traits: traitsOf(source, JSON.stringify(headOf(source, file, code))),
  };
}
