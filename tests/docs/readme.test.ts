import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { drawCheck } from "../../docs/draw-check.js";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, linkPackages, REPOSITORY } from "../support/project.ts";
import { read, run } from "../support/run.ts";

const [FIRST_SCREEN] = read(REPOSITORY, "README.md").split("\n## ");
const FIRST_COMMANDS = Array.from(FIRST_SCREEN.matchAll(/^```sh\n(.*)\n```/gm), ([, line]) => line);

test("the README starts with commands that need only a clone", () => {
  expect(FIRST_COMMANDS).toEqual([expect.stringMatching(/^npm ci && [^<]* check [^<]*$/), "npm ci && npm test"]);
});

test("its first command checks the example, or any other folder", () => {
  const command = FIRST_COMMANDS[0].replace("npm ci && ", "");
  expect(run(REPOSITORY, "sh", ["-c", command])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("7 problems"),
  });

  const other = createProject({ "package.json": {}, "server.js": `${IMPORT_TRANSPORT}\nconsole.log(1);\n${SERVE}` });
  expect(run(REPOSITORY, "sh", ["-c", command.replace("docs/example", `"${other}"`)])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/server\.js\n +2:1 .*no-console-stdout/),
  });
});

test("no page lets npx install a package named mcp-stdio", () => {
  const pages = fs
    .readdirSync(path.join(REPOSITORY, "docs"), { recursive: true })
    .filter((file) => file.endsWith(".md"));
  const commands = ["README.md", ...pages.map((page) => `docs/${page}`)].flatMap(
    (page) => read(REPOSITORY, page).match(/\b(?:npx|npm exec|dlx|bunx)\s[^`\n]*?\bmcp-stdio\b/g) ?? [],
  );
  expect(new Set(commands)).toEqual(
    new Set(["npx --no -- mcp-stdio", "npx --allow-git=root -p <git URL or tarball> mcp-stdio"]),
  );
});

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
