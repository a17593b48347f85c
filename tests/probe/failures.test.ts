import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { isMissing } from "../support/programs.ts";
import { createProject } from "../support/project.ts";
import { createServer, probe, run, SERVER, start, WORK } from "./support.ts";

const PATIENTLY = { timeout: 60_000 };
const SMALL_HEAP = { nodeArgs: ["--max-old-space-size=96"] };

/** Ignores SIGTERM, starts a child in its group and one outside it, and writes the three ids to `pids`. */
const STUBBORN = `import { spawn } from "node:child_process"; import fs from "node:fs";
  process.on("SIGTERM", () => console.log("Not leaving"));
  const children = [false, true].map((detached) => spawn("sh", ["-c", "trap '' TERM; exec sleep 600"], { detached }));
  fs.writeFileSync("pids", JSON.stringify([process, ...children].map(({ pid }) => pid)));`;

const pidsOf = (root) => JSON.parse(fs.readFileSync(path.join(root, "pids"), "utf8"));

/** A killed orphan stays a zombie where nothing reaps it, as in many containers. */
function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

async function expectAllEnded(root) {
  expect(isRunning(process.pid)).toBe(true);
  await vi.waitFor(() => expect(pidsOf(root).filter(isRunning)).toEqual([]), PATIENTLY);
}

