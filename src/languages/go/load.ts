import path from "node:path";
import { GO } from "../../catalog/go/index.js";
import { asPossibleReply, inspectionOf } from "../../findings/located.js";
import type { Semantics } from "../../ir/ir.js";
import { withFailures } from "../../tree-sitter/failures.js";
import type { SyntaxTree } from "../../tree-sitter/nodes.js";
import { loadParser } from "../../tree-sitter/parse.js";
import { openDisk } from "../../workspace/disk.js";
import type { LoadedLanguage } from "../../workspace/language.js";
import { Edits } from "./edits.js";
import { GoFile } from "./file.js";
import { lower } from "./lower/index.js";
import { outlineOf } from "./outline.js";
import { findDefaultLoggers, findPrints } from "./prints.js";
import { GoResolver } from "./resolver.js";
import { namesStdin } from "./scan.js";
import { findStreams } from "./streams.js";
import { forGrammar, isFailure } from "./syntax.js";

/** `undefined` is the nil of what was never set. A function's type has methods only to fit an interface. */
const SEMANTICS: Semantics = {
  passesSelf: true,
  hasUndefined: true,
  isEmptyFalse: false,
  loopsOver: "values",
  hasOverloads: false,
  hasSubmodules: false,
  hasFunctionalInterfaces: true,
};

export async function load(): Promise<LoadedLanguage> {
  const parser = await loadParser("go");
  const parse = (text: string): SyntaxTree => parser(forGrammar(text));
  return {
    catalog: GO,
    semantics: SEMANTICS,
    lower: (name, text) => lower(name, new GoFile(parse(text))),
    flawIn: (_name, text) => (parse(text).hasError ? "misparsed" : undefined),
    createResolver: (tree) => new GoResolver(tree),
    inspect(name, text) {
      const file = new GoFile(parse(text));
      const edits = new Edits(file, (word) => isDeclaredIn(path.dirname(name), word));
      const streams = findStreams(file);
      const writes = withFailures(file.tree, [...findPrints(file, edits), ...streams.writes], isFailure);
      return inspectionOf(file.tree.hasError, {
        writes: namesStdin(text) ? writes.map(asPossibleReply) : writes,
        loggers: [...findDefaultLoggers(file), ...streams.loggers],
        children: streams.children,
      });
    },
  };
}

/** An import may not have a name that any file of its package declares, be it a test. */
function isDeclaredIn(folder: string, name: string): boolean {
  const disk = openDisk();
  const declares = (file: string): boolean =>
    file.endsWith(".go") && outlineOf(disk.text(path.join(folder, file)) ?? "").names.includes(name);
  return disk.derive(`go ${name} ${folder}`, () => disk.list(folder).files.some(declares));
}
