import type { Scan } from "../../analysis/codebase.js";
import { CLIENT, MCP_IMPORT, START } from "../../catalog/java/runtime.js";
import { ANSWERS_METHODS, JSON_RPC } from "../../catalog/protocol.js";
import { directivesHintedIn } from "../../ir/directives.js";
import { withoutJavaComments } from "../../tree-sitter/comments.js";
import { Imports } from "./imports.js";
import { traitsOf } from "./traits.js";

const ANCHOR_HINT = /ServerTransport|\bSystem\.in\b|SpringApplication|@(?:\w+\.)*(?:Mcp)?(?:Tool|Prompt|Resource)/;
const OWN_TRANSPORT = /\bnew \w*Stdio\w*Transport|(?:case|equals\() *"tools\/list"|"tools\/list"\.equals/;
const TRANSPORT_CLASS = /\bclass \w*Stdio\w*ServerTransport/;
/** A capitalised word, with the package before it if it is spelt in full. */
const TYPE = /(?<![\w.])(?:[a-z]\w*\.)*[A-Z]\w*/g;

export function scan(source: string): Scan {
  const text = withoutJavaComments(source);
  const imports = new Imports(text);
  // A type of the same package needs no import, so any capitalised word may be one.
  const types = new Set(text.match(TYPE));
  const readsStdin = /\bSystem\.in\b/.test(text);
  const answersMethods = ANSWERS_METHODS.test(text);
  const isForSdk = START.test(text) || (MCP_IMPORT.test(text) && TRANSPORT_CLASS.test(text));
  const isLoop = answersMethods || (JSON_RPC.test(text) && !CLIENT.test(text));
  return {
    specifiers: [...new Set(Array.from(types, (name) => (name.includes(".") ? name : imports.type(name).module)))],
    mayAnchor: ANCHOR_HINT.test(text),
    maySpawn: false,
    usesTransport: MCP_IMPORT.test(text) || OWN_TRANSPORT.test(text) || (readsStdin && JSON_RPC.test(text)),
    isProgram: /\bvoid\s+main\s*\(/.test(text),
    answersMethods,
    readsStdinAs: !readsStdin || isForSdk ? undefined : isLoop ? "loop" : "stdin",
    directives: directivesHintedIn(source),
    traits: traitsOf(source),
  };
}
