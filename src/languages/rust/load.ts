import { RUST } from "../../catalog/rust/index.js";
import { asPossibleReply, inspectionOf } from "../../findings/located.js";
import type { Semantics } from "../../ir/ir.js";
import { withFailures } from "../../tree-sitter/failures.js";
import type { SyntaxTree } from "../../tree-sitter/nodes.js";
import { loadParser } from "../../tree-sitter/parse.js";
import { openDisk } from "../../workspace/disk.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { type Package, packageOf } from "./cargo.js";
import { findChildren } from "./children.js";
import { findLoggers } from "./loggers.js";
import { lower } from "./lower/index.js";
import { Names } from "./names.js";
import { RustResolver } from "./resolver.js";
import { codeOf, isFailure, isMisparsed, withoutFieldAttributes } from "./syntax.js";
import { findWrites } from "./writes.js";

const SEMANTICS: Semantics = {
  passesSelf: false,
  hasUndefined: false,
  isEmptyFalse: false,
  loopsOver: "pairs",
  hasOverloads: false,
  hasSubmodules: false,
  hasFunctionalInterfaces: false,
};

export async function load(): Promise<LoadedLanguage> {
  const parseAsIs = await loadParser("rust");
  const parse = (text: string): SyntaxTree => {
    const tree = parseAsIs(text);
    return isMisparsed(tree) ? parseAsIs(withoutFieldAttributes(text)) : tree;
  };
  return {
    catalog: RUST,
    semantics: SEMANTICS,
    lower: (_file, text) => lower(parse(text)),
    flawIn: (_file, text) => (isMisparsed(parse(text)) ? "misparsed" : undefined),
    createResolver: (tree) => new RustResolver(tree),
    inspect(file, text) {
      const [tree, names] = [parse(text), new Names()];
      const nodes = codeOf(tree);
      // Few files have a finding that depends on the manifest.
      let found: Package | undefined;
      const own = (): Package => (found ??= packageOf(openDisk(), file));
      const writes = withFailures(tree, findWrites(nodes, names, tree.text), isFailure);
      // A file that reads stdin answers through its handle on stdout.
      return inspectionOf(isMisparsed(tree), {
        writes: /\bstdin\(\)/.test(text) ? writes.filter(({ basis }) => !basis).map(asPossibleReply) : writes,
        loggers: findLoggers(nodes, names, own),
        children: findChildren(nodes, names, own),
      });
    },
  };
}
