import { START, STDIN } from "../../catalog/kotlin/runtime.js";
import type { Inspection, Located } from "../../findings/located.js";
import { loadParser } from "../../tree-sitter/parse.js";
import type { Parser } from "../jvm/dialect.js";
import { inspect } from "../jvm/finders/index.js";
import { KotlinFile } from "./file.js";
import { findPrintingLoggers, findStartUpLines, type StartUpLine } from "./loggers.js";
import { lower } from "./lower/index.js";
import { kotlinParser } from "./parse.js";
import { findPrints } from "./prints.js";
import { isFailure } from "./syntax.js";

export interface KotlinInspection extends Inspection {
  printers: Located[];
  startUpLines: StartUpLine[];
}

export async function load(): Promise<Parser> {
  const parse = kotlinParser(await loadParser("kotlin"));
  return {
    lower: (path, text, outline) => lower(path, new KotlinFile(parse(text)), outline),
    hasError: (text) => parse(text).hasError,
    inspect(path, text): KotlinInspection {
      const file = new KotlinFile(parse(text));
      const found = inspect(file, {
        // The SDK's transport is given stdin by name.
        readsStdin: STDIN.test(file.tree.code) && !START.test(file.tree.code),
        isFailure,
        prints: findPrints(file, path),
      });
      return { ...found, printers: findPrintingLoggers(file), startUpLines: findStartUpLines(file) };
    },
  };
}
