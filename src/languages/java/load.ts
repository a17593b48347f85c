import { loadParser } from "../../tree-sitter/parse.js";
import type { Parser } from "../jvm/dialect.js";
import { inspect } from "../jvm/finders/index.js";
import { JavaFile } from "./file.js";
import { lower } from "./lower/index.js";
import { STDIN } from "./scan.js";
import { isFailure } from "./syntax.js";

export async function load(): Promise<Parser> {
  const parse = await loadParser("java");
  return {
    lower: (file, text, outline) => lower(file, parse(text), outline),
    hasError: (text) => parse(text).hasError,
    inspect: (_file, text) => inspect(new JavaFile(parse(text)), { readsStdin: STDIN.test(text), isFailure }),
  };
}
