import { SDK_MENTION as CSHARP_SDK } from "./csharp/runtime.js";
import { SDK_MENTION as GO_SDK } from "./go/runtime.js";
import { FRAMEWORKS } from "./javascript/frameworks.js";
import { MCP_IMPORT } from "./jvm/runtime.js";
import { SERVER_DEPENDENCY } from "./jvm/spring.js";
import { SDK_MENTION as KOTLIN_SDK } from "./kotlin/runtime.js";
import { SDK_CRATE } from "./rust/runtime.js";

/** Text that names an MCP SDK or framework, in any language. */
export const SDK_NAME = new RegExp(
  [
    "@modelcontextprotocol/",
    `["'](?:${FRAMEWORKS.flatMap(({ packages }) => packages).join("|")})["'/]`,
    String.raw`\b(?:from|import)[ \t]+(?:fast|fastapi_)?mcp(?:[.,]|[ \t]+(?:import|as)\b|[ \t]*$)`,
    MCP_IMPORT.source,
    SERVER_DEPENDENCY.source,
    `${SDK_CRATE.source}::`,
    GO_SDK.source,
    CSHARP_SDK.source,
    KOTLIN_SDK.source,
    String.raw`\bspring\.ai\.mcp\b`,
  ].join("|"),
  "m",
);

/** Every such name holds one of these, and they are found thirty times as fast. */
const SDK_WORD = /mcp|modelcontextprotocol|springframework\.ai/i;

export function namesSdk(text: string): boolean {
  return SDK_WORD.test(text) && SDK_NAME.test(text);
}

/** Text that shows a config to be about MCP. */
export const MCP_SETTING = /\bmcp(?:_?servers)?\b/i;
