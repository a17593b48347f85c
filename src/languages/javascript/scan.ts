import { FRAMEWORKS, TRANSPORT_MODULE, XMCP } from "../../catalog/frameworks.js";
import { LEAKS } from "../../catalog/leaks.js";
import type { Scan } from "../../reach/codebase.js";
import { packageOf } from "../../syntax/origins.js";

const FRAMEWORK_PACKAGES = FRAMEWORKS.flatMap(({ packages }) => packages);

/** Text that any file with an anchor holds. Only such files, and what their programs import, are parsed. */
export const ANCHOR_HINT = new RegExp(
  [
    "Stdio\\w*Transport",
    "serveStdio",
    "startStdio",
    "transportType",
    "\\bstdin\\b",
    XMCP.telling.source,
    "\\bstdio\\s*:\\s*(?:true|\\{)",
    ...FRAMEWORK_PACKAGES,
  ].join("|"),
);

const SPAWN_HINT = /["'`]inherit["'`]|\bfork\b|\bstdio\s*:\s*\[|\bstdout\s*:\s*(?:1|process)|\bDeno\.Command\b/;
const PRINT_HINT =
  /\bconsole(?:\.(?!error|warn)\w|\[)|(?:process\.|Bun\.|Deno\.|\/dev\/)stdout|["'`](?:inherit|(?:node:)?(?:process|console))["'`]|\bfork\(|Sync\(1,/;
const PRINTERS = new Set(LEAKS.map((leak) => leak.package));
const SPECIFIER = /\b(?:from|import|require)[\s(]{0,40}["'`]([^"'`\n]{1,300})["'`]/g;
const OWN_TRANSPORT =
  /\bnew \w*(?:Stdio|SSE|StreamableHTTP)(?:Server|Client)Transport\b|(?:case|===?) ["']tools\/list["']|["']tools\/list["']\s*:/;

export function scan(text: string): Scan {
  const specifiers = [...new Set(Array.from(text.matchAll(SPECIFIER), (match) => match[1] as string))];
  const isTransport = (specifier: string): boolean =>
    TRANSPORT_MODULE.test(specifier) || FRAMEWORK_PACKAGES.includes(packageOf(specifier) ?? "");
  return {
    specifiers,
    mayAnchor: ANCHOR_HINT.test(text),
    maySpawn: SPAWN_HINT.test(text),
    usesTransport:
      specifiers.some(isTransport) ||
      OWN_TRANSPORT.test(text) ||
      XMCP.telling.test(text) ||
      (text.includes("@modelcontextprotocol/") && /ServerTransport|createMcpHandler/.test(text)),
    hasHashbang: text.startsWith("#!"),
    isQuiet: !PRINT_HINT.test(text) && !specifiers.some((specifier) => PRINTERS.has(packageOf(specifier) ?? "")),
  };
}
