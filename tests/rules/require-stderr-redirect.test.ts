import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";

const GUARD = "Object.assign(console, new console.Console(process.stderr));";
const START = `${IMPORT_TRANSPORT}\nconst server = { connect() {} };\n${SERVE}`;
const REQUIRE =
  'const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");\nnew StdioServerTransport();';

async function reports(root) {
  return (await lint(root, { presets: ["strict"] })).filter(({ ruleId }) => ruleId.endsWith("redirect"));
}

test.each([
  ["a guard module imported first", { "guard.js": GUARD, "server.js": `import "./guard.js";\n${START}` }],
  ["a guard before a dynamic import", { "index.js": `${GUARD}\nawait import("./server.js");`, "server.js": START }],
  ["a guard above require", { "server.cjs": `${GUARD}\n${REQUIRE}` }],
  [
    "a loop over the methods",
    {
      "server.cjs": `for (const name of ["log", "info", "debug", "dir", "dirxml"]) console[name] = console.error;\n${REQUIRE}`,
    },
  ],
  ["a file that does not serve", { "tool.js": "export const tool = 1;" }],
])("accepts %s", async (_, files) => {
  expect(await reports(createProject(files))).toEqual([]);
});

test.each([
  ["missing", "server.mjs", `import "noisy";\n${START}`],
  ["missing", "server.cjs", `#!/usr/bin/env node\n"use strict";\nrequire("noisy");\n${REQUIRE}`],
  ["late", "server.mjs", `${GUARD}\nimport "noisy";\n${START}`],
  ["late", "server.cjs", `require("noisy");\n${GUARD}\n${REQUIRE}`],
  ["partial", "server.cjs", `console.log = console.error;\nrequire("noisy");\n${REQUIRE}`],
])("reports a %s redirect in %s, and suggests one that works", async (messageId, name, text) => {
  const file = `app/${name}`;
  const root = createProject(
    { [file]: text, "app/node_modules/noisy/index.js": 'console.info("hello"); console.dir(1);' },
    { installed: true },
  );
  const run = () => spawnSync(process.execPath, [file], { cwd: root, encoding: "utf8" });
  const [report, ...others] = await reports(root);
  expect([report.messageId, others]).toEqual([messageId, []]);
  expect(run().stdout).toBe("hello\n1\n");

  writeFiles(root, { [file]: applyFix(text, report.suggestions[0].fix) });
  expect(run()).toMatchObject({ status: 0, stdout: "", stderr: "hello\n1\n" });
  expect(await reports(root)).toEqual([]);
});

test("names the entry when serving starts in a file that is loaded late", async () => {
  const [report] = await reports(
    createProject({ "index.js": 'import "pkg";\nimport "./server.js";', "server.js": START }),
  );
  expect(report).toMatchObject({ file: "server.js", line: 3, message: expect.stringContaining("first in index.js") });
  expect(report.suggestions).toBeUndefined();
});
