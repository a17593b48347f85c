import type { LoadedLanguage } from "../../project/language.js";
import { inspectionOf } from "../tree-sitter/findings.js";
import { loadParser } from "../tree-sitter/parse.js";
import { findChildren } from "./children.js";
import { findLoggers } from "./loggers.js";
import { PythonResolver } from "./resolver.js";
import { PYPROJECT, summariseScripts } from "./scripts.js";
import { summarise } from "./summarise.js";
import { Values } from "./values.js";
import { findWrites } from "./writes.js";

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("python");
  return {
    summarise: (file, text) => (file.endsWith(PYPROJECT) ? summariseScripts(text) : summarise(file, parse(text))),
    createResolver: (tree) => new PythonResolver(tree),
    inspect(_file, text) {
      const values = new Values(parse(text));
      const calls = values.tree.nodes.filter(({ type }) => type === "call");
      return inspectionOf(values.tree.hasError, {
        writes: findWrites(values, calls),
        children: findChildren(values, calls),
        loggers: findLoggers(values, calls),
      });
    },
  };
}
