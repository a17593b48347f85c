import path from "node:path";
import { expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { runCommand } from "../support/run.ts";
import { PRINT, server } from "./support.ts";

const NAME = "x\u001B[31m\u009B\u202E\n::error::y";
const ESCAPED = "x\\u001b[31m\\u009b\\u202e\\n::error::y";
const FILES = {
  ".mcp.json": { mcpServers: { a: { command: "npm", args: ["run", NAME] } } },
  "s.js": server(`server.tool({ ${JSON.stringify(NAME)}() { ${PRINT} } });`),
  [`${NAME}.js`]: server(PRINT),
  [`${NAME}.ts`]: server("function ("),
};

function expectText(output) {
  expect(output).toContain(ESCAPED);
  expect(output).not.toMatch(/^::error|(?!\n)[\p{Cc}\p{Cf}]/mu);
}

const posixTest = test.skipIf(process.platform === "win32");

posixTest.each([
  [["check"]],
  [["check", "--format", "json"]],
  [["check", "--format", "pretty"]],
  [["check", "--format", "gitlab"]],
  [["check", "--fix"]],
  [["check", `${NAME}.missing`]],
  [["check", `--${NAME}`]],
  [["explain", "s.js"]],
  [["explain", `${NAME}.js`]],
  [["explain", `${NAME}.ts`]],
  [["probe", "--", NAME]],
])("run %# prints names as text", (args) => {
  const { stdout, stderr } = runCommand(createProject(FILES), ...args);
  expectText(stdout + stderr);
});

posixTest("JSON keeps a file's exact name", () => {
  const root = createProject(FILES);
  const results = JSON.parse(runCommand(root, "check", "--format", "json").stdout);
  expect(results.map(({ filePath }) => filePath)).toContain(path.join(root, `${NAME}.js`));
});

posixTest("ESLint's messages hold names as text", async () => {
  const messages = await lint(createProject(FILES), {
    presets: ["recommended", "launch"],
    patterns: [".mcp.json", "s.js"],
  });
  expect(messages).toHaveLength(2);
  for (const { message } of messages) expectText(message);
});
