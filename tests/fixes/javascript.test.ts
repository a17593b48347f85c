import { expect, test } from "vitest";
import { applyFix, createProject, lint } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { testPrograms } from "./support.ts";

const HEAD = `import assert from "node:assert";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { PassThrough, pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
const CHILD = [process.execPath, ["-p", "'moved'"]], [NODE, ARGS] = CHILD;
`;
const JAVASCRIPT = {
  main: "main.mjs",
  filesOf: (code) => ({ "main.mjs": HEAD + code }),
  execute: (root) => run(root, process.execPath, ["main.mjs"]),
  options: { settings: { entries: ["main.mjs"] } },
};

testPrograms(JAVASCRIPT, {
  fixed: {
    "a stream after a side effect": 'let n = 0; (n++, process.stdout).write("moved"); assert(n);',
    "a descriptor after a side effect": 'let n = 0; fs.writeSync((n++, process.stdout).fd, "moved"); assert(n);',
    "a member with comments": 'process /* KEEP */ .stdout // KEEP\n.write("moved");',
    "a list with comments": 'spawnSync(NODE, ARGS, { stdio: ["ignore" /* KEEP */, // KEEP\n"inherit", "pipe"] });',
    "one arm of a slot": `const start = (isLoud) => spawnSync(NODE, ARGS, { stdio: ["ignore", isLoud ? "inherit" : "pipe"] });
start(true); assert(start(false).stdout.length);`,
    "a shadowed console": 'const { log } = console; { const console = 0; log("moved"); }',
    "a stream that stays open":
      'fs.createWriteStream("", { fd: 1, autoClose: false }).end("moved", () => fs.writeSync(2, " open"));',
  },
  suggested: {
    "a pipe that is undone": `const source = new PassThrough(); source.pipe(process.stdout); source.write("moved");
setImmediate(() => { source.unpipe(process.stdout); assert(!source.readableFlowing); });`,
    "a stream that would close stderr":
      'fs.createWriteStream("", { fd: 1 }).end("moved"); process.on("exit", () => fs.writeSync(2, " open"));',
    "a stream that a pipe ends": `Readable.from(["moved"]).pipe(fs.createWriteStream("", { fd: 1 }));
process.on("exit", () => fs.writeSync(2, " open"));`,
    "a counter beside a taken name": 'let stderrConsole; console.count("moved");',
  },
  left: {
    "an end whose result is used": 'process.stdout.end("moved").on("error", () => {});',
    "an end that is waited for": 'process.stdout.on("finish", () => {}); process.stdout.end("moved");',
    "a pipeline whose result is used":
      'assert.equal(pipeline(Readable.from(["moved"]), process.stdout, () => {}).fd, 1);',
    "a stream that is destroyed":
      'const out = fs.createWriteStream("", { fd: 1 }); out.write("moved", () => out.destroy());',
    "a write with bound arguments": 'const write = process.stdout.write.bind(process.stdout, "moved "); write("utf8");',
    "a promisified write": 'const write = promisify(process.stdout.write.bind(process.stdout)); write("moved").then();',
    "an alias that may be empty": 'let log; if (process.pid) log = console.log; log?.("moved");',
    "a method that is compared": 'const sink = { log: console.log }; if (sink.log === console.log) sink.log("moved");',
    "a helper of an override of console.error":
      'function show(text) { console.log(text); } console.error = (text) => show(text); console.error("moved");',
    "an override of stderr's write":
      'process.stderr.write = (text) => process.stdout.write(`! ${text}`); console.error("moved");',
    "a muted console.error": 'console.error = () => {}; console.log("moved");',
    "a slot that a variable chooses":
      'const mode = process.pid ? "inherit" : "pipe"; spawnSync(NODE, ARGS, { stdio: ["ignore", mode] });',
    "a shared list with an effect": `export const options = { stdio: ["ignore", "inherit", fs.openSync("log", "wx")] };
spawnSync(NODE, ARGS, options);`,
    "a computed method with a comment": 'const say = (level) => console[level /* KEEP */]("moved"); say("log");',
  },
});

test("the command keeps comments and effects too", () => {
  const code = `import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { spawnSync } from "node:child_process";
const first = ["ignore"];
server.tool("a", () => spawnSync("git", [], { stdio: [...first /* why */, "inherit"] }));
(count++, process.stdout).write("a");
await server.connect(new StdioServerTransport());`;
  const root = createProject({ "package.json": {}, "server.mjs": code });
  expect(runCommand(root, "check", "--fix").status).toBe(1);
  expect(read(root, "server.mjs")).toBe(code.replace("process.stdout", "process.stderr"));
});

test("a suggested import takes no name that the file has", async () => {
  const code = 'import "@dotenvx/dotenvx/config";\nconst dotenvx = 1;';
  const root = createProject({ "package.json": { dependencies: { "@dotenvx/dotenvx": "1.50.0" } }, "main.mjs": code });
  const [{ suggestions }] = await lint(root, JAVASCRIPT.options);
  expect(applyFix(code, suggestions[0].fix)).toContain(
    'import dotenvx2 from "@dotenvx/dotenvx"; dotenvx2.config({ quiet: true });',
  );
});
