import { describe, expect, test } from "vitest";
import { expectReports, placesOf, suggested } from "../polyglot/support.ts";

const IMPORT = "from fastmcp import FastMCP";
const tool = (mark = "") => `@mcp.tool\ndef save():\n    print("saving")${mark}`;
const server = (mark, rest = "mcp.run()") => `${IMPORT}\nmcp = FastMCP("notes")\n${tool(mark)}\n${rest}\n`;
const project = (...dependencies) => ({
  "pyproject.toml": `[project]\ndependencies = ${JSON.stringify(dependencies)}`,
});
const poetry = (value) => ({ "pyproject.toml": `[tool.poetry.dependencies]\nFastMCP = ${value}` });
const lock = (...versions) =>
  versions.map((version) => `[[package]]\r\nname = "mcp"\r\nversion = "${version}"\r\n`).join("");

describe("the version decides whether a handler may print", () => {
  test.each([
    ["a range", project("fastmcp<5,>=4.0")],
    ["brackets", project("FastMCP[tasks] (>=4.0.0,<5.0.0)")],
    ["a wildcard", project("mcp==2.*")],
    ["a release candidate", project("mcp>=2.0.0rc1")],
    ["what is left out", project("mcp>=1,!=1.*,!=2.0.0b2,>2.0")],
    ["a caret", poetry('"^4.1"')],
    ["a table", poetry('{ version = "4.0.0", extras = ["tasks"] }')],
    ["hashes", { "requirements.txt": "\uFEFFmcp==2.0.0 \\\r\n    --hash=sha256:00\r\n" }],
    ["a folder of requirements", { "setup.cfg": "", "requirements/base.txt": "fastmcp~=4.0 # the server" }],
    ["setup.py", { "setup.py": "setup(install_requires=['fastmcp>=4'])" }],
    ["setup.cfg", { "setup.cfg": "[options]\ninstall_requires =\n    fastmcp>=4" }],
    ["a Pipfile", { Pipfile: '[packages]\nmcp = ">=2"' }],
    ["its lock", { Pipfile: "", "Pipfile.lock": { default: { mcp: { version: "==2.0.0" } } } }],
    ["uv's lock", { ...project("mcp>=1"), "uv.lock": lock("2.0.0") }],
    ["pylock.toml", { ...project(), "pylock.toml": lock("2.1.0").replace("package", "packages") }],
  ])("it may, by %s", (_, files) => expectReports({ ...files, "server.py": server() }));

  test.each([
    ["no bound", project("fastmcp")],
    ["a range that spans both", project("mcp>=1.20,<3")],
    ["a beta", project("mcp==2.0.0b2")],
    ["another package", project("mcp-tools>=2", "my-fastmcp>=4")],
    ["markers", project('mcp>=2; python_version >= "3.12"', 'mcp<2; python_version < "3.12"')],
    ["a comment", { "requirements.txt": "# fastmcp>=4\nfastmcp" }],
    ["a broken requirement", project("fastmcp>>4")],
    ["a broken manifest", { "pyproject.toml": 'dependencies = ["fastmcp>=4"' }],
    ["a choice", poetry('"^3.1 || ^4"')],
    ["a lock of both", { ...project("mcp"), "poetry.lock": lock("1.28.1", "2.0.0") }],
  ])("it may not, by %s", (_, files) => expectReports({ ...files, "server.py": server(" # fix") }));

  test("a workspace's lock counts for its members, and another project's does not", async () => {
    const files = { "uv.lock": lock("2.0.0"), "notes/pyproject.toml": "", "notes/server.py": server() };
    expect(await placesOf({ ...files, "pyproject.toml": "[tool.uv.workspace]" })).toEqual([]);
    expect(await placesOf({ ...files, "pyproject.toml": "" })).toEqual(["notes/server.py:5"]);
  });

  test("a script's own metadata comes before its project's", () => {
    const metadata = (requirement) => `# /// script\n# dependencies = [\n#   "${requirement}",\n# ]\n# ///\n`;
    return expectReports({
      ...project("fastmcp>=4"),
      "old.py": metadata("fastmcp<4") + server(" # fix"),
      "new.py": metadata("fastmcp>=4") + server(),
    });
  });

  test("the keywords of the low-level server show mcp 2", () =>
    expectReports({
      "server.py": `from mcp.server import Server
from mcp.server.stdio import stdio_server
def call(ctx, params):
    print("called")
server = Server("notes", on_call_tool=call)
async with stdio_server() as streams:
    await server.run(*streams)`,
    }));

  test.each(["crawl4ai==0.8.7", "crawl4ai>=0.7"])(
    "a package that prints only in old versions is silent as %s",
    (line) =>
      expectReports({
        ...project(line),
        "server.py": `import crawl4ai\ncrawl4ai.AsyncWebCrawler()\n${server(" # fix")}`,
      }),
  );
});

