import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { Trace } from "../../dist/src/probe/trace.js";
import { lacksPython, PYTHON } from "../polyglot/programs.ts";
import { createProject } from "../support/project.ts";
import { probe, run, sourcesOf } from "./support.ts";

const SERVER = ["--", PYTHON, "server.py"];

const SERVE = `import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": {}}), flush=True)
`;

const WRITES = `import io, logging, os, pprint, sys
print("same")
print("same")
print("two", "parts\\nand lines")
sys.stdout.write("größe\\n")
sys.stdout.writelines(["a", "b\\n"])
pprint.pprint([1], stream=sys.__stdout__); sys.stdout.flush()
sys.stdout.buffer.write(b"bytes\\n"); sys.stdout.flush()
os.write(1, b"same\\n")
logging.basicConfig(stream=sys.stdout); logging.warning("logged")
print(type(sys.stdout), sys.stdout is sys.__stdout__, sys.stdout.write.__name__, sys.path[1:], flush=True)
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print("wrapped", flush=True)
wrapped, sys.stdout = sys.stdout, os.fdopen(os.dup(1), "w")
print("reopened")
`;

describe.skipIf(lacksPython())("plain Python", () => {
  test.each(["", "1"])("names the line of each way to write, with PYTHONUNBUFFERED=%j", async (PYTHONUNBUFFERED) => {
    const root = createProject({ "server.py": `${WRITES}${SERVE}print("bye")` });
    const report = await probe(root, SERVER, { env: { PYTHONUNBUFFERED } });
    expect(sourcesOf(report)).toEqual(
      [2, 3, 4, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 21].map((line) => `server.py:${line}`),
    );
    expect(report.findings.map(({ phase }) => phase)).toEqual([...Array(13).fill("startup"), "shutdown"]);
    expect(report.findings.filter(({ buffered }) => buffered)).toEqual([]);
  });

  test.each(["", "lib"])("the preload changes nothing that a program writes, with PYTHONPATH=%j", (PYTHONPATH) => {
    const cwd = createProject({
      "writes.py": `${WRITES}print(getattr(sys.modules.get("sitecustomize"), "OWN", None), "json" in sys.modules)`,
      "lib/sitecustomize.py": "OWN = 1\nprint('customized')",
    });
    const trace = new Trace();
    const own = { ...process.env, PYTHONUNBUFFERED: "", PYTHONPATH };
    const [plain, traced] = [own, trace.environment(own)].map((env) => {
      const { status, stdout, stderr } = spawnSync(PYTHON, ["writes.py"], { cwd, env, encoding: "utf8" });
      return { status, stdout, stderr };
    });
    const records = trace.read();
    trace.remove();
    expect(traced).toEqual({ ...plain, status: 0 });
    expect(records.filter(({ type }) => type === "write")).toHaveLength(PYTHONPATH ? 14 : 13);
  });

  test("what is captured or sent to stderr is clean", async () => {
    const root = createProject({
      "server.py": `import contextlib, os, subprocess, sys
subprocess.run([sys.executable, "-c", "import os; print('child'); os._exit(0)"], capture_output=True)
with contextlib.redirect_stdout(sys.stderr): print("redirected")
saved = os.dup(1); print("early"); os.dup2(2, 1); print("moved", flush=True); os.dup2(saved, 1)
${SERVE}`,
    });
    expect(await probe(root, SERVER)).toMatchObject({ code: 0, findings: [] });
  });
});

describe.skipIf(lacksPython("fastmcp", "rich", "structlog"))("FastMCP", () => {
  const env = { FASTMCP_CHECK_FOR_UPDATES: "off", FASTMCP_SHOW_SERVER_BANNER: "false" };
  const serverOf = (module, body) => `from ${module} import FastMCP
import logging, structlog, sys
mcp = FastMCP("notes")
@mcp.tool()
async def work() -> str:
    ${body.join("\n    ")}
    return "done"
mcp.run()
`;

  test("names prints, logs and packages, in the call that wrote them", async () => {
    const root = createProject({
      "server.py": serverOf("fastmcp", [
        'print("printed")',
        'log = logging.getLogger("notes"); log.addHandler(logging.StreamHandler(sys.stdout)); log.error("logged")',
        'structlog.get_logger().info("structured")',
        "import loud",
      ]),
      "lib/site-packages/loud.py": '\nprint("Thanks for using loud", flush=True)',
    });
    const args = ["--env", "PYTHONPATH=lib/site-packages", "--call", "work", ...SERVER];
    const report = await probe(root, args, { env });
    expect(sourcesOf(report)).toEqual(["server.py:6", "server.py:7", "server.py:8 structlog", "server.py:9 loud"]);
    expect(new Set(report.findings.map(({ request }) => request))).toEqual(new Set(["tools/call work"]));
    expect(report.findings[3].sources[0].packageLocation).toMatchObject({ file: "lib/site-packages/loud.py", line: 2 });
  });

  test("a print that a short session leaves in the buffer is found", async () => {
    const root = createProject({ "server.py": serverOf("mcp.server.fastmcp", ['print("printed")']) });
    expect(await run(root, ["--call", "work", ...SERVER], { env })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("request tools/call work: server.py:6\n  | printed\\n\n  Python still held this"),
    });
  });

  test("a server that prints to stderr is clean", async () => {
    const root = createProject({ "server.py": serverOf("fastmcp", ['print("printed", file=sys.stderr)']) });
    expect(await probe(root, ["--strict", "--call", "work", ...SERVER], { env })).toMatchObject({
      code: 0,
      findings: [],
    });
  });
});
