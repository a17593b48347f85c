import type { Scan } from "../../analysis/codebase.js";
import { CLIENT, READS_STDIN, SDK_MENTION, START } from "../../catalog/csharp/runtime.js";
import { JSON_RPC, maySpeakMcp, tellsMethodsApart } from "../../catalog/protocol.js";
import { directivesHintedIn } from "../../ir/directives.js";
import { withoutCSharpComments } from "../../tree-sitter/comments.js";
import { outlineOf } from "./outline.js";
import { EXTENSION, NEXT_PART } from "./specifiers.js";

/** A type of the same namespace needs no `using`, so any capitalised word may be one. */
const DOTTED_NAME = /(?<![\w.])(?:[A-Z]\w*|[a-z]+(?=\.[A-Z]\w*\.[A-Z]))(?:\.[A-Z]\w*){0,9}/g;
const METHOD = /\.\w+(?=[(<])/g;

export function scan(source: string): Scan {
  // The fix of a print changes nothing here, so the analysis outlives it.
  const text = withoutCSharpComments(source).replace(/\bConsole\.(?:Error|Out)(?=\.Write)/g, "Console");
  const outline = outlineOf(text);
  const names = [...new Set(text.match(DOTTED_NAME))].flatMap(prefixesOf);
  const methods = [...new Set(text.match(METHOD))].map((call) => EXTENSION + call.slice(1));
  const readsStdin = READS_STDIN.test(text);
  const answersMethods = tellsMethodsApart(text);
  const starts = START.test(text);
  const isLoop = answersMethods || (maySpeakMcp(text) && !CLIENT.test(text));
  return {
    specifiers: [...new Set([...names, ...methods, ...outline.types.map(({ name }) => NEXT_PART + name)])],
    mayAnchor: starts || readsStdin,
    maySpawn: false,
    usesTransport: starts || SDK_MENTION.test(text) || ((answersMethods || readsStdin) && JSON_RPC.test(text)),
    isProgram: outline.isProgram,
    answersMethods,
    readsStdinAs: !readsStdin || starts ? undefined : isLoop ? "loop" : "stdin",
    directives: directivesHintedIn(source),
    traits: { outline: JSON.stringify(outline) },
  };
}

/** `A`, `A.B` and `A.B.C` */
export function prefixesOf(dotted: string): string[] {
  return dotted.split(".").map((_, index, parts) => parts.slice(0, index + 1).join("."));
}
