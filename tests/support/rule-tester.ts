import fs from "node:fs";
import path from "node:path";
import { RuleTester } from "@typescript-eslint/rule-tester";
import mcpStdio from "eslint-plugin-mcp-stdio";
import { afterAll, describe, it } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "./marked.ts";
import { temporaryFolder, writeFiles } from "./project.ts";

Object.assign(RuleTester, { afterAll, describe, it, itOnly: it.only });

/**
 * Tests a rule on snippets, each the start of a server's entry. An invalid case is `[code, output, ...suggestions]`
 * and has one report; an output of `null` means no autofix.
 */
export function testRule(name, { valid, invalid, files = {}, filename = "server.ts" }) {
  const root = temporaryFolder();
  writeFiles(root, files);
  afterAll(() => fs.rmSync(root, { recursive: true }));
  const inServer = (code) => `${code}\n${IMPORT_TRANSPORT}\n${SERVE}`;
  const caseOf = (code) => ({ name: code, code: inServer(code), filename: path.join(root, filename) });

  new RuleTester({ settings: { "mcp-stdio": { root } } }).run(name, mcpStdio.rules[name], {
    valid: valid.map(caseOf),
    invalid: invalid.map(([code, output, ...suggestions]) => ({
      ...caseOf(code),
      output: output && inServer(output),
      errors: [
        {
          messageId: "serving",
          suggestions: suggestions.map((text) => ({ messageId: "remedy", output: inServer(text) })),
        },
      ],
    })),
  });
}
