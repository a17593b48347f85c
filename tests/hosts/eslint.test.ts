import path from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, linkPackages, REPOSITORY, writeFiles } from "../support/project.ts";
import { read, run } from "../support/run.ts";
import {
  CONFIG,
  ESLINTS,
  hostPackage,
  IDLE_ENTRY,
  IMPORTING_ENTRY,
  LEAK,
  recipe,
  REPAIRED,
  SERVER,
} from "./support.ts";

function expectRepaired(root) {
  expect([read(root, "src/tool.js"), read(root, "src/report.js")]).toEqual([REPAIRED, SERVER["src/report.js"]]);
}

describe.each(ESLINTS)("ESLint %s", (version, folder) => {
  function setUp(files) {
    const root = createProject({ ...SERVER, ...files });
    linkPackages(root, [["eslint", folder]]);
    return {
      root,
      eslint: (args, env) => run(root, process.execPath, [path.join(folder, "bin/eslint.js"), "src", ...args], env),
    };
  }

  test.each([
    ["eslint.config.js", CONFIG],
    ["eslint.config.cjs", recipe("eslint", "eslint.config.cjs")],
  ])("fixes with %s", (name, text) => {
    const { root, eslint } = setUp({ [name]: text });
    expect(eslint(["--fix"])).toEqual({ status: 0, stdout: "", stderr: "" });
    expectRepaired(root);
  });

  test("fixes where Node may compile nothing", () => {
    const { root, eslint } = setUp({ "eslint.config.js": CONFIG });
    expect(eslint(["--fix"], { NODE_OPTIONS: "--jitless" })).toMatchObject({ status: 0, stdout: "" });
    expectRepaired(root);
  });

  if (version !== "10") {
    test("fixes with .eslintrc", () => {
      const { root, eslint } = setUp({ ".eslintrc.json": recipe("eslint", ".eslintrc.json") });
      expect(eslint(["--fix"], { ESLINT_USE_FLAT_CONFIG: "false" })).toMatchObject({ status: 0, stdout: "" });
      expectRepaired(root);
    });
  }

  if (version !== "8.57") {
    test("fixes with --concurrency", () => {
      const { root, eslint } = setUp({ "eslint.config.js": CONFIG });
      expect(eslint(["--fix", "--concurrency", "2"])).toMatchObject({ status: 0, stdout: "" });
      expectRepaired(root);
    });
  }

  test("--cache follows a change in another file, and still hits when no verdict changes", () => {
    const spy =
      '{ plugins: { spy: { rules: { spy: { create: (context) => (console.error("linted", context.filename), {}) } } } }, rules: { "spy/spy": 2 } }';
    const config = CONFIG.replace(
      /default (.*);/,
      `default [...$1, { settings: { "mcp-stdio": { scope: "server" } } }, ${spy}];`,
    );
    const { root, eslint } = setUp({ "eslint.config.js": config });
    const lintAfter = (entry) => {
      writeFiles(root, { "src/index.js": entry });
      const { status, stderr } = eslint(["--cache"]);
      return { status, relinted: stderr.includes("tool.js") };
    };

    expect(lintAfter(IDLE_ENTRY)).toEqual({ status: 0, relinted: true });
    expect(lintAfter(IMPORTING_ENTRY)).toEqual({ status: 1, relinted: true });
    expect(lintAfter(`// A comment.\n${IMPORTING_ENTRY}`)).toEqual({ status: 1, relinted: false });
    writeFiles(root, { "src/guard.js": "console.log = console.error;" });
    expect(lintAfter(`import "./guard.js";\n${IMPORTING_ENTRY}`)).toEqual({ status: 0, relinted: true });
  });
});

test("the types pass inside defineConfig", () => {
  const root = createProject({
    "package.json": { type: "module" },
    "eslint.config.ts": `import { defineConfig } from "eslint/config";
      import mcpStdio, { type Settings } from "eslint-plugin-mcp-stdio";
      const settings: Settings = { scope: "all" };
      // @ts-expect-error There is no such preset.
      mcpStdio.configs.lenient;
      export default defineConfig(mcpStdio.configs.strict, {
        plugins: { "mcp-stdio": mcpStdio },
        extends: [mcpStdio.configs.recommended],
        settings: { "mcp-stdio": settings },
      });`,
  });
  linkPackages(root, ["eslint"]);
  const tsc = path.join(REPOSITORY, "node_modules/typescript/bin/tsc");
  expect(
    run(root, process.execPath, [
      tsc,
      "--noEmit",
      "--strict",
      "--skipLibCheck",
      "--module",
      "nodenext",
      "eslint.config.ts",
    ]),
  ).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("oxlint reports and fixes TypeScript through jsPlugins", () => {
  const files = { ...SERVER, ".oxlintrc.json": recipe("oxlint", ".oxlintrc.json") };
  const root = createProject({
    ...files,
    "src/index.js": `import "./typed.ts";\n${IMPORTING_ENTRY}`,
    "src/typed.ts": `const a: number = 1;\nspawn("git", [a], { stdio: "inherit" });\nconst { log } = console;\nlog(a);`,
  });
  linkPackages(root, []);
  const oxlint = (...args) => run(root, process.execPath, [hostPackage("oxlint/bin/oxlint"), ...args, "src"]);

  const { diagnostics } = JSON.parse(oxlint("--format", "json").stdout);
  expect(diagnostics.map(({ filename, code }) => `${filename} ${code}`).sort()).toEqual([
    "src/tool.js mcp-stdio(no-console-stdout)",
    "src/typed.ts mcp-stdio(no-console-stdout)",
    "src/typed.ts mcp-stdio(no-inherited-stdio)",
  ]);
  expect(read(root, "src/tool.js")).toBe(LEAK);
  oxlint("--fix");
  expectRepaired(root);
  expect(read(root, "src/typed.ts")).toContain('{ stdio: ["ignore", 2, 2] }');
});
