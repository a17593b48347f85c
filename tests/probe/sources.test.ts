import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { Trace } from "../../dist/src/probe/trace.js";
import { createProject, REPOSITORY } from "../support/project.ts";
import { createServer, probe, run, SERVER, sourcesOf, WORK } from "./support.ts";

const WRITES = [
  'import fs, { writeSync } from "node:fs"; import { Readable } from "node:stream"; import { promisify } from "node:util";',
  'console.log("same");',
  'console.log("same");',
  'console.log("two\\nlines");',
  'process.stdout.write(Buffer.from("buffer\\n"));',
  'writeSync(1, Buffer.from("..part\\n.."), 2, 5);',
  'fs.writeFileSync(1, "same\\n");',
  'fs.writevSync(1, [Buffer.from("v"), Buffer.from("\\n")]);',
  'console.log((await promisify(fs.write)(1, "async\\n")).bytesWritten);',
  'await new Promise((end) => Readable.from(["piped\\n"]).on("end", end).pipe(process.stdout, { end: false }));',
  'console.log("long".repeat(9000));',
  'eval("console.log(Error.stackTraceLimit, Object.hasOwn(process.stdout, `write`))");',
].join("\n");

test("names the line of each way to write", async () => {
  const lines = [2, 3, 4, 4, 5, 6, 7, 8, 9, 9, 10, 11, 12];
  expect(sourcesOf(await probe(createServer(WRITES), SERVER))).toEqual(lines.map((line) => `server.mjs:${line}`));
});

test("the preload changes nothing that a program writes", () => {
  const cwd = createProject({ "writes.mjs": WRITES });
  const trace = new Trace();
  const [plain, traced] = [process.env, trace.environment()].map((env) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, ["writes.mjs"], { cwd, env, encoding: "utf8" });
    return { status, stdout, stderr };
  });
  const records = trace.read();
  trace.remove();
  expect(traced).toEqual({ ...plain, status: 0 });
  expect(records.filter(({ type }) => type === "write")).toHaveLength(12);
});

test("names a dependency that prints on import", async () => {
  const root = createServer('import "@acme/loud";\nimport "./uses.cjs";', {
    "uses.cjs": '\nrequire("old");',
    "node_modules/@acme/loud/package.json": { type: "module", exports: "./index.js" },
    "node_modules/@acme/loud/index.js": '\n\nconsole.log("Thanks for using loud");',
    "node_modules/old/index.js": 'console.log("old is old");',
  });
  expect((await run(root, SERVER)).stdout).toBe(`startup: node_modules/@acme/loud/index.js:3, in package @acme/loud
  | Thanks for using loud\\n

startup: uses.cjs:2, through package old
  | old is old\\n

2 stray lines on stdout, where only MCP messages may go. Send such output to stderr.
`);
});

test.each([
  ["a map file", { sourceMap: true }, []],
  ["an inline map", { inlineSourceMap: true }, []],
  ["a map that Node applies", { sourceMap: true }, ["--enable-source-maps"]],
])("goes through %s, in a folder with an awkward name", async (_, options, flags) => {
  const source = 'interface A {\n  a: 1;\n}\n\nconsole.log("typed");\nexport {};';
  const { outputText, sourceMapText = "" } = ts.transpileModule(source, {
    fileName: "main.mts",
    compilerOptions: { ...options, module: "esnext", sourceRoot: "../src" },
  });
  const root = createServer('import "./é (1)/dist/main.mjs";', {
    "é (1)/dist/main.mjs": outputText,
    "é (1)/dist/main.mjs.map": sourceMapText,
  });
  expect(sourcesOf(await probe(root, ["--", "node", ...flags, "server.mjs"]))).toEqual(["é (1)/src/main.mts:5"]);
});

test("a bundle's map can lead into a package, and a broken map leaves the built line", async () => {
  const sources = ["webpack://app/./node_modules/loud/index.js", "webpack://app/./src/a.ts"];
  const root = createServer('import "./bundle.mjs"; import "./broken.mjs";', {
    "bundle.mjs": 'const greet = () => console.log("a");\ngreet();\n//# sourceMappingURL=bundle.map',
    "bundle.map": { version: 3, names: [], sources, mappings: "AAAA;ACIA" },
    "broken.mjs": 'console.log("b");\n//# sourceMappingURL=broken.map',
    "broken.map": "{",
  });
  expect(sourcesOf(await probe(root, SERVER))).toEqual(["src/a.ts:5 loud", "broken.mjs:1"]);
});

test("follows children and workers, but not a child whose output is captured", async () => {
  const root = createServer(
    `import { execFileSync, spawn } from "node:child_process"; import { once } from "node:events";
    import { Worker } from "node:worker_threads";
    execFileSync("node", ["child.cjs"]);
    console.log("child");
    execFileSync("node", ["child.cjs"], { stdio: "inherit" });
    await once(new Worker("./child.cjs"), "exit");
    globalThis.work = async () => void (await once(spawn("echo", ["hi"], { stdio: ["ignore", 1, 2] }), "exit"));`,
    { "child.cjs": 'console.log("child");' },
  );
  const report = await probe(root, WORK);
  expect(sourcesOf(report)).toEqual(["server.mjs:4", "child.cjs:1", "child.cjs:1", "child server.mjs:7"]);
  expect(report.findings[3].sources[0].command).toBe("echo hi");
});

test("says that output came before Node started", async () => {
  // The probe has read most of the padding, and so the line before it, when the write returns.
  const root = createServer("", {
    padding: `{"jsonrpc":"2.0","method":"pad","params":{"a":"${"a".repeat(4e6)}"}}\n`,
  });
  const report = await probe(root, ["--", "sh", "-c", "echo Welcome; cat padding; exec node server.mjs"]);
  expect(report.findings).toMatchObject([{ text: "Welcome\n", sources: [{ kind: "before-node" }] }]);
});

test("does not blame the launcher for a write below JavaScript", async () => {
  const root = createServer(
    'globalThis.work = () => void process.stdout._handle.writeUtf8String(request, "native\\n");',
    {
      "request.cjs": 'globalThis.request = new (process.binding("stream_wrap").WriteWrap)();',
      "launch.cjs":
        'require("child_process").spawn("node", ["-r", "./request.cjs", "server.mjs"], { stdio: "inherit" });',
    },
  );
  expect(sourcesOf(await probe(root, ["--call", "work", "--", "node", "launch.cjs"]))).toEqual(["unknown"]);
});

test("keeps the user's NODE_OPTIONS, and loads the preload from any folder", async () => {
  const root = createServer("", { "mine.cjs": 'if (/server/.test(process.argv[1])) console.log("mine");' });
  const installed = path.join(root, 'a "b" c');
  fs.cpSync(path.join(REPOSITORY, "dist/src"), installed, { recursive: true });
  fs.writeFileSync(path.join(installed, "package.json"), '{"type":"module"}');
  fs.symlinkSync(path.join(REPOSITORY, "node_modules"), path.join(installed, "node_modules"), "junction");
  const { stdout } = spawnSync(process.execPath, [path.join(installed, "cli/main.js"), "probe", ...SERVER], {
    cwd: root,
    env: { ...process.env, NODE_OPTIONS: "--require ./mine.cjs" },
    encoding: "utf8",
  });
  expect(stdout).toContain("startup: mine.cjs:1\n");
});
