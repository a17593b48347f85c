/** `check` runs the rules without ESLint. These tests hold it to the real one. */
import fs from "node:fs";
import path from "node:path";
import { ESLint } from "eslint";
import { describe, expect, test } from "vitest";
import { FIXTURES, programOf } from "../catalog/programs.ts";
import { createESLint, createProject, REPOSITORY } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { COMMAND, javaServer, launchOf, namesIn, pythonServer, server } from "./support.ts";

const PRESETS = ["recommended", "strict", "java", "python", "markdown", "launch", "client"];
const RULE = "mcp-stdio/no-console-stdout";

const CATALOG = Object.fromEntries(
  FIXTURES.map(({ leaks = [], clean = [], steals = [], ...fixture }, index) => [
    `form${index}.mjs`,
    programOf(fixture, [...leaks, ...clean, ...steals]),
  ]),
);

const SCRIPTS = {
  "lines.js": `console.log(1); // eslint-disable-line
console.log(2); // eslint-disable-line ${RULE} -- a reason
// eslint-disable-next-line "${RULE}", no-console
console.log(3); process.stdout.write("3");
/* eslint-disable-next-line
   ${RULE} */
console.log(4);
console.log(5);
console.log(6); // eslint-disable-line no-console
// eslint-disable
console.log("// eslint-disable-line");
console.log(7); // eslint-disable-line mcp-stdio/no-such-rule`,
  "blocks.js": `console.log(1); /* eslint-disable ${RULE} -- first */ console.log(2);
/* eslint-disable -- second */
console.log(3); // eslint-disable-line -- third
/* eslint-enable ${RULE} */
console.log(4); process.stdout.write("4");
/* eslint-enable */
process.stdout.write("5");`,
  "warned.js": `/* eslint ${RULE}: warn, mcp-stdio/no-process-stdout: 0 */ console.log(1); process.stdout.write("1");`,
  "options.js":
    '/* eslint mcp-stdio/no-noisy-dependency: [2, { packages: ["loud"] }] */ import "loud"; console.log(1);',
  "unknown.js": "/* eslint mcp-stdio/no-such-rule: 2 */ console.log(1);",
  "saved.js": '\uFEFF#!/usr/bin/env node\r\n"é🎉"; console.log(1);\r\u2028console.log(\r\n2);',
  "nested.js": "console.log(console.info(console.debug(1)));",
  "names.ts": `interface stderrConsole {}
export function f({ process }, a = console.table([1])) { { const console = {}; globalThis.console.log(1); } }
f({}); console.group(); { let process; console.dir(1); }`,
  "client.ts": `import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
const client = new Client(info), transport = new StdioClientTransport({ command: "npm", args: ["start"], stderr: "pipe" });
await transport.start();
client.connect(transport);
client.onerror = () => {};
const other = new StdioClientTransport({ command, stderr: "pipe" });
other.stderr.on("data", (chunk) => { throw new Error(chunk); });
for await (const chunk of other.stderr) if (chunk.length > 0) throw new Error("failed");`,
};

const importsOf = (files) => Object.keys(files).map((name) => `import "./${name}";`);

const MIXED = {
  ...SCRIPTS,
  "package.json": { type: "module", scripts: { prestart: "echo building", start: "node s.js" } },
  "s.js": server(importsOf(SCRIPTS).join("\n")),
  "s.py": pythonServer(
    'import subprocess\nprint(1)\nprint(2)  # eslint-disable-line mcp-stdio/python-no-stdout\nprint(3)\nsubprocess.run(["git"])',
  ),
  "src/main/java/acme/Server.java": javaServer(
    "System.out.println(1);\n// eslint-disable-next-line\nSystem.out.println(2);\n",
  ),
  "src/main/resources/logback.xml":
    '<configuration><appender name="A" class="ch.qos.logback.core.ConsoleAppender"></appender><root><appender-ref ref="A"/></root></configuration>',
  "src/main/resources/application.properties": "spring.ai.mcp.server.stdio=true\n",
  "target/classes/Copy.java": javaServer("System.out.println(1);"),
  "run.sh": "#!/bin/sh\necho one\necho two # eslint-disable-line\nexec node s.js\n",
  ".mcp.json": launchOf("./run.sh"),
  "bin/notes": "#!/bin/sh\necho one\nexec node s.js\n",
  Dockerfile: 'FROM node\nCOPY . .\nCMD ["npm", "start"]\n',
  "README.md": ["", "<!-- eslint-disable mcp-stdio/no-noisy-launcher -->"]
    .map(
      (comment) =>
        `${comment}\n\n\`\`\`json\n{ "mcpServers": { "a": { "command": "npm", "args": ["start"] } } }\n\`\`\`\n`,
    )
    .join("\n"),
  ".vscode/mcp.json": `{ "servers": {
    // eslint-disable-next-line mcp-stdio/no-noisy-launcher
    "a": { "command": "npm", "args": ["start"] },
    "b": { "command": "npm", "args": ["start"] }, } }`,
  ".cursor/mcp.json": '{ "mcpServers": { "a": { "command": } } }',
};

const PROJECTS = [
  ["every language, with comments for ESLint", MIXED],
  ["every form in the catalog", { ...CATALOG, "s.js": server(importsOf(CATALOG).join("\n")) }],
];

