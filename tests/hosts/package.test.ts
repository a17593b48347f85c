import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createProject, REPOSITORY, temporaryFolder, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { CONFIG, copyRepository, LEAK, REPAIRED, SERVER } from "./support.ts";

const TIMEOUT = 900_000;
const { devDependencies } = JSON.parse(read(REPOSITORY, "package.json"));
const asTested = (name) => `${name}@${devDependencies[name]}`;
const scratch = temporaryFolder();
let tarball;

beforeAll(() => {
  // Without scripts, since a second build would rewrite dist under the other tests.
  const [{ filename }] = JSON.parse(
    mustRun(REPOSITORY, "npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", scratch]),
  );
  tarball = path.join(scratch, filename);
});
afterAll(() => fs.rmSync(scratch, { recursive: true }));

const install = (root, ...packages) => mustRun(root, "npm", ["install", "--save-dev", "--prefer-offline", ...packages]);

function expectBothFix(root) {
  for (const command of [
    ["eslint", "--fix", "src/tool.js"],
    ["mcp-stdio", "check", "--fix"],
  ]) {
    writeFiles(root, { "src/tool.js": LEAK });
    mustRun(root, "npx", ["--no", "--", ...command]);
    expect(read(root, "src/tool.js")).toBe(REPAIRED);
  }
}

function megabytesIn(folder) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + fs.statSync(path.join(parentPath, name)).size, 0) / 1e6;
}

test(
  "the tarball adds at most 25 MB to ESLint and typescript-eslint, and works",
  () => {
    const root = createProject({ ...SERVER, "eslint.config.js": CONFIG });
    install(root, ...["eslint", "typescript", "typescript-eslint"].map(asTested));
    const before = megabytesIn(path.join(root, "node_modules"));
    install(root, tarball);
    const added = megabytesIn(path.join(root, "node_modules")) - before;
    console.info(`The package adds ${added.toFixed(1)} MB.`);
    expect(added).toBeLessThanOrEqual(25);
    expectBothFix(root);
  },
  TIMEOUT,
);

test(
  "installed from a git URL beside TypeScript 7, it also fixes TypeScript",
  () => {
    const plugin = createProject();
    copyRepository(plugin);
    const root = createProject({ ...SERVER, "eslint.config.js": CONFIG });
    install(root, "typescript@7", asTested("eslint"), `git+${pathToFileURL(plugin).href}`);
    expectBothFix(root);

    fs.rmSync(path.join(root, "src/tool.js"));
    writeFiles(root, { "src/tool.ts": "console.log(1 as number);" });
    mustRun(root, "npx", ["--no", "--", "mcp-stdio", "check", "--fix"]);
    expect(read(root, "src/tool.ts")).toBe("console.error(1 as number);");
  },
  TIMEOUT,
);

test(
  "the README's one command needs nothing installed",
  () => {
    const { status, stdout } = run(createProject(SERVER), "npx", ["--yes", "-p", tarball, "mcp-stdio", "check"]);
    expect(stdout).toContain("(src/index.js -> src/tool.js)");
    expect(status).toBe(1);
  },
  TIMEOUT,
);

test(
  "with ESLint 8.57, check names the presets that it skips",
  () => {
    const root = createProject(SERVER);
    install(root, "eslint@8.57", tarball);
    const { status, stdout, stderr } = run(root, "npx", ["--no", "--", "mcp-stdio", "check"]);
    expect(stderr).toMatch(/skipped the presets java, python, launch: they need ESLint 9/);
    expect(stdout).toContain("(src/index.js -> src/tool.js)");
    expect(status).toBe(1);
  },
  TIMEOUT,
);

test.each([
  ["publint", ["run", "--strict"]],
  ["attw", ["--profile", "esm-only"]],
])("%s passes", (tool, args) => {
  expect(run(REPOSITORY, "npx", ["--no", "--", tool, ...args, tarball])).toMatchObject({ status: 0 });
});
