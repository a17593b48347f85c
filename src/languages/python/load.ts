import type { LoadedLanguage } from "../../project/language.js";
import { loadParser } from "../tree-sitter/parse.js";
import { inspect } from "./inspect.js";
import { PythonResolver } from "./resolver.js";
import { PYPROJECT, summariseScripts } from "./scripts.js";
import { summarise } from "./summarise.js";

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("python");
  return {
    summarise: (file, text) => (file.endsWith(PYPROJECT) ? summariseScripts(text) : summarise(file, parse(text))),
    flawIn: (file, text) => (!file.endsWith(PYPROJECT) && parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new PythonResolver(tree),
    inspect: (_file, text) => inspect(parse(text)),
  };
}
