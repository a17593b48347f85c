import type { LoadedLanguage } from "../../project/language.js";
import { withFailures } from "../tree-sitter/failures.js";
import { inspectionOf } from "../tree-sitter/findings.js";
import { loadParser } from "../tree-sitter/parse.js";
import { findChildren } from "./children.js";
import { findDiversions } from "./diversions.js";
import { JavaResolver } from "./resolver.js";
import { summarise } from "./summarise.js";
import { isFailure } from "./syntax.js";
import { Values } from "./values.js";
import { findWrites } from "./writes.js";

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("java");
  return {
    summarise: (file, text) => summarise(file, parse(text)),
    flawIn: (_file, text) => (parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new JavaResolver(tree),
    inspect(_file, text) {
      const values = new Values(parse(text));
      const writes = withFailures(values.tree, findWrites(values), isFailure);
      return inspectionOf(values.tree.hasError, {
        writes: [...writes, ...findDiversions(values)],
        children: findChildren(values),
      });
    },
  };
}
