import parser from "@typescript-eslint/parser";
import { expect, test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "./support/marked.ts";
import { applyFix, createProject, lint } from "./support/project.ts";

const SERVER = `${IMPORT_TRANSPORT}\n${SERVE}`;

test.each(
  [
    ['console.log("Starting server...");', 'console.error("Starting server...");'],
    ['process.stdout.write("working");', 'process.stderr.write("working");'],
    ['System.out.println("ready");', 'console.error("ready");'],
    ['spawn(cmd, args, { stdio: "inherit" });', 'spawn(cmd, args, { stdio: ["ignore", 2, 2] });'],
  ].flatMap((texts) => ["a.js", "a.cjs", "a.ts"].map((file) => [file, ...texts])),
)("one line pasted into %s is reported: %s", async (file, line, repaired) => {
  const [report, ...others] = await lint(createProject({ [file]: line }));
  expect(others).toEqual([]);
  expect(report.message).toContain('No server was found; the "entries" setting names one.');
  expect(applyFix(line, report.fix ?? report.suggestions[0].fix)).toBe(repaired);
});

test("with no server, tests and scripts are silent and JSON is not fixed", () =>
  expectMarkedReports({
    "a.js": "console.log(JSON.stringify(reply)); // report",
    "scripts/build.js": 'console.log("built");',
    "a.test.js": 'console.log("tested");',
  }));

test('scope "server" has no fallback', () =>
  expectMarkedReports({ "a.js": 'console.log("a");' }, { settings: { scope: "server" } }));

test('scope "all" reports every write, but fixes only those that serve', () =>
  expectMarkedReports(
    { "index.js": `console.log("a"); // fix\n${SERVER}`, "other.js": 'console.log("b"); // report' },
    { settings: { scope: "all" } },
  ));

test("entries run while serving, exports included", () =>
  expectMarkedReports(
    { "plugins/a.js": 'export function run() {\n console.log("a"); // fix\n}', "other.js": 'console.log("b");' },
    { settings: { entries: ["plugins/*.js"] } },
  ));

test("root keeps a folder apart from the server beside it", () =>
  expectMarkedReports(
    { "server.js": SERVER, "app/a.js": 'console.log("a"); // fix' },
    { settings: { root: "app" }, patterns: ["app"] },
  ));

test("the rules run on a bin with no extension", () =>
  expectMarkedReports(
    {
      "package.json": { bin: "bin/run" },
      "bin/run": '#!/usr/bin/env node\nconsole.log("a"); // fix\nimport("../server.js");',
      "server.js": SERVER,
    },
    { config: [{ files: ["bin/run"], languageOptions: { parser } }] },
  ));

test.each([
  [{ scope: "everything" }, '.scope must be "auto", "server" or "all", not "everything".'],
  [{ entries: "index.js" }, ".entries must be an array of files or globs"],
  [{ entry: [] }, 'has no setting "entry"'],
  [{ root: "nowhere" }, "nowhere is not one"],
  [{ entries: ["missing.js"] }, 'the entry "missing.js" matches no file'],
])("the settings %j get a clear error", async (settings, message) => {
  await expect(lint(createProject({ "a.js": 'console.log("a");' }), { settings })).rejects.toThrow(message);
});
