import type { LoadedLanguage } from "../../project/language.js";
import { inspectionOf } from "../tree-sitter/findings.js";
import { loadParser } from "../tree-sitter/parse.js";
import { findChildren } from "./children.js";
import { JavaResolver } from "./resolver.js";
import { summarise } from "./summarise.js";
import { Values } from "./values.js";
import { findWrites } from "./writes.js";

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("java");
  return {
    summarise: (file, text) => summarise(file, parse(text)),
    createResolver: (tree) => new JavaResolver(tree),
    inspect(_file, text) {
      const values = new Values(parse(text));
      return inspectionOf(values.tree.hasError, { writes: findWrites(values), children: findChildren(values) });
    },
  };
}
