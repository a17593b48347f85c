import { JVM } from "../../catalog/jvm/index.js";
import type { Semantics } from "../../ir/ir.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { parserOf } from "../../workspace/parsers.js";
import { dialectOf, type JvmDialect, type Parser } from "./dialect.js";
import type { Outline } from "./outline.js";
import { JvmResolver } from "./resolver.js";

const SEMANTICS: Semantics = {
  passesSelf: false,
  hasUndefined: false,
  isEmptyFalse: false,
  loopsOver: "values",
  hasOverloads: true,
  hasSubmodules: false,
  hasFunctionalInterfaces: true,
};

export function load(dialects: readonly JvmDialect[]): LoadedLanguage {
  const parserFor = (file: string): Parser => parserOf(dialectOf(dialects, file));
  return {
    catalog: JVM,
    semantics: SEMANTICS,
    lower: (file, text, outline) => parserFor(file).lower(file, text, outline as Outline),
    flawIn: (file, text) => (parserFor(file).hasError(text) ? "misparsed" : undefined),
    createResolver: (tree) => new JvmResolver(tree, dialects),
    inspect: (file, text) => parserFor(file).inspect(file, text),
  };
}
