import fc from "fast-check";
import { expect, test } from "vitest";
import { findGlued } from "../../dist/src/probe/glued.js";
import { LineSplitter } from "../../dist/src/probe/lines.js";
import { createServer, probe, run, SERVER, sourcesOf, WORK } from "./support.ts";

const writing = (...texts) =>
  `globalThis.work = () => void ${JSON.stringify(texts)}.map((t) => process.stdout.write(t));`;

test("reports each kind of stray line", async () => {
  const lines = [
    ["text", "Größe ✓\r\n"],
    ["blank", "\n"],
    ["blank", " \t\n"],
    ["escape", "\x1b[32mok\x1b[0m\n"],
    ["json", '{"level":30}\n'],
    ["json", "42\n"],
    ["json", '{"level":30,"jsonrpc":"2.0","method":"tools/call"}\n'],
    ["json", '{"jsonrpc":"2.0","result":{}}\n'],
    ["json", '{"jsonrpc":"2.0","method":"notifications/message","params":null}\n'],
    ["json", '{"jsonrpc":"2.0","id":99,"error":{"message":"No code"}}\n'],
  ];
  const { findings } = await probe(createServer(writing(...lines.map(([, text]) => text))), WORK);
  expect(findings).toMatchObject(
    lines.map(([kind, text]) => ({ kind, text, bytes: Buffer.byteLength(text), lost: null })),
  );
});

test("stderr, CRLF, notifications, requests and messages written in parts are clean", async () => {
  const root = createServer(`
    console.error("x".repeat(1e6));
    globalThis.send = (json) => [json.slice(0, 9), json.slice(9), "\\r\\n"].map((part) => process.stdout.write(part));
    globalThis.work = () => new Promise((resolve) => {
      send('{"jsonrpc":"2.0","method":"notifications/message","params":{}}');
      send('{"jsonrpc":"2.0","id":"r","method":"roots/list"}');
      globalThis.onLine = () => resolve({ big: "é".repeat(1e6) });
    });`);
  expect(await probe(root, WORK)).toMatchObject({ code: 0, findings: [], failure: null });
});

test("recovers replies that text is glued to, and goes on", async () => {
  const root = createServer(`process.stdout.write("\\ufeff");
    globalThis.work = () => { process.stdout.write('50% {"');
      process.stdout.write("\\r"); };
    process.on("exit", () => process.stdout.write("bye"));`);
  const report = await probe(root, ["--call", "work", ...WORK]);
  const inCall = { request: "tools/call work", text: '50% {"\r', bytes: 7, lost: "the reply to tools/call" };
  expect(report).toMatchObject({
    code: 1,
    findings: [
      { phase: "startup", text: "\ufeff", lost: "the reply to server/discover" },
      inCall,
      inCall,
      { phase: "shutdown", text: "bye", lost: null },
    ],
  });
  const both = "server.mjs:2 + server.mjs:3";
  expect(sourcesOf(report)).toEqual(["server.mjs:1", both, both, "server.mjs:4"]);
  expect((await run(root, WORK)).stdout).toContain("a real client would have lost it");
});

test("a log that quotes the traffic loses nothing", async () => {
  const root = createServer(`globalThis.onLine = (line) => console.log("Got", line);
    globalThis.send = (json) => { console.log("Sending", json); console.log(json); };`);
  const { findings, code } = await probe(root, SERVER);
  expect(code).toBe(1);
  expect(findings).toHaveLength(9);
  for (const finding of findings) expect(finding).toMatchObject({ lost: null, text: expect.stringMatching(/}\n$/) });
});

test("what follows the initialized notification is part of startup", async () => {
  const root = createServer(`globalThis.onLine = (line) => line.includes("initialized") && console.log("Ready");`);
  expect((await probe(root, SERVER)).findings).toMatchObject([{ phase: "startup", text: "Ready\n" }]);
});

test("no control character of the server's reaches the report", async () => {
  const text = "\x1b]0;title\x07\x9b2J\u202e\0\n";
  const root = createServer(`const text = ${JSON.stringify(text)};
    process.stdout.write(text); console.error(text); globalThis.work = () => process.exit(3);`);
  const [plain, json] = await Promise.all([run(root, WORK), run(root, ["--format", "json", ...WORK])]);
  expect(plain.stdout).toContain("| \\u001b]0;title\\u0007\\u009b2J\\u202e\\u0000\\n\n");
  expect(JSON.parse(json.stdout).findings[0].text).toBe(text);
  expect(plain.stdout + json.stdout).toMatch(/^[ -~\n]+$/);
});

test("a message is found beside any text", () => {
  const junk = fc.string({ unit: fc.constantFrom(...'{}"\\ a:'), minLength: 1 }).filter((text) => text.trim() !== "");
  fc.assert(
    fc.property(junk, junk, (stray, result) => {
      const message = { jsonrpc: "2.0", id: 1, result: { result } };
      const json = JSON.stringify(message);
      expect(findGlued(`${stray}${json}\n`)).toEqual({ message, stray });
      expect(findGlued(`${json}${stray}\n`)).toEqual({ message, stray: `${stray}\n` });
    }),
  );
});

test("lines do not depend on how the bytes are cut", () => {
  let lines;
  const splitter = new LineSplitter(Date.now, ({ text }) => lines.push(text));
  const texts = fc.string({ unit: fc.constantFrom(..."aé😀\r\n"), minLength: 1 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 9 }), (text, size) => {
      lines = [];
      const bytes = Buffer.from(text);
      for (let start = 0; start < bytes.length; start += size) splitter.push(bytes.subarray(start, start + size));
      splitter.flush();
      expect(lines).toEqual(text.split(/(?<=\n)/));
    }),
  );
});
