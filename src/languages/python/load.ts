import { PYTHON } from "../../catalog/python/index.js";
import type { Semantics } from "../../ir/ir.js";
import { loadParser } from "../../tree-sitter/parse.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { inspect } from "./inspect.js";
import { lower } from "./lower/index.js";
import { PythonResolver } from "./resolver.js";
import { lowerScripts, PYPROJECT } from "./scripts.js";

const SEMANTICS: Semantics = {
  passesSelf: true,
  hasUndefined: false,
  isEmptyFalse: true,
  hasOverloads: false,
  hasSubmodules: true,
  hasFunctionalInterfaces: false,
};

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("python");
  return {
    catalog: PYTHON,
    semantics: SEMANTICS,
    lower: (file, text) => (file.endsWith(PYPROJECT) ? lowerScripts(text) : lower(file, parse(text))),
    flawIn: (file, text) => (!file.endsWith(PYPROJECT) && parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new PythonResolver(tree),
    inspect: (_file, text) => inspect(parse(text)),
  };
}
