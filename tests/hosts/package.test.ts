import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { pythonServer } from "../cli/support.ts";
import { createProject, REPOSITORY, temporaryFolder, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { commitAll, CONFIG, copyRepository, LEAK, recipe, REPAIRED, SERVER } from "./support.ts";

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

/** Answers the question that npx asks before it installs. */
const AGREE = { npm_config_yes: "true", npm_config_prefer_offline: "true" };

const gitUrlOf = (folder) => `git+${pathToFileURL(folder).href}`;

function readmeCommand(start, source) {
  const lines = read(REPOSITORY, "README.md").split("\n");
  return lines.find((line) => line.startsWith(`${start} `)).replace("<git URL or tarball>", `"${source}"`);
}

/** A git repository of the packed files, which npm installs without the minute that a build takes. */
function createBuiltRepository() {
  const root = createProject();
  mustRun(root, "tar", ["-xzf", tarball, "--strip-components=1"]);
  writeFiles(root, { "package.json": { ...JSON.parse(read(root, "package.json")), scripts: {} } });
  mustRun(root, "git", ["init", "--quiet"]);
  commitAll(root);
  return root;
}

function expectLeakFound({ status, stdout, stderr }) {
  expect(stdout, stderr).toContain("(src/index.js -> src/tool.js)");
  expect(status).toBe(1);
}

function expectBothFix(root, env) {
  for (const command of [
    ["eslint", "--fix", "src/tool.js"],
    ["mcp-stdio", "check", "--fix"],
  ]) {
    writeFiles(root, { "src/tool.js": LEAK });
    mustRun(root, "npx", ["--no", "--", ...command], env);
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

    writeFiles(root, { "src/tool.js": LEAK, "mcp-stdio.json": { rules: { "no-console-stdout": "warn" } } });
    for (const format of ["pretty", "sarif"])
      expect(mustRun(root, "npx", ["--no", "--", "mcp-stdio", "check", "--format", format])).toContain("warning");
  },
  TIMEOUT,
);

/** What follows `from`, `import`, `require` or `new URL`, if it is a relative path. Bundling renames `require`. */
const LOADED = /\b(?:from |import[ (]|require(?:\$\d+)?\(|new URL\()"(\.\.?\/[^"]+)"/g;

test("the tarball holds every file that its scripts load", () => {
  const root = createBuiltRepository();
  const packed = fs.readdirSync(root, { recursive: true });
  const loaded = packed
    .filter((file) => /\.c?js$/.test(file))
    .flatMap((file) => [...read(root, file).matchAll(LOADED)].map(([, name]) => path.join(file, "..", name)));
  expect(loaded).toContain(path.normalize("dist/src/probe/sitecustomize.py"));
  expect(loaded.filter((file) => !packed.includes(file))).toEqual([]);
});

test(
  "installed from a git URL beside TypeScript 7, it also fixes TypeScript",
  () => {
    const plugin = createProject();
    copyRepository(plugin);
    const root = createProject({ ...SERVER, "eslint.config.js": CONFIG });
    install(root, "--allow-git=root", "typescript@7", asTested("eslint"), gitUrlOf(plugin));
    expectBothFix(root);

    fs.rmSync(path.join(root, "src/tool.js"));
    writeFiles(root, { "src/tool.ts": "console.log(1 as number);" });
    mustRun(root, "npx", ["--no", "--", "mcp-stdio", "check", "--fix"]);
    expect(read(root, "src/tool.ts")).toBe("console.error(1 as number);");
  },
  TIMEOUT,
);

test(
  "the README's npx command takes a tarball too",
  () => expectLeakFound(run(createProject(SERVER), "sh", ["-c", readmeCommand("npx", tarball)], AGREE)),
  TIMEOUT,
);

describe.each(["10.9.11", "11.21.3", "12.2.3"])("with npm %s and a git URL", (version) => {
  const home = path.join(scratch, `npm-${version}`);
  const env = { ...AGREE, PATH: path.join(home, "node_modules/.bin") + path.delimiter + process.env.PATH };

  beforeAll(() => {
    writeFiles(home, { "package.json": {} });
    install(home, `npm@${version}`);
    expect(mustRun(home, "npm", ["--version"], env).trim()).toBe(version);
  });

  test(
    "the README's install command builds the package",
    () => {
      const plugin = createProject();
      copyRepository(plugin);
      const root = createProject({ ...SERVER, "eslint.config.js": CONFIG });
      mustRun(root, "sh", ["-c", readmeCommand("npm install", gitUrlOf(plugin))], env);
      expectBothFix(root, env);
    },
    TIMEOUT,
  );

  test(
    "the README's npx command, and the steps of the workflow, find a leak",
    () => {
      const url = gitUrlOf(createBuiltRepository());
      expectLeakFound(run(createProject(SERVER), "sh", ["-c", readmeCommand("npx", url)], env));

      const root = createProject(SERVER);
      mustRun(root, "npm", ["install", "--save-dev", "--allow-git=root", "--package-lock-only", url], env);
      const steps = recipe("hooks", ".github/workflows/mcp-stdio.yml").match(/(?<=- run: ).*/g);
      expectLeakFound(run(root, "sh", ["-c", steps.join(" && ")], env));
    },
    TIMEOUT,
  );
});

test(
  "with ESLint 8.57, check reads every language, and has ESLint's formats",
  () => {
    const root = createProject({ ...SERVER, "s.py": pythonServer("print(1)") });
    install(root, "eslint@8.57", tarball);
    const { status, stdout } = run(root, "npx", ["--no", "--", "mcp-stdio", "check", "--format", "unix"]);
    expect(stdout).toContain("[Error/mcp-stdio/python-no-stdout]");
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
