import { MAX_FILE_BYTES } from "./disk.js";
import type { Flaw } from "./language.js";

export const MAX_DEPTH = 2000;

/** Why a file was not read, in words. */
export const WHY: Record<Flaw, string> = {
  missing: "it cannot be read",
  denied: "permission to read it is denied",
  locked: "permission to read this folder is denied",
  "too-large": `it is larger than ${MAX_FILE_BYTES / 1e6} MB`,
  binary: "it is not UTF-8 text",
  unparsable: "it has a syntax error",
  misparsed: "it has a syntax error",
  "too-deep": `it nests blocks, functions or conditions more than ${MAX_DEPTH} deep`,
  "too-complex": "its program is too large to follow to the end",
};
