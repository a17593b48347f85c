import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createExample, createProject } from "../support/project.ts";
import { COMMAND, runCommand } from "../support/run.ts";

test("a file is explained function by function", () => {
  expect(runCommand(createExample(), "explain", "src/notes.js")).toEqual({
    status: 0,
    stderr: "mcp-stdio: found 1 stdio server: src/index.js\n",
    stdout: `src/notes.js (top level) runs while serving, at startup: src/index.js -> src/notes.js
src/notes.js:5 saveNote runs while serving, in a request: src/index.js -> registerTools -> saveNote
src/notes.js:12 countNotes runs while serving, at shutdown: src/index.js -> countNotes
src/notes.js:16 printReport does not run while serving: a server imports the file, but nothing that it runs names this function
`,
  });
});

test.each([
  ["src/notes.js:5", "runs while serving, in a request: src/index.js -> registerTools -> saveNote"],
  ["src/index.js:9:3", "a guard or an exit keeps it off every path that serves"],
  ["scripts/report.js:3", "no stdio server imports this file, which is a script"],
])("%s gets its route or its reason", (place, answer) => {
  expect(runCommand(createExample(), "explain", place).stdout).toContain(answer);
});

test("a print that a redirect covers is said to be", () => {
  const root = createProject({
    "index.js": `console.log = console.error;\nconsole.log(1);\n${IMPORT_TRANSPORT}\n${SERVE}`,
  });
  expect(runCommand(root, "explain", "index.js:2").stdout).toBe(
    "index.js:2 runs while serving, but a redirect keeps it off stdout\n" +
      "  index.js:1 this redirect covers it: console.log = console.error;\n",
  );
});

const PROGRAM = `${IMPORT_TRANSPORT} import { program } from "commander"; import { later } from "unheard-of";
function tick() { console.log("tick"); }
function rows() { console.log("rows"); }
function colours() { console.log("red"); }
program.command("list").action(rows);
program.command("mcp").action(async function serve() {
  later(tick);
  if (process.stdout.isTTY) colours();
  // mcp-stdio: not-serving
  console.log("menu");
  ${SERVE}
});
program.parse();`;

test.each([
  [
    2,
    "  cli.js:1 runs cli.js",
    "  cli.js:6 runs serve",
    "  cli.js:7 runs tick (a guess: it is handed to code out of sight, which may call it)",
  ],
  [
    3,
    '  cli.js:5 it belongs to another mode, which is chosen or registered here: program.command("list").action(rows);',
  ],
  [4, "  cli.js:8 this guard keeps it out: if (process.stdout.isTTY) colours();"],
  [10, '  cli.js:10 a "not-serving" comment cuts the code here: console.log("menu");'],
])("line %i gets its steps or its cause below the first line", (line, ...details) => {
  const { stdout } = runCommand(createProject({ "cli.js": PROGRAM }), "explain", `cli.js:${line}`);
  expect(stdout.trimEnd().split("\n").slice(1)).toEqual(details);
});

test("a reader that leaves early is no error", async () => {
  const cwd = createProject({ "index.js": `${IMPORT_TRANSPORT}\n${SERVE}` });
  const child = spawn(process.execPath, [COMMAND, "explain", "index.js:2"], { cwd });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.not.stringContaining("EPIPE") });
});
