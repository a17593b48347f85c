import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, lint } from "../support/project.ts";
import { testRule } from "../support/rule-tester.ts";

const withDotenv = (code) => code && `import dotenv from "dotenv"; ${code}`;

testRule("no-noisy-dependency", {
  files: { "package.json": { dependencies: { dotenv: "^17.2.0", "@dotenvx/dotenvx": "^1.50.0" } } },
  valid: [
    withDotenv("dotenv.config({ quiet: true }); dotenv.config(options); dotenv.parse(text);"),
    withDotenv('process.env.DOTENV_CONFIG_QUIET = "true"; dotenv.config();'),
    withDotenv("console.log = console.error; dotenv.config();"),
    'import "dotenv/config";',
  ],
  invalid: [
    ...[
      ["dotenv.config();", "dotenv.config({ quiet: true });"],
      ['dotenv.config({\n  path: ".env",\n});', 'dotenv.config({\n  path: ".env",\n  quiet: true,\n});'],
      ["dotenv.config({ quiet: false });", "dotenv.config({ quiet: true });"],
      ["dotenv.config({ quiet: true, debug: true });", null, "dotenv.config({ quiet: true, debug: false });"],
    ].map((texts) => texts.map(withDotenv)),
    ['require("dotenv").config();', 'require("dotenv").config({ quiet: true });'],
    [
      'import { config } from "@dotenvx/dotenvx"; config();',
      'import { config } from "@dotenvx/dotenvx"; config({ quiet: true });',
    ],
    [
      'import "@dotenvx/dotenvx/config";',
      null,
      'import dotenvx from "@dotenvx/dotenvx"; dotenvx.config({ quiet: true });',
    ],
  ],
});

test.each([
  ["^16.4.5", undefined, 0],
  ["16.6.0", undefined, 1],
  ["^17.0.0", undefined, 1],
  ["^18.0.0", undefined, 0],
  ["latest", undefined, 0],
  [">=16", "17.4.2", 1],
  ["^16.4.5", "16.6.1", 0],
])("dotenv %s, with %s installed, gets %i reports", async (range, version, count) => {
  const root = createProject({
    "package.json": { dependencies: { dotenv: range } },
    "server.js": `${IMPORT_TRANSPORT} ${withDotenv("dotenv.config();")} ${SERVE}`,
    ...(version && { "node_modules/dotenv/package.json": { version } }),
  });
  expect(await lint(root)).toHaveLength(count);
});
