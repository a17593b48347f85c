import { CSHARP } from "../../catalog/csharp/index.js";
import { READS_STDIN } from "../../catalog/csharp/runtime.js";
import { asPossibleReply, inspectionOf, type Located } from "../../findings/located.js";
import type { Semantics } from "../../ir/ir.js";
import { withFailures } from "../../tree-sitter/failures.js";
import { leniently } from "../../tree-sitter/leniency.js";
import { loadParser } from "../../tree-sitter/parse.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { findChildren } from "./children.js";
import { findConsoleLoggers } from "./hosts.js";
import { findLoggers, findNLogStarts } from "./loggers.js";
import { lower } from "./lower/index.js";
import { CSharpResolver } from "./resolver.js";
import { respellingsOf } from "./respellings.js";
import { isFailure } from "./syntax.js";
import { findWrites } from "./writes.js";

const SEMANTICS: Semantics = {
  passesSelf: false,
  hasUndefined: false,
  isEmptyFalse: false,
  loopsOver: "values",
  hasOverloads: true,
  hasSubmodules: false,
  hasFunctionalInterfaces: true,
};

export async function load(): Promise<LoadedLanguage> {
  const parse = leniently(await loadParser("csharp"), respellingsOf);
  return {
    catalog: CSHARP,
    semantics: SEMANTICS,
    lower: (_file, text) => lower(parse(text)),
    flawIn: (_file, text) => (parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new CSharpResolver(tree),
    inspect(file, text) {
      const tree = parse(text);
      const writes = withFailures(tree, findWrites(tree), isFailure).map(askedAtFork);
      return inspectionOf(tree.hasError, {
        writes: READS_STDIN.test(text) ? writes.map(asPossibleReply) : writes,
        loggers: [...findConsoleLoggers(file, tree), ...findLoggers(file, tree)],
        children: findChildren(tree),
        starts: findNLogStarts(tree),
      });
    },
  };
}

/** A failing start is asked about where it leaves the way, and no value shows a write there. */
function askedAtFork(finding: Located): Located {
  return finding.failsFrom === undefined || finding.needsServer ? finding : { ...finding, basis: undefined };
}