test.each([
  [[], "after --"],
  [["node", "server.js"], "after --"],
  [["--timeout", "soon", ...SERVER], "--timeout takes seconds"],
  [["--timeout", "0", ...SERVER], "--timeout takes seconds"],
  [["--format", "xml", ...SERVER], "--format takes text or json"],
  [["--call", "work={a:1}", ...SERVER], "--call takes"],
  [["--call", "work=[]", ...SERVER], "--call takes"],
  [["--call", "={}", ...SERVER], "--call takes"],
  [["--prompt", "greet=1", ...SERVER], "--prompt takes"],
  [["--wait", "", ...SERVER], "--wait takes seconds"],
  [["--env", "NAME", ...SERVER], "--env takes NAME=VALUE"],
  [["--cwd", "nowhere", ...SERVER], "--cwd takes a folder"],
  [["--server", "a", ...SERVER], "--server names an entry"],
  [["--config", "mcp.json", ...SERVER], "not both"],
  [["--nope", ...SERVER], "--nope"],
])("refuses %j", async (args, message) => {
  expect(await run(createProject(), args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each([
  ["./missing", "it was not found"],
  ["./server.mjs", "it is not executable"],
])("says why %s cannot be started", async (command, cause) => {
  expect(await run(createServer(""), ["--", command])).toEqual({
    code: 2,
    stdout: `Failed in startup. Cannot start ${command}: ${cause}.\n`,
    stderr: "",
  });
});

test("a crash gives its cause, the end of stderr and the findings so far", async () => {
  const root = createServer(`import { writeSync } from "node:fs"; console.log("Hello");
    globalThis.work = () => { writeSync(2, "noise\\n".repeat(2000) + "No API key\\n"); process.exit(7); };`);
  const { code, stdout } = await run(root, WORK);
  expect(code).toBe(2);
  expect(stdout).toContain("startup: server.mjs:1\n  | Hello\\n\n");
  expect(stdout).toContain(
    "Failed in request tools/call work. The server exited with code 7 before it answered.\n" +
      `The end of its stderr:\n${"  | noise\n".repeat(19)}  | No API key\n`,
  );
});

test.each([
  ["kill -KILL $$", "The server was ended by SIGKILL before it answered."],
  ["exec cat >/dev/null", "The server closed its stdout before it answered."],
  [
    `for id in 1 2; do read line; echo '{"jsonrpc":"2.0","id":'$id',"error":{"code":1,"message":"Go away"}}'; done`,
    "The server refused the handshake: Go away",
  ],
])("fails on: %s", async (script, cause) => {
  expect(await probe(createProject(), ["--", "sh", "-c", script])).toMatchObject({ code: 2, failure: { cause } });
});

test("a tool's error is noted, but a tool that does not exist fails", async () => {
  const root = createServer("globalThis.work = ({ text }) => ({ isError: true, content: [{ text }] });");
  expect(await run(root, ["--call", 'work={"text":"a=b"}', ...SERVER])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("tools/call work gave an error: a=b\n"),
  });
  expect(await probe(root, ["--call", "wrok", ...SERVER])).toMatchObject({
    code: 2,
    failure: { cause: "The server has no tool named wrok. It lists work." },
  });
});

test("a server that hangs times out", async () => {
  expect(await probe(createProject(), ["--timeout", "0.2", "--", "sleep", "600"])).toMatchObject({
    code: 2,
    stoppedBy: "SIGTERM",
    failure: { phase: "startup", cause: "The server did not answer initialize within 0.2 s." },
  });
});

test.each([
  ["lines", ["yes"], { kind: "text", text: "y\n" }],
  ["requests", ["yes", '{"jsonrpc":"2.0","id":1,"method":"ping"}'], undefined],
  ["one line", ["cat", "/dev/zero"], { kind: "oversized", text: "\0".repeat(2000) }],
])("an endless flood of %s ends, in a small heap", async (_, command, first) => {
  const { code, findings } = await probe(createProject(), ["--timeout", "0.5", "--", ...command], SMALL_HEAP);
  expect(code).toBe(2);
  expect(findings.length).toBeLessThanOrEqual(400);
  expect(findings[0]).toEqual(first && expect.objectContaining(first));
});

test("a flood in one phase is counted, and hides nothing in the next", async () => {
  const root = createServer(
    'for (let i = 0; i < 1000; i++) console.log("y");\nglobalThis.work = () => console.log("z");',
  );
  const { code, findings, omitted } = await probe(root, WORK);
  expect({ code, omitted }).toEqual({ code: 1, omitted: { lines: 800, bytes: 1600 } });
  expect(findings.at(-1)).toMatchObject({ text: "z\n", sources: [{ location: { line: 2 } }] });
});

test("a server that ignores SIGTERM is heard out, then killed with its children", async () => {
  const root = createServer(STUBBORN);
  const findings = [{ phase: "shutdown", text: "Not leaving\n" }];
  expect(await probe(root, SERVER)).toMatchObject({ code: 1, stoppedBy: "SIGKILL", findings });
  await expectAllEnded(root);
});

test("a crash leaves no children", async () => {
  const root = createServer(`${STUBBORN}\nprocess.exit(1);`);
  expect(await probe(root, SERVER)).toMatchObject({ code: 2, stoppedBy: null });
  await expectAllEnded(root);
});

test.skipIf(process.platform !== "linux" || isMissing("python3"))("nor does a Python child's new session", async () => {
  const root = createProject({
    "server.py": `import subprocess, sys
child = subprocess.Popen(["sleep", "600"], start_new_session=True)
with open("pids", "w") as file: file.write(str([child.pid]))
for id in 1, 2:
    while '"id"' not in sys.stdin.readline(): pass
    print('{"jsonrpc":"2.0","id":%d,"result":{}}' % id, flush=True)
sys.stdin.read()`,
  });
  expect(await probe(root, ["--", "python3", "server.py"])).toMatchObject({ code: 0 });
  await expectAllEnded(root);
});

test.each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("%s leaves no process and no file behind", async (signal, code) => {
  const root = createServer(`${STUBBORN}\nglobalThis.work = () => new Promise(() => {});`);
  const TMPDIR = createProject();
  const { child, done } = start(root, ["--timeout", "600", ...WORK], { env: { TMPDIR } });
  await vi.waitFor(() => pidsOf(root), PATIENTLY);
  child.kill(signal);
  expect(await done).toEqual({ code, stdout: "", stderr: "" });
  await expectAllEnded(root);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});
