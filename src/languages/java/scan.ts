import type { Scan } from "../../analysis/codebase.js";
import { START } from "../../catalog/jvm/runtime.js";
import { withoutJavaComments } from "../../tree-sitter/comments.js";
import { type Import, Imports, packageIn } from "../jvm/imports.js";
import { scanText, specifiersIn, type Spelling } from "../jvm/scan.js";
import { traitsOf } from "../jvm/traits.js";

export const STDIN = /\bSystem\.in\b/;

const IMPORT = /\bimport\s+(static\s+)?([\w.]+?)(\.\*)?\s*;/g;
const SPELLING: Spelling = {
  start: START,
  stdin: STDIN,
  ownTransport: /\bnew \w*Stdio\w*Transport|(?:case|equals\() *"tools\/list"|"tools\/list"\.equals/,
  main: /\bvoid\s+main\s*\(/,
};

export function scan(source: string): Scan {
  const text = withoutJavaComments(source);
  return {
    ...scanText(source, text, SPELLING),
    specifiers: specifiersIn(text, importsIn(text)),
    traits: traitsOf(source, packageIn(source)),
  };
}

/** The text has no comments. */
export function importsIn(text: string): Imports {
  const imports = Array.from(text.matchAll(IMPORT), ([, isStatic, name = "", isWildcard]): Import => ({
    name,
    brings: !isWildcard ? "one" : isStatic ? "members" : "package",
  }));
  return new Imports(packageIn(text), imports);
}
