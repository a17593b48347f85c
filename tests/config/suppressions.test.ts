/** eslint-suppressions.json, between the command and real ESLint. */
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { check, namesIn, PRINT, runWithModes, server } from "../cli/support.ts";
import { createProject, REPOSITORY, writeFiles } from "../support/project.ts";
import { read, run } from "../support/run.ts";

const NAME = "eslint-suppressions.json";
const RULE = "mcp-stdio/no-console-stdout";
const FILES = {
  "package.json": { type: "module" },
  "eslint.config.js": `import plugin from "${import.meta.resolve("eslint-plugin-mcp-stdio")}";
    export default [...plugin.configs.recommended, { rules: { "no-var": "error" } }];`,
  "s.js": server(`import "./lib/é a.js";\n${PRINT}`),
  "lib/é a.js": PRINT + PRINT,
};

const eslint = (root, ...args) =>
  run(root, process.execPath, [path.join(REPOSITORY, "node_modules/eslint/bin/eslint.js"), ...args]);
const written = (root) => JSON.parse(read(root, NAME));
const allow = (count, ruleId = RULE) => ({ [ruleId]: { count } });

test("each host writes the same baseline, and passes with the other's", () => {
  const [ours, theirs] = [createProject(FILES), createProject(FILES)];
  expect(check(ours, "--suppress-all")).toMatchObject({
    status: 0,
    reports: [],
    stderr: expect.stringContaining("hides 3 errors"),
  });
  expect(eslint(theirs, "--suppress-all").status).toBe(0);
  expect(read(ours, NAME)).toBe(read(theirs, NAME));
  expect(eslint(ours).status).toBe(0);
  expect(check(theirs).status).toBe(0);
});

test("one error too many shows all those of its rule in the file", () => {
  const root = createProject({ ...FILES, [NAME]: { "s.js": allow(1), "lib/é a.js": allow(1) } });
  expect(check(root)).toMatchObject({ status: 1, reports: ["lib/é a.js fix", "lib/é a.js fix"] });
});

test("other plugins' entries stay as they are, also for a file that is gone", () => {
  const root = createProject({
    ...FILES,
    [NAME]: { "s.js": allow(9, "no-var"), "gone.js": { ...allow(1, "x/y"), ...allow(1) } },
  });
  check(root, "--suppress-all");
  writeFiles(root, { "s.js": server('import "./lib/é a.js";'), "lib/é a.js": PRINT });
  expect(check(root)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("--prune-suppressions removes them"),
  });
  expect(check(root, "--prune-suppressions").stderr).not.toContain("--prune-suppressions");
  expect(written(root)).toEqual({ "gone.js": allow(1, "x/y"), "lib/é a.js": allow(1), "s.js": allow(9, "no-var") });
});

test("only what the run has seen is pruned", () => {
  const entries = { "lib/é a.js": allow(5), "s.js": { ...allow(5), ...allow(1, "mcp-stdio/require-stderr-redirect") } };
  const root = createProject({ ...FILES, [NAME]: entries });
  check(root, "s.js", "--prune-suppressions", "--suppress-all");
  expect(written(root)).toEqual({ ...entries, "s.js": { ...entries["s.js"], ...allow(1) } });

  writeFiles(root, { [NAME]: entries, "s.js": server("function (") });
  expect(check(root, "--prune-suppressions").status).not.toBe(0);
  expect(written(root)).toEqual(entries);
});

test("the working folder's file comes before the root's, and a new one is made there", () => {
  const root = createProject(FILES);
  const lib = path.join(root, "lib");
  check(lib, "--suppress-all");
  expect(written(lib)).toEqual({ "é a.js": allow(2) });
  writeFiles(root, { [NAME]: {} });
  expect(check(lib).status).toBe(0);

  fs.rmSync(path.join(lib, NAME));
  check(lib, "--suppress-all");
  expect(written(root)).toEqual({ "lib/é a.js": allow(2) });
  expect(check(lib).status).toBe(0);
});

test("with --fix, only what is left is allowed", () => {
  const root = createProject({
    ...FILES,
    "s.js": server(`${PRINT}const log = (logger) => logger.log(1); log(console);`),
  });
  expect(check(root, "--fix", "--suppress-all").status).toBe(0);
  expect(written(root)).toEqual({ "s.js": allow(1) });
});

test.each([
  ["<<<<<<< HEAD", "is not valid JSON"],
  [{ "s.js": { [RULE]: { count: "1" } } }, `"s.js.${RULE}.count" is wrong`],
])("a wrong file is named and left alone: %j", (content, cause) => {
  const root = createProject({ ...FILES, [NAME]: content });
  const before = [read(root, NAME), read(root, "s.js")];
  expect(check(root, "--suppress-all", "--fix")).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect([read(root, NAME), read(root, "s.js")]).toEqual(before);
});

test("a file that cannot be written is named and stays whole", (context) => {
  const root = createProject({ ...FILES, [NAME]: "{}" });
  const names = namesIn(root);
  const { status, stderr } = runWithModes(context, root, { ".": 0o555 }, ["check", "--suppress-all"]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(`could not write ${NAME}`) });
  expect([namesIn(root), read(root, NAME)]).toEqual([names, "{}"]);
});