const eslintIn = (root, options) =>
  createESLint(root, {
    presets: PRESETS,
    config: [{ linterOptions: { reportUnusedDisableDirectives: "off" } }],
    ...options,
  });

/** `check` does not list the files that it had no reason to parse. */
const withReports = (results) =>
  results.filter(({ messages, suppressedMessages }) => messages.length + suppressedMessages.length > 0);

const textsIn = (root) =>
  Object.fromEntries(
    namesIn(root).flatMap((name) => (fs.statSync(path.join(root, name)).isFile() ? [[name, read(root, name)]] : [])),
  );

describe.each(PROJECTS)("%s", (_, files) => {
  test("gets ESLint's reports and suggestions", async () => {
    const root = createProject(files);
    const expected = withReports(await eslintIn(root).lintFiles("."));
    expect(expected.length).toBeGreaterThan(10);
    const results = JSON.parse(runCommand(root, "check", "--strict", "--format", "json").stdout);
    expect(withReports(results)).toEqual(JSON.parse(JSON.stringify(expected)));
  });

  test("gets ESLint's fixes", async () => {
    const [ours, theirs] = [createProject(files), createProject(files)];
    const before = textsIn(ours);
    await ESLint.outputFixes(await eslintIn(theirs, { fix: true }).lintFiles("."));
    runCommand(ours, "check", "--strict", "--fix");
    expect(textsIn(ours)).toEqual(textsIn(theirs));
    expect(textsIn(ours)).not.toEqual(before);
  });
});

describe("a format prints what ESLint prints", () => {
  const FILES = {
    "s.js": server(`import "./warned.js";\n${"\n".repeat(9)}console.log(1);          console.table([]);`),
    "warned.js": SCRIPTS["warned.js"],
    ".mcp.json": '{ "command": }',
  };
  const TOOLS = {
    "mine.cjs": "module.exports = (results, { cwd, rulesMeta }) => JSON.stringify([results, cwd, rulesMeta]);",
    "eslint.config.mjs": `import plugin from "${import.meta.resolve("eslint-plugin-mcp-stdio")}";
      export default [{ ignores: ["*.?js"] }, ...plugin.configs.recommended, ...plugin.configs.launch];`,
  };
  const withoutDate = (text) => text.replace(/Generated on .*/, "");

  test.each([
    ["stylish", {}],
    ["stylish", { FORCE_COLOR: "1" }],
    ["json", {}],
    ["json-with-metadata", {}],
    ["html", {}],
    ["./mine.cjs", {}],
  ])("%s %j", (format, env) => {
    const root = createProject({ ...FILES, ...TOOLS });
    const [theirs, ours] = [[path.join(REPOSITORY, "node_modules/eslint/bin/eslint.js")], [COMMAND, "check"]].map(
      (command) => withoutDate(run(root, process.execPath, [...command, "--format", format], env).stdout),
    );
    expect(ours).toContain("no-console-stdout");
    expect(ours).toBe(theirs);
  });
});

test("a comment for our rules that hides nothing gets ESLint's warning, but no fix", async () => {
  const stale = `/* eslint-disable mcp-stdio/no-process-stdout */
    // eslint-disable-next-line ${RULE}
    console.error(1); // eslint-disable-line ${RULE} -- once a print`;
  const root = createProject({
    "s.js": server(`${stale}\nconsole.log(1); // eslint-disable-line ${RULE}`),
    "idle.js": `${stale}\n//${"x".repeat(300_000)}`,
    "s.py": pythonServer("x = 1  # eslint-disable-line mcp-stdio/python-no-stdout"),
    "others.js": "// eslint-disable-line\n/* eslint-disable no-var, mcp-stdio/require-stderr-redirect */",
  });
  const before = textsIn(root);
  const theirs = await createESLint(root, { presets: ["recommended", "python"] }).lintFiles(["idle.js", "s.*"]);
  const { status, stdout } = runCommand(root, "check", "--fix", "--format", "json");
  const messagesOf = (results) => results.flatMap(({ messages }) => messages);
  expect(messagesOf(JSON.parse(stdout))).toEqual(messagesOf(theirs).map((message) => ({ ...message, fix: undefined })));
  expect(messagesOf(theirs)).toHaveLength(7);
  expect([status, textsIn(root)]).toEqual([0, before]);
});

test("a disable-line comment of several lines hides nothing", async () => {
  const root = createProject({ "s.js": server("console.log(1); /* eslint-disable-line\n*/") });
  const [{ messages }] = JSON.parse(runCommand(root, "check", "--format", "json").stdout);
  expect(messages).toEqual(
    (await createESLint(root).lintFiles("."))[0].messages.filter(({ ruleId }) => ruleId === RULE),
  );
  expect(messages).toHaveLength(1);
});

test.each([['"loud"'], ['[2, { packages: "loud" }]'], ["[2, {}, {}]"]])(
  "a comment that sets a rule to %s is an error",
  async (value) => {
    const root = createProject({
      "s.js": server(`/* eslint mcp-stdio/no-noisy-dependency: ${value} */ console.log(1);`),
    });
    const brief = ([{ messages }]) =>
      messages.map((message) => ({ ...message, message: message.message.split(":")[0] }));
    const expected = brief(await createESLint(root).lintFiles("."));
    expect(expected[0].message).toMatch(/is invalid$/);
    expect(brief(JSON.parse(runCommand(root, "check", "--format", "json").stdout))).toEqual(expected);
  },
);
