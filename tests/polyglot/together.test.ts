import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { classes, pom, RESOURCES, SDK_SERVER, SERVE as SERVE_JAVA, SPRING_APP } from "../java/support.ts";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, linkPackages, lint, REPOSITORY } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { placesOf } from "./support.ts";

const ALL = { presets: ["recommended", "java", "python", "launch"] };
const PYTHON_SERVER = 'from mcp.server.fastmcp import FastMCP\nFastMCP("notes").run()\n';

test("the command checks and fixes both languages", () => {
  const root = createProject({
    "py/server.py": `print("a")\n${PYTHON_SERVER}`,
    "py/.venv/lib/server.py": `print("a")\n${PYTHON_SERVER}`,
    "Server.java": `class Server { void main() { System.out.println("a"); ${SERVE_JAVA} } }`,
    [`spring/${RESOURCES}/application.properties`]: "spring.ai.mcp.server.stdio=true\nlogging.file.name=notes.log",
  });
  const { status, stdout, stderr } = runCommand(root, "check", "--format", "json");
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: "mcp-stdio: found 2 stdio servers: Server.java, py/server.py\n",
  });
  expect(
    JSON.parse(stdout)
      .flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId))
      .sort(),
  ).toEqual(["mcp-stdio/java-no-stdout", "mcp-stdio/python-no-stdout", "mcp-stdio/spring-require-quiet-stdout"]);
  expect(runCommand(root, "check", "--fix")).toMatchObject({ status: 0, stdout: "" });
  expect(read(root, "py/server.py")).toContain('print("a", file=sys.stderr)');
  expect(read(root, "Server.java")).toContain('System.err.println("a")');
});

const BYSTANDERS = {
  "tool/Report.java": 'class Report { void main() { System.out.println("a"); } }',
  "tool/report.js": 'console.log("a");',
  "tool/report.py": 'print("a")',
};

test("with no server in any language, every write is reported", async () => {
  const messages = await lint(createProject(BYSTANDERS), ALL);
  expect(messages.map(({ file, messageId }) => [file, messageId])).toEqual(
    Object.keys(BYSTANDERS).map((file) => [file, "noServer"]),
  );
});

test.each([
  ["JavaScript", { "server.js": `${IMPORT_TRANSPORT}\n${SERVE}` }],
  ["Python", { "server.py": PYTHON_SERVER }],
  ["Python, with no library", { "server.py": 'import sys\nfor line in sys.stdin:\n    reply({"jsonrpc": "2.0"})' }],
  ["Java", classes(SDK_SERVER)],
  [
    "Spring, known only by its settings",
    {
      ...classes(SPRING_APP),
      "pom.xml": pom(["spring-ai-starter-mcp-server"]),
      [`${RESOURCES}/application.properties`]: "spring.main.banner-mode=off\nlogging.threshold.console=OFF",
    },
  ],
])("a server in %s turns that off in the others", async (_, server) =>
  expect(await placesOf({ ...BYSTANDERS, ...server }, ALL)).toEqual([]),
);

test.each([
  [
    "application.yml",
    "logging.file.name: notes.log\nspring:\n  ai:\n    mcp:\n      server.stdio: true\n      client.stdio.connections:\n        notes:\n          command: yarn\n          args: [start]\n",
  ],
  [
    "application.properties",
    "spring.ai.mcp.client.stdio.connections.notes.command=yarn\nspring.ai.mcp.client.stdio.connections.notes.args[0]=start\nspring.ai.mcp.server.stdio=true\nlogging.file.name=notes.log\n",
  ],
])("java and launch share %s, in either order", async (name, text) => {
  for (const presets of [
    ["java", "launch"],
    ["launch", "java"],
  ]) {
    const root = createProject({ [name]: text });
    const rules = (await lint(root, { presets })).map(({ ruleId }) => ruleId).sort();
    expect(rules).toEqual(["mcp-stdio/no-noisy-launcher", "mcp-stdio/spring-require-quiet-stdout"]);
    expect(await lint(root, { presets, fix: true })).toEqual([]);
  }
});

test("a JavaScript project loads none of their parsers", () => {
  const root = createProject({
    "server.js": `console.log(1);\n${IMPORT_TRANSPORT}\n${SERVE}`,
    "seed.py": 'print("a")',
  });
  linkPackages(root, ["eslint"]);
  // A copy of the plugin that lacks them fails if it reaches for one.
  const copy = path.join(root, "node_modules/eslint-plugin-mcp-stdio");
  fs.rmSync(copy);
  fs.cpSync(path.join(REPOSITORY, "dist"), path.join(copy, "dist"), { recursive: true });
  fs.copyFileSync(path.join(REPOSITORY, "package.json"), path.join(copy, "package.json"));
  fs.rmSync(path.join(copy, "dist/src/chunks/web-tree-sitter.wasm"));
  const { dependencies } = JSON.parse(read(REPOSITORY, "package.json"));
  const theirs = ["@rgrove/parse-xml", "dot-properties", "smol-toml", "yaml"];
  linkPackages(
    copy,
    Object.keys(dependencies).filter((name) => !theirs.includes(name)),
  );

  const eslint = (preset) => {
    fs.writeFileSync(
      path.join(root, "eslint.config.mjs"),
      `import plugin from "eslint-plugin-mcp-stdio"; export default plugin.configs.${preset};`,
    );
    return run(root, process.execPath, ["node_modules/eslint/bin/eslint.js"]);
  };
  expect(eslint("recommended")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("console.log"),
    stderr: "",
  });
  expect(eslint("python")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Cannot find module 'smol-toml'"),
  });
});

test.each([
  ["java", "Server.java", 'class Server { void main() { System.out.println("a"); } }', "java-no-stdout"],
  ["python", "server.py", 'print("a")', "python-no-stdout"],
])("the config on the %s page keeps JavaScript rules off its files", (page, file, text, rule) => {
  const [, config] = /^```js\n([^]*?)^```/m.exec(read(REPOSITORY, `docs/${page}.md`));
  const root = createProject({ "eslint.config.mjs": config, [file]: text, "unused.js": "const unused = 1;" });
  linkPackages(root, ["eslint", "@eslint/js"]);
  const { stdout } = run(root, process.execPath, ["node_modules/eslint/bin/eslint.js", "--format", "json"]);
  const rules = JSON.parse(stdout).flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId));
  expect(rules.sort()).toEqual([`mcp-stdio/${rule}`, "no-unused-vars"]);
});

test.each([
  ["main.go", "package main\nfunc main() { {{ .Body }} ", '\nimport "github.com/mark3labs/mcp-go/server"'],
  ["Program.cs", "Console.Beep(); {{#if body", "using ModelContextProtocol.Server;"],
  ["src/main.rs", "fn main() { {{ body", "use rmcp::ServiceExt;"],
])("a broken %s beside a server leaves the check incomplete only if its language has MCP", (file, text, mention) => {
  const files = {
    "server.js": `${IMPORT_TRANSPORT} ${SERVE}`,
    "template/go.mod": "module template",
    "template/Cargo.toml": '[package]\nname = "template"',
    "template/Template.csproj": "<Project><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>",
    [`template/${file}`]: text,
  };
  expect(runCommand(createProject(files), "check").status).toBe(0);
  const { status, stderr } = runCommand(createProject({ ...files, [`other${path.extname(file)}`]: mention }), "check");
  expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`incomplete.*template/${file}`))]);
});
