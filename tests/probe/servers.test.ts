import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createExample, createProject, lint, REPOSITORY } from "../support/project.ts";
import { createServer, PACKAGES, probe, run, SERVER, sourcesOf } from "./support.ts";

const EXAMPLE = ["--call", 'save_note={"text":"milk"}', "--call", "back_up", "--", "node", "src/index.js"];

test("names the example's leaks in all three phases, and passes after eslint --fix", async () => {
  const root = createExample();
  const before = await probe(root, EXAMPLE);
  expect(before).toMatchObject({ code: 1, status: "polluted", stoppedBy: "stdin", failure: null });
  expect(before.findings.map(({ phase, request }, index) => [phase, request, sourcesOf(before)[index]])).toEqual([
    ["startup", null, "src/index.js:13 dotenv"],
    ["startup", null, "src/index.js:14"],
    ["request", "tools/call save_note", "src/tools.js:10 pino sonic-boom"],
    ["request", "tools/call save_note", "src/notes.js:6"],
    ["request", "tools/call save_note", "src/notes.js:8"],
    ["request", "tools/call back_up", "child src/tools.js:15"],
    ["shutdown", null, "src/index.js:21"],
  ]);

  await lint(root, { fix: true });
  expect(await run(root, EXAMPLE)).toEqual({
    code: 0,
    stdout: "Clean: stdout held only MCP messages through startup, 3 requests and shutdown.\n",
    stderr: "",
  });
});

test("the manual's excerpt is what the example gives", async () => {
  const excerpt = /```text\n([^]*?)```/.exec(fs.readFileSync(path.join(REPOSITORY, "docs/probe.md"), "utf8"))[1];
  const { stdout } = await run(createExample(), EXAMPLE);
  for (const part of excerpt.split("\n...\n")) expect(stdout).toContain(part.trim());
});

test.each([
  ["everything", 'echo={"message":"hi"}', ["tools/list", "resources/list", "resources/templates/list", "prompts/list"]],
  ["memory", "read_graph", ["tools/list"]],
])("passes on the published server-%s", async (name, call, lists) => {
  const root = createProject();
  const entry = path.join(PACKAGES, `@modelcontextprotocol/server-${name}/dist/index.js`);
  const env = { MEMORY_FILE_PATH: path.join(root, "memory.jsonl") };
  const report = await probe(root, ["--call", call, "--", "node", entry], { env });
  expect(report).toMatchObject({ code: 0, status: "clean", findings: [] });
  const asked = [...lists, `tools/call ${call.split("=")[0]}`];
  expect(report.requests).toEqual(expect.arrayContaining(asked.map((request) => ({ request, error: null }))));
});

test.each([
  "await create().connect(new StdioServerTransport());",
  "serveStdio(create);",
  'serveStdio(create, { legacy: "reject" });',
])("talks to version 2 of the SDK: %s", async (serve) => {
  const root = createProject({
    "server.mjs": `import { McpServer } from "@modelcontextprotocol/server";
      import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
      function create() {
        const server = new McpServer({ name: "two", version: "1.0.0" });
        server.registerTool("named", {}, () => (console.log("named"), { content: [] }));
        server.registerTool("other", {}, () => (console.log("other"), { content: [] }));
        return server;
      }
      ${serve}`,
  });
  fs.symlinkSync(PACKAGES, path.join(root, "node_modules"), "junction");
  const report = await probe(root, ["--call", "named={}", ...SERVER]);
  expect(report).toMatchObject({
    code: 1,
    findings: [{ phase: "request", text: "named\n" }],
    requests: [
      { request: "tools/list", error: null },
      { request: "tools/call named", error: null },
    ],
  });
  expect(sourcesOf(report)).toEqual(["server.mjs:5"]);
});

test("reports the header of npm start, and not with --silent", async () => {
  const root = createServer("", {
    "package.json": { name: "a", version: "1.0.0", scripts: { start: "node server.mjs" } },
  });
  const report = await probe(root, ["--", "npm", "start"]);
  expect(report.code).toBe(1);
  expect(report.findings.map(({ text }) => text).join("")).toBe("\n> a@1.0.0 start\n> node server.mjs\n\n");
  for (const { phase, sources } of report.findings) {
    expect(phase).toBe("startup");
    expect(sources).toMatchObject([{ kind: "write", location: null, packages: expect.arrayContaining(["npm"]) }]);
  }
  expect(await probe(root, ["--", "npm", "--silent", "start"])).toMatchObject({ code: 0 });
});

test("a server in another language gives the text and its phase", async () => {
  const script = `echo Starting; for id in 1 2 3; do
    until read line && case $line in *'"id"'*) ;; *) false ;; esac; do :; done
    echo '{"jsonrpc":"2.0","id":'$id',"result":{}}'; done; cat >/dev/null; echo Bye`;
  const sources = [{ kind: "not-node" }];
  expect(await probe(createProject(), ["--", "sh", "-c", script])).toMatchObject({
    code: 1,
    findings: [
      { phase: "startup", text: "Starting\n", sources },
      { phase: "shutdown", text: "Bye\n", sources },
    ],
  });
});
