import type { TSESTree } from "@typescript-eslint/utils";
import { type Comment, type ParserOptions, parseSync, rawTransferSupported } from "oxc-parser";
import { survivesParsing } from "./trial-parse.js";

export interface Parsed {
  program: TSESTree.Program;
  comments: Comment[];
}

// Raw transfer is three times as fast, but reserves gigabytes of address space, which some hosts refuse.
let usesRawTransfer = rawTransferSupported();

/** Setting raw transfer up takes as long as it saves on this much text, which is more than a small server has. */
const MIN_RAW_LENGTH = 150_000;
let expectedLength = 0;
let parsedLength = 0;

/** oxc makes room for all of a file's imported names at each import, and aborts the process once its buffer is full. */
const MAX_IMPORT_SLOTS = 5_000_000;
const IMPORT_STATEMENT = /\bimport\b(?![.(])/g;

/** Changing to raw transfer midway gives nodes of other shapes, for which V8 must compile all their readers anew. */
export function expectText(length: number): void {
  expectedLength = Math.max(expectedLength, length);
}

export function isTypeScript(file: string): boolean {
  return /\.[cm]?tsx?$/i.test(file);
}

/** Whether parsing the text would overflow even a stack of the engine's size. */
export function isTooDeep(file: string, text: string): boolean {
  return !survivesParsing(text, optionsFor(file));
}

/** Returns nothing for a syntax error that oxc cannot recover from, or for nesting too deep. It needs a deep stack. */
export function parse(file: string, text: string): Parsed | undefined {
  if (isTooDeep(file, text)) return undefined;
  const result = parseWithOxc(file, text, optionsFor(file));
  const program = result.program as unknown as TSESTree.Program;
  if (program.body.length === 0 && result.errors.length > 0) return undefined;
  // No getter: V8 keeps one in its old generation, where it would hold the whole tree until a full collection.
  return { program, comments: result.comments };
}

function optionsFor(file: string): ParserOptions {
  const lang = !isTypeScript(file) ? "jsx" : /x$/i.test(file) ? "tsx" : "ts";
  return { lang, astType: "ts", sourceType: "unambiguous", range: true, preserveParens: false };
}

function fitsRawBuffer(text: string): boolean {
  const imports = text.match(IMPORT_STATEMENT)?.length ?? 0;
  // A name takes two characters at least, and each but the first of an import follows a comma.
  const fits = (names: number): boolean => imports * names <= MAX_IMPORT_SLOTS;
  return fits(text.length / 2) || fits(imports + text.split(",").length);
}

function parseWithOxc(file: string, text: string, options: ParserOptions): ReturnType<typeof parseSync> {
  parsedLength += text.length;
  if (usesRawTransfer && Math.max(expectedLength, parsedLength) > MIN_RAW_LENGTH && fitsRawBuffer(text)) {
    try {
      return parseSync(file, text, { ...options, rawTransfer: true });
    } catch {
      usesRawTransfer = false;
    }
  }
  return parseSync(file, text, options);
}
