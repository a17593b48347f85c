import { MCP_IMPORT } from "../../catalog/java.js";
import type { Scan } from "../../reach/codebase.js";
import { withoutJavaComments } from "../tree-sitter/comments.js";
import { Imports } from "./specifiers.js";

const ANCHOR_HINT = /ServerTransport|\bSystem\.in\b|SpringApplication|@(?:Mcp)?(?:Tool|Prompt|Resource)/;
const OWN_TRANSPORT = /\bnew \w*Stdio\w*Transport|(?:case|equals\() *"tools\/list"|"tools\/list"\.equals/;

export function scan(source: string): Scan {
  const text = withoutJavaComments(source);
  const imports = new Imports(text);
  const names = new Set(text.match(/\b[A-Z]\w*/g));
  return {
    // A type of the same package needs no import, so any capitalised word may be one.
    specifiers: [
      ...[...names].map((name) => imports.type(name).module),
      ...Array.from(text.matchAll(/\bimport\s+static\s+([a-z\d_.]+\w+)/g), ([, name = ""]) => name),
    ],
    mayAnchor: ANCHOR_HINT.test(text),
    maySpawn: false,
    usesTransport:
      MCP_IMPORT.test(text) || OWN_TRANSPORT.test(text) || (/\bSystem\.in\b/.test(text) && /jsonrpc/i.test(text)),
    hasHashbang: /\bvoid\s+main\s*\(/.test(text),
  };
}
