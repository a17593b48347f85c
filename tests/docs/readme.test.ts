import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { drawCheck } from "../../docs/draw-check.js";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, linkPackages, REPOSITORY } from "../support/project.ts";

test("the README's config, as it is written, fixes a TypeScript server", () => {
  const config = /```js\n(\/\/ eslint\.config\.mjs\n[^]*?)```/.exec(
    fs.readFileSync(path.join(REPOSITORY, "README.md"), "utf8"),
  )[1];
  const root = createProject({
    "eslint.config.mjs": config,
    "src/index.ts": `${IMPORT_TRANSPORT}\nconst name: string = "notes";\nconsole.log(name);\n${SERVE}`,
  });
  linkPackages(root, ["eslint", "@typescript-eslint/parser"]);

  const eslint = spawnSync(process.execPath, ["node_modules/eslint/bin/eslint.js", "--fix"], {
    cwd: root,
    encoding: "utf8",
  });
  expect(eslint).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(fs.readFileSync(path.join(root, "src/index.ts"), "utf8")).toContain("console.error(name);");
});

test("the README's picture shows today's output; `npm run picture` draws it again", () => {
  expect(fs.readFileSync(path.join(REPOSITORY, "docs/check.svg"), "utf8")).toBe(drawCheck());
});
