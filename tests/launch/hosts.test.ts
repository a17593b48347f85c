/** The preset beside other configs, and in `mcp-stdio check`. */
import js from "@eslint/js";
import json from "@eslint/json";
import { ESLint } from "eslint";
import mcpStdio from "eslint-plugin-mcp-stdio";
import tseslint from "typescript-eslint";
import { describe, expect, test } from "vitest";
import { createProject, linkPackages, lint, REPOSITORY } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { configOf, OWN_SERVER } from "./support.ts";

const HOST = `import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
const transport = new StdioClientTransport({ command: "./run.sh" });
client.connect(transport);
console.log("A host may print");`;

const rulesIn = (results) => results.flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId)).sort();

function check(root, ...args) {
  const { status, stdout } = runCommand(root, "check", "--format", "json", ...args);
  return { status, results: JSON.parse(stdout) };
}

describe("mcp-stdio check", () => {
  test("runs both presets", () => {
    const { status, results } = check(
      createProject({ ...configOf("npm start"), "host.js": HOST, "run.sh": "echo a\nnotes" }),
    );
    expect(rulesIn(results)).toEqual([
      "mcp-stdio/no-noisy-launcher",
      "mcp-stdio/no-wrapper-stdout",
      "mcp-stdio/require-awaited-connect",
    ]);
    expect(status).toBe(1);
  });

  test("checks and fixes a project that holds only a launch config", () => {
    const root = createProject(configOf("npm start"));
    expect(check(root).status).toBe(1);
    expect(check(root, "--fix").status).toBe(0);
    expect(read(root, ".mcp.json")).toContain('["--silent", "start"]');
  });

  test("names the place in a malformed config", () => {
    const { status, results } = check(createProject({ ".mcp.json": '{\n  "command" "npm"\n}' }));
    expect(results).toMatchObject([{ messages: [{ fatal: true, line: 2, column: 13 }] }]);
    expect(status).toBe(1);
  });

  test("gives ESLint no file that cannot hold a launch", () => {
    const root = createProject({
      "package.json": {
        scripts: { start: "node server.js", build: "tsc && chmod +x server.js", prepare: "npm run build" },
      },
      "manifest.json": { name: "An extension" },
      "server.js": `${OWN_SERVER}\nconst help = \`\nnpm start\n{ "command": "node" }\`;`,
    });
    const { status, results } = check(root);
    expect(results.map(({ filePath }) => filePath).filter((file) => file.endsWith(".json"))).toEqual([]);
    expect(status).toBe(0);
  });
});

test.each([
  ["launch", "java"],
  ["java", "launch"],
])("%s and %s fix one Spring file together", async (...presets) => {
  const root = createProject({
    "pom.xml": "<project/>",
    "src/main/resources/application.yml":
      "logging.file.name: notes.log\nspring:\n  ai:\n    mcp:\n      server.stdio: true\n      client.stdio.connections.notes:\n        command: npm\n        args:\n          - start\n",
  });
  const rules = new Set((await lint(root, { presets })).map(({ ruleId }) => ruleId));
  expect(rules).toEqual(new Set(["mcp-stdio/no-noisy-launcher", "mcp-stdio/spring-require-quiet-stdout"]));
  expect(await lint(root, { presets, fix: true })).toEqual([]);
  expect(read(root, "src/main/resources/application.yml")).toMatch(/- --silent\n +- start\n[^]*banner-mode/);
});

test.each([
  ["launch", "no-noisy-launcher"],
  ["client", "require-awaited-connect"],
])("the config on the page of %s works as it is written", (page, rule) => {
  const [, config] = /```js\n([^]*?)```/.exec(read(REPOSITORY, `docs/${page}.md`));
  const root = createProject({ ...configOf("npm start"), "host.js": HOST, "eslint.config.mjs": config });
  linkPackages(root, ["eslint"]);
  const { stdout } = run(root, process.execPath, ["node_modules/eslint/bin/eslint.js", "--format", "json"]);
  expect(rulesIn(JSON.parse(stdout))).toEqual([`mcp-stdio/${rule}`]);
});

describe("beside the user's own config", () => {
  const files = {
    ".mcp.json": '{ "": 1, "notes": { "command": "npm", "args": ["start"] } }',
    "run.sh": "notes",
    "a.js": "debugger;",
  };
  const lintWith = async (overrideConfig) =>
    rulesIn(await new ESLint({ cwd: createProject(files), overrideConfigFile: true, overrideConfig }).lintFiles("."));
  const own = {
    files: ["**/*.json"],
    plugins: { json },
    language: "json/json",
    rules: { "json/no-empty-keys": "error" },
  };

  test.each([
    ["before", [own, ...mcpStdio.configs.launch]],
    ["after", [...mcpStdio.configs.launch, own]],
  ])("for JSON, placed %s, both report", async (_, config) => {
    expect(await lintWith(config)).toEqual(["json/no-empty-keys", "mcp-stdio/no-noisy-launcher"]);
  });

  test("for JavaScript and TypeScript, with no `files`, both report", async () => {
    const config = [
      js.configs.recommended,
      ...tseslint.configs.recommended,
      ...mcpStdio.configs.recommended,
      ...mcpStdio.configs.launch,
    ];
    expect(await lintWith(config)).toEqual(["mcp-stdio/no-noisy-launcher", "no-debugger"]);
  });
});