test.each([
  ["fastmcp", "FastMCP", " # fix"],
  ["mcp.server", "MCPServer", ""],
])("the lifespan of %s", (module, name, mark) =>
  expectReports({
    ...project("fastmcp>=4"),
    "server.py": `from contextlib import asynccontextmanager
from ${module} import ${name}
@asynccontextmanager
async def lifespan(server):
    print("opening")${mark}
    yield
mcp = ${name}("notes", lifespan=lifespan)
${tool()}
mcp.run()`,
  }),
);

test("lifespans that are joined run before the transport too", () =>
  expectReports({
    ...project("fastmcp>=4"),
    "server.py": `${IMPORT}
from fastmcp.server.lifespan import lifespan
@lifespan
async def store(server):
    print("opening") # fix
    yield
FastMCP("notes", lifespan=store | store).run()`,
  }));

test("a proxy that only a runner starts is a server", () =>
  expectReports({
    "bridge.py": 'from fastmcp.server import create_proxy\nproxy = create_proxy("notes.py")\nprint("up") # fix',
    "report.py": 'print("a report")',
  }));

test.each([
  ['Path(__file__).parent / "parts" / "tools"', ""],
  ['root="src/notes/parts", reload=True', ""],
  ["PARTS", 'PARTS: Path = Path(__file__).resolve().parent.joinpath("parts")'],
])("FileSystemProvider(%s) loads all below its folder", (given, before) =>
  expectReports({
    "src/notes/server.py": `${IMPORT}
from fastmcp.server.providers import FileSystemProvider
${before}
FastMCP("notes", providers=[FileSystemProvider(${given})]).run()`,
    "src/notes/parts/tools/deep/save.py": 'from fastmcp.tools import tool\n@tool\ndef save():\n    print("a") # fix',
    "src/notes/report.py": 'print("a report")',
  }),
);

describe("a runner", () => {
  const MAIN = 'if __name__ == "__main__":\n    print("listening")\n    mcp.run(transport="http")';
  const client = (command, ...args) => ({ ".vscode/mcp.json": { servers: { notes: { command, args } } } });
  const config = (transport) => ({ "app/fastmcp.json": { source: { path: "server.py" }, deployment: { transport } } });

  test.each([
    ["uv", client("uv", "run", "--with", "fastmcp", "fastmcp", "run", "app/server.py:mcp")],
    ["a path on another machine", client("/bin/mcp", "run", "C:\\path\\to\\app\\server.py")],
    ["fastmcp.json", config(undefined)],
  ])("passes over the main block, from %s", (_, files) =>
    expectReports({ ...files, "app/server.py": server(" # fix", MAIN) }),
  );

  test.each([
    ["a flag", client("fastmcp", "run", "app/server.py", "--transport=http")],
    ["fastmcp.json", config("streamable-http")],
  ])("serves HTTP by %s", (_, files) => expectReports({ ...files, "app/server.py": server("", "") }));

  test("calls the factory that it is given", () =>
    expectReports({
      ...client("fastmcp", "run", "server.py:create"),
      "server.py": `${IMPORT}\ndef create():\n    print("making") # fix\n    return FastMCP("notes")\n${MAIN.replace("mcp.", "create().")}`,
    }));
});

describe("a config of logging", () => {
  const INI = "[loggers]\r\nkeys=root\r\n[logger_root]\r\nhandlers=a\r\n[handler_a]\r\nArgs = (sys.stdout,)\r\n";
  const LOAD = 'import logging.config, os\nlogging.config.fileConfig(os.environ["LOG"])\n';
  const files = { "Logging.conf": INI, Dockerfile: "ENV LOG=/app/Logging.conf", "server.py": LOAD + server(" # fix") };
  const quiet = (text) => text.replace('print("saving")', "pass");

  test("that the image selects gets a suggestion", async () =>
    expect(await suggested({ ...files, "server.py": quiet(files["server.py"]) }, "Logging.conf")).toEqual([
      INI.replace("stdout", "stderr"),
    ]));

  test.each([
    ["only a test names", { Dockerfile: "", "tests/test_log.py": '"Logging.conf"' }],
    ["has a longer name", { Dockerfile: "ENV LOG=/app/web-Logging.conf" }],
    ["only another program loads", { "server.py": server(" # fix"), "web.py": LOAD }],
  ])("that %s is silent", (_, changes) => expectReports({ ...files, ...changes }));
});
