import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { isMissing } from "../support/programs.ts";
import { createProject, linkPackages, REPOSITORY, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { commitAll, copyRepository, hostPackage, IDLE_ENTRY, IMPORTING_ENTRY, recipe, SERVER } from "./support.ts";

function createRepository(files) {
  const root = createProject({ ...SERVER, "src/index.js": IDLE_ENTRY, ".gitignore": "node_modules\n", ...files });
  mustRun(root, "git", ["init", "--quiet"]);
  return root;
}

function expectNewImportRefused(root, env) {
  expect(commitAll(root, env)).toMatchObject({ status: 0 });
  writeFiles(root, { "src/index.js": IMPORTING_ENTRY });
  const { status, stdout, stderr } = commitAll(root, env);
  expect(stdout + stderr).toMatch(/src\/index\.js:1\S* +runs src\/tool\.js/);
  expect(status).toBe(1);
}

test.skipIf(isMissing("pre-commit"))(
  "pre-commit refuses a commit whose only change is an import",
  () => {
    const plugin = createProject();
    const revision = copyRepository(plugin);
    const config = recipe("hooks", ".pre-commit-config.yaml")
      .replace("<git URL>", plugin)
      .replace("<commit or tag>", revision);
    const root = createRepository({ ".pre-commit-config.yaml": config });
    const env = { PRE_COMMIT_HOME: createProject() };
    mustRun(root, "pre-commit", ["install"], env);
    expectNewImportRefused(root, env);
  },
  900_000,
);

test.each([
  ["husky", { ".husky/pre-commit": recipe("hooks", ".husky/pre-commit") }],
  [
    "lint-staged",
    { ".husky/pre-commit": "lint-staged\n", "lint-staged.config.js": recipe("hooks", "lint-staged.config.js") },
  ],
])("so does the recipe for %s", (_, files) => {
  const root = createRepository(files);
  linkPackages(root, []);
  const bins = {
    "mcp-stdio": path.join(REPOSITORY, "dist/src/cli/main.js"),
    "lint-staged": hostPackage("lint-staged/bin/lint-staged.js"),
  };
  for (const [name, script] of Object.entries(bins)) {
    writeFiles(root, { [`node_modules/.bin/${name}`]: `#!/bin/sh\nexec node "${script}" "$@"\n` });
    fs.chmodSync(path.join(root, "node_modules/.bin", name), 0o755);
  }
  mustRun(root, process.execPath, [hostPackage("husky/bin.js")]);
  expectNewImportRefused(root);
});

test.each([
  [
    ".gitlab-ci.yml",
    ({ "mcp-stdio": job }) => [job.script.at(-1), job.artifacts.reports.codequality],
    '"path":"src/tool.js"',
  ],
  ["code-scanning.yml", ([check, upload]) => [check.run, upload.with.sarif_file], '"uri":"src/tool.js"'],
])("the recipe %s fails, and leaves its report where it says", (name, partsOf, expected) => {
  const root = createProject(SERVER);
  const [command, report] = partsOf(parse(recipe("hooks", name)));
  const local = command.replace("npx --no -- mcp-stdio", `node "${path.join(REPOSITORY, "dist/src/cli/main.js")}"`);
  expect(run(root, "sh", ["-c", local]).status).toBe(1);
  expect(read(root, report)).toContain(expected);
});
