import type { Scan } from "../../analysis/codebase.js";
import { CLIENT, MCP_IMPORT } from "../../catalog/jvm/runtime.js";
import { JSON_RPC, maySpeakMcp, tellsMethodsApart } from "../../catalog/protocol.js";
import { directivesHintedIn } from "../../ir/directives.js";
import type { Imports } from "./imports.js";

const ANCHOR_HINT = /ServerTransport|SpringApplication|@(?:\w+\.)*(?:Mcp)?(?:Tool|Prompt|Resource)/;
const TRANSPORT_CLASS = /\bclass \w*Stdio\w*ServerTransport/;
/** A capitalised word, with the package before it if it is spelt in full. */
const TYPE = /(?<![\w.])(?:[a-z]\w*\.)*[A-Z]\w*/g;

/** How a dialect spells what the scan looks for. */
export interface Spelling {
  /** A call that starts serving. */
  start: RegExp;
  stdin: RegExp;
  /** A transport is made, or MCP's methods are told apart. */
  ownTransport: RegExp;
  main: RegExp;
}

/** `text` is the source without its comments. */
export function scanText(source: string, text: string, spelling: Spelling): Omit<Scan, "specifiers"> {
  const [starts, readsStdin] = [spelling.start.test(text), spelling.stdin.test(text)];
  const answersMethods = tellsMethodsApart(text);
  const isForSdk = starts || (MCP_IMPORT.test(text) && TRANSPORT_CLASS.test(text));
  const isLoop = answersMethods || (maySpeakMcp(text) && !CLIENT.test(text));
  return {
    mayAnchor: starts || readsStdin || ANCHOR_HINT.test(text),
    maySpawn: false,
    usesTransport: MCP_IMPORT.test(text) || spelling.ownTransport.test(text) || (readsStdin && JSON_RPC.test(text)),
    isProgram: spelling.main.test(text),
    answersMethods,
    readsStdinAs: !readsStdin || isForSdk ? undefined : isLoop ? "loop" : "stdin",
    directives: directivesHintedIn(source),
  };
}

/** A type of the same package needs no import, so any capitalised word may be one. So may the `others`. */
export function specifiersIn(text: string, imports: Imports, others: Iterable<string> = []): string[] {
  const names = new Set([...(text.match(TYPE) ?? []), ...others]);
  return [...new Set(Array.from(names, (name) => (name.includes(".") ? name : imports.type(name).module)))];
}
