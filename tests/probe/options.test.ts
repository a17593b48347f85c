import path from "node:path";
import { expect, test } from "vitest";
import { createDualServer, createServer, probe, run, SERVER, sourcesOf, WORK } from "./support.ts";

const OFFERS = `const say = (text, result) => (process.env.LOUD && console.log(text), result);
  server.registerTool("work", {}, () => ({ isError: true, content: [{ type: "text", text: "No key" }] }));
  server.registerResource("all", "notes://all", {}, () => ({ contents: [] }));
  server.registerResource("one", new ResourceTemplate("note://{id}", {}), {}, (_, { id }) => say(id, { contents: [] }));
  server.registerPrompt("greet", {}, () => say("hello", { messages: [] }));`;

test("--read, --prompt, --env and --cwd reach the server, in their order", async () => {
  const root = createDualServer(OFFERS);
  const folder = path.basename(root);
  const args = ["--cwd", folder, "--env", "LOUD=a=b", "--prompt", "greet", "--read", "note://7", ...SERVER];
  const report = await probe(path.dirname(root), args);
  expect(report.findings).toMatchObject([
    { request: "prompts/get greet", text: "hello\n" },
    { request: "resources/read note://7", text: "7\n" },
  ]);
  expect(sourcesOf(report)).toEqual([`${folder}/server.mjs:4`, `${folder}/server.mjs:4`]);
  expect(report.unexercised).toEqual({ tools: ["work"], resources: ["notes://all"], prompts: [] });
});

test("clean says what was not exercised, and a call that failed is among that", async () => {
  expect(await run(createDualServer(OFFERS), WORK)).toMatchObject({
    code: 0,
    stdout: `tools/call work gave an error: No key

Clean: stdout held only MCP messages through startup, 5 requests and shutdown.
Not exercised: 1 tool (work). Name one with --call.
Not exercised: 2 resources (notes://all, note://{id}). Name one with --read.
Not exercised: 1 prompt (greet). Name one with --prompt.
`,
  });
});

test.each([
  [["--strict", "--call", "work"], "tools/call work", "With --strict, it must succeed: No key"],
  [["--strict", "--read", "other://1"], "resources/read other://1", expect.stringContaining("With --strict")],
  [["--prompt", "gret"], "prompts/get gret", "The server has no prompt named gret. It lists greet."],
])("%j fails", async (args, request, cause) => {
  expect(await probe(createDualServer(OFFERS), [...args, ...SERVER])).toMatchObject({
    code: 2,
    failure: { request, cause },
  });
});

test("--wait hears a timer, and fails if the server ends before it is over", async () => {
  const root = createServer(
    `globalThis.work = () => void setTimeout(() => (console.log("tick"), process.exit(0)), 1500);`,
  );
  expect(await probe(root, ["--wait", "600", ...WORK])).toMatchObject({
    findings: [{ phase: "wait", text: "tick\n" }],
    failure: { phase: "wait", cause: "The server exited with code 0 before the wait was over." },
  });
  expect(await probe(root, ["--wait", "0.1", ...SERVER])).toMatchObject({ code: 0, stoppedBy: "stdin" });
});
