import { testRule } from "../support/rule-tester.ts";

const READLINE = 'import readline from "node:readline";';
const REDIRECT = "Object.assign(console, new console.Console(process.stderr));";

testRule("no-process-stdout", {
  valid: [
    'process.stderr.write("a");',
    'use(process.stdout.isTTY, process.stdout.columns); process.stdout.on("error", stop);',
    'if (process.stdout.isTTY) process.stdout.write("a");',
    'const process = { stdout: sink }; process.stdout.write("a");',
    'child.stdout.on("data", read); child.stdout.pipe(process.stderr);',
    "new StdioServerTransport(process.stdin, process.stdout);",
    'process.stdout.write("", flushed);',
    'process.on("exit", () => process.stdout.end());',
    'process.stdout.write(JSON.stringify({ jsonrpc: "2.0", method: "notifications/progress" }) + "\\n");',
    `${READLINE} readline.createInterface({ input, output: process.stdout }).on("line", read);`,
    "process.stdin.pipe(child.stdin); child.stdout.pipe(process.stdout);",
    'import { Writable } from "node:stream"; use(new Writable({ write(chunk, _, done) { process.stdout.write(chunk, done); } }));',
    "const write = process.stdout.write.bind(process.stdout); process.stdout.write = (chunk) => isMessage(chunk) && write(chunk);",
  ],
  invalid: [
    ['process.stdout.write("working");', 'process.stderr.write("working");'],
    ['process.stdout.write("done\\n");', 'process.stderr.write("done\\n");', 'console.error("done");'],
    ['process.stdout.end("bye");', 'process.stderr.write("bye");'],
    ["process.stdout.end();", null],
    [
      'import { stdout } from "node:process"; stdout.write("a");',
      'import { stdout } from "node:process"; process.stderr.write("a");',
    ],
    [
      'import proc from "node:process"; proc.stdout.write("a");',
      'import proc from "node:process"; proc.stderr.write("a");',
    ],
    [
      'const write = process.stdout.write.bind(process.stdout); write("a");',
      'const write = process.stdout.write.bind(process.stdout); process.stderr.write("a");',
    ],
    ["process.stdout.write(JSON.stringify(entry));", null, "process.stderr.write(JSON.stringify(entry));"],
    [
      'process.stdout.write(JSON.stringify({ jsonrpc: "2.0", method: "log" }));',
      null,
      'process.stderr.write(JSON.stringify({ jsonrpc: "2.0", method: "log" }));',
    ],
    [
      'if (!process.stdout.write("a")) process.stdout.once("drain", go);',
      null,
      'if (!process.stderr.write("a")) process.stdout.once("drain", go);',
    ],
    ["child.stdout.pipe(process.stdout);", "child.stdout.pipe(process.stderr);"],
    [
      'import { pipeline } from "node:stream/promises"; await pipeline(source, process.stdout);',
      'import { pipeline } from "node:stream/promises"; await pipeline(source, process.stderr, { end: false });',
    ],
    [
      'import { pipeline } from "node:stream"; pipeline(source, process.stdout, done);',
      'import { pipeline } from "node:stream"; pipeline(source, async (chunks) => { for await (const chunk of chunks) process.stderr.write(chunk); }, done);',
    ],
    [`${READLINE} readline.cursorTo(process.stdout, 0);`, `${READLINE} readline.cursorTo(process.stderr, 0);`],
    [
      `${READLINE} const lines = readline.createInterface({ input, output: process.stdout }); lines.question("Name?", go);`,
      `${READLINE} const lines = readline.createInterface({ input, output: process.stderr }); lines.question("Name?", go);`,
    ],
    ["process.stdout.write = process.stderr.write.bind(process.stderr);", null, REDIRECT],
    ['Object.defineProperty(process, "stdout", { value: process.stderr });', null, REDIRECT],
  ],
});
