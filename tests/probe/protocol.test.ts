import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { createDualServer, createServer, probe, run, SERVER, sourcesOf, WORK } from "./support.ts";

/** A hand-written server. `answer` is the source of a function from a request to the reply's fields, or to nothing. */
const createRaw = (answer) =>
  createProject({
    "server.mjs": `import { createInterface } from "node:readline";
      createInterface({ input: process.stdin }).on("line", (line) => {
        const request = JSON.parse(line);
        const reply = request.id && (${answer})(request);
        if (reply) console.log(JSON.stringify({ jsonrpc: "2.0", id: request.id, ...reply }));
      });`,
  });

const DUAL = `console.log("either"); console.log(era);
  server.registerTool("work", {}, () => (fs.appendFileSync("calls", era), { content: [] }));`;

test.each([
  ["a quick", ""],
  [
    "a slow",
    "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, fs.existsSync('slept') ? 0 : 3500); fs.writeFileSync('slept', '');",
  ],
])("%s server of both eras is listed in both, and called once, in the newer", async (_, delay) => {
  const root = createDualServer(`const fs = process.getBuiltinModule("fs"); ${delay} ${DUAL}`);
  const report = await probe(root, WORK);
  expect(report).toMatchObject({ code: 1, revisions: ["2026-07-28", "2025-11-25"], failure: null });
  expect(report.findings.map(({ text }) => text)).toEqual(["either\n", "modern\n", "legacy\n"]);
  expect(fs.readFileSync(path.join(root, "calls"), "utf8")).toBe("modern");
});

test("a line that only the older era's list prints is marked so", async () => {
  const root = createDualServer(`const list = () => (era === "legacy" && console.log("old"), { resources: [] });
    server.registerResource("a", new ResourceTemplate("a://{b}", { list }), {}, () => ({ contents: [] }));`);
  expect((await run(root, SERVER)).stdout).toContain("request resources/list, in revision 2025-11-25: server.mjs:4\n");
});

test.each([
  ["ignores", "undefined"],
  ["dies of", "process.exit(1)"],
])("a legacy server that %s server/discover is clean", async (_, reaction) => {
  const root = createRaw(`({ method }) => method === "server/discover" ? ${reaction} : { result: {} }`);
  expect(await probe(root, SERVER)).toMatchObject({ code: 0, revisions: ["2025-11-25"] });
});

test("goes on after input_required where no person is needed, and else says so", async () => {
  const root = createDualServer(`const tool = (name, ask) => server.registerTool(name, {}, ({ mcpReq }) =>
      mcpReq.inputResponses || mcpReq.requestState() ? (console.log(name), { content: [] }) : inputRequired(ask));
    tool("state", { requestState: "half" });
    tool("roots", { inputRequests: { where: inputRequired.listRoots() } });
    const requestedSchema = { type: "object", properties: {} };
    tool("person", { inputRequests: { sure: inputRequired.elicit({ message: "Sure?", requestedSchema }) } });`);
  const report = await probe(root, ["--call", "state", "--call", "roots", "--call", "person", ...SERVER]);
  expect(report.findings.map(({ request }) => request)).toEqual(["tools/call state", "tools/call roots"]);
  expect(report).toMatchObject({ code: 1, unexercised: { tools: ["person"] } });
  expect(report.requests.at(-1)).toMatchObject({ unfinished: "it needs a person or a model" });
});

test.each([
  [{ inputRequests: { a: { method: "elicitation/create" } } }, "it needs a person or a model, for elicitation/create"],
  [{ requestState: "again" }, "it still asked for input after 10 rounds"],
])("a tool that answers %j did not finish", async (result, reason) => {
  const root = createServer(
    `globalThis.work = () => (${JSON.stringify({ resultType: "input_required", ...result })});`,
  );
  const { code, stdout } = await run(root, WORK);
  expect(code).toBe(0);
  expect(stdout).toContain(`tools/call work did not finish: ${reason}.\n`);
  expect(stdout).toContain("Not exercised: 1 tool (work).");
});

test("an empty cursor is a cursor", async () => {
  const root = createRaw(`({ method, params }) => ({ result: method !== "tools/list" ? { capabilities: { tools: {} } }
    : params.cursor === "" ? { tools: [{ name: "b" }], nextCursor: null } : { tools: [{ name: "a" }], nextCursor: "" } })`);
  expect(await probe(root, SERVER)).toMatchObject({ code: 0, unexercised: { tools: ["a", "b"] } });
});

test.each([
  ["2025-03-26", 0],
  ["2025-06-18", 1],
])("under %s, a batch gives exit code %i", async (revision, code) => {
  const root = createRaw(`({ id, method }) => method === "tools/list"
    ? console.log(JSON.stringify([{ jsonrpc: "2.0", id, result: { tools: [{ name: "a" }] } }]))
    : { result: { protocolVersion: "${revision}", capabilities: { tools: {} } } }`);
  expect(await probe(root, SERVER)).toMatchObject({ code, revisions: [revision], unexercised: { tools: ["a"] } });
});

test("an error with no code is stray, and is not waited out", async () => {
  const root = createRaw(`({ method }) => method === "ping" ? { error: { message: "No" } } : { result: {} }`);
  const report = await probe(root, SERVER);
  expect(report).toMatchObject({ code: 1, findings: [{ kind: "json" }] });
  expect(sourcesOf(report)).toEqual(["server.mjs:5"]);
});
