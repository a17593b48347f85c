import { expect, test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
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

test.each([
  ["17.4.2", 1],
  ["18.0.0", 0],
])("dotenv, locked at %s and not installed, gets %i reports", async (version, count) => {
  const root = createProject({
    "package.json": { dependencies: { dotenv: ">=16" } },
    "package-lock.json": { packages: { "node_modules/dotenv": { version } } },
    "server.js": `${IMPORT_TRANSPORT} ${withDotenv("dotenv.config();")} ${SERVE}`,
  });
  expect(await lint(root)).toHaveLength(count);
});

const naming = (...packages) => ({ config: [{ rules: { "mcp-stdio/no-noisy-dependency": ["error", { packages }] } }] });

test("reports the packages and functions that the option names", () =>
  expectMarkedReports(
    {
      "server.ts": `${IMPORT_TRANSPORT}
        import "loud"; // report
        import type { Banner } from "loud";
        import connect, { Ledger, sync, version } from "@books/ledger";
        import { draw } from "charts.js/node";
        connect(); // report
        sync(); // report
        new Ledger().close(); // report
        draw(); // report
        version(); new Ledger().open();
        export const unused = () => sync();
        ${SERVE}`,
    },
    naming(
      "loud",
      { name: "@books/ledger", functions: ["default", "sync", "Ledger().close"] },
      { name: "charts.js/node", functions: ["draw"] },
    ),
  ));

test("a redirect of the console covers a named package, unless it bypasses the console", () =>
  expectMarkedReports(
    {
      "guard.js": "console.log = console.error;",
      "server.js": `import "./guard.js"; ${IMPORT_TRANSPORT}
        import "polite";
        import "rude"; // report
        ${SERVE}`,
    },
    naming("polite", { name: "rude", bypassesConsole: true }),
  ));

test.each([{ functions: ["sync"] }, { name: "a", functions: [] }, ""])("refuses the package %j", (item) =>
  expect(lint(createProject({ "server.js": "" }), naming(item))).rejects.toThrow(/no-noisy-dependency/),
);

test.each([
  'let kept = null; async function load() { if (!kept) kept = await import("node-llama-cpp"); return kept; }',
  'let kept; const load = () => (kept ??= import("node-llama-cpp"));',
  'const retry = async (work) => work(); function load() { return retry(() => import("node-llama-cpp") as Promise<A>); }',
])("follows a package that a function loads late: %s", (loader) =>
  expectMarkedReports({
    "package.json": { dependencies: { "node-llama-cpp": "3.18.1" } },
    "server.ts": `${IMPORT_TRANSPORT} ${loader}
      const { getLlama } = await load();
      await getLlama(); // report
      await (await load()).getLlama({ build: "never" });
      ${SERVE}`,
  }),
);
