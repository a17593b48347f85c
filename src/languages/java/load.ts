import { JAVA } from "../../catalog/java/index.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { withFailures } from "../../tree-sitter/failures.js";
import { asPossibleReply, inspectionOf, type Located } from "../../findings/located.js";
import { loadParser } from "../../tree-sitter/parse.js";
import { findChildren } from "./children.js";
import { findDiversions } from "./diversions.js";
import { findEarlyLogs, findSpringStarts } from "./early-logs.js";
import { JavaResolver } from "./resolver.js";
import { lower, SEMANTICS } from "./lower/index.js";
import { isFailure } from "./syntax.js";
import { JavaFile } from "./file.js";
import { findHandedOn } from "./handed-on.js";
import { findWrites, isInTransport } from "./writes.js";

export async function load(): Promise<LoadedLanguage> {
  const parse = await loadParser("java");
  return {
    catalog: JAVA,
    semantics: SEMANTICS,
    lower: (file, text) => lower(file, parse(text)),
    flawIn: (_file, text) => (parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new JavaResolver(tree),
    inspect(_file, text) {
      const file = new JavaFile(parse(text));
      const writes = withFailures(file.tree, findStdout(file), isFailure);
      return inspectionOf(file.tree.hasError, {
        writes: [...writes, ...findDiversions(file)],
        children: findChildren(file),
        loggers: findEarlyLogs(file),
        starts: findSpringStarts(file),
      });
    },
  };
}

/** The places that write to `System.out`, or hand it to something that will. */
function findStdout(file: JavaFile): Located[] {
  const writes = findWrites(file);
  const judged = writes.filter(({ call, finding }) => finding.payload === "text" || !isInTransport(file, call));
  const findings = [...judged.map(({ finding }) => finding), ...findHandedOn(file, writes)];
  return /\bSystem\.in\b/.test(file.tree.text) ? findings.map(asPossibleReply) : findings;
}
