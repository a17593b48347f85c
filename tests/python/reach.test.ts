import { expect, test } from "vitest";
import { expectReports } from "../polyglot/support.ts";

const MAKE = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("notes")';
const script = (target) => `[project]\nname = "notes"\n[project.scripts]\nnotes = "${target}"`;

test("tools, what they call and the start are reported, with the route", async () => {
  const messages = await expectReports({
    "server.py": `${MAKE}
from store import Store
store = Store()

@mcp.tool()
async def save(text):
    store.save(text)

def unused():
    print("unused")

if __name__ == "__main__":
    print("starting") # fix
    mcp.run()`,
    "store.py": `class Store:
    def __init__(self):
        print("opening") # fix
    def save(self, text):
        print("saving") # fix
    def dump(self):
        print("dumping")

if __name__ == "__main__":
    print("a self-test")`,
    "test_server.py": 'import server\nprint("test")',
    "seed.py": 'print("another program")',
  });
  expect(messages.at(-2).message).toContain("at startup (server.py -> Store())");
  expect(messages.at(-1).message).toBe(
    "print writes to stdout while a request is handled (server.py -> save -> save), where only MCP messages may go. Pass file=sys.stderr.",
  );
});

test.each([
  ["mcp 1", `${MAKE}\nmcp.run(transport="stdio")`],
  ["a transport from the environment", `${MAKE}\nmcp.run(transport=os.environ["TRANSPORT"])`],
  ["mcp 2", 'from mcp.server import MCPServer\nMCPServer("notes").run()'],
  ["a server that a function builds", 'import mcp\nserver = build()\nserver.run("stdio")'],
  ["fastmcp", 'import fastmcp\napp = fastmcp.FastMCP("notes")\nasyncio.run(app.run_async())'],
  ["a start that is handed on", `${MAKE}\nif sse:\n    mcp.run("sse")\nanyio.run(mcp.run_stdio_async)`],
  [
    "a subclass",
    "from fastmcp import FastMCP\nclass Safe(FastMCP): pass\ns = Safe()\nif web:\n    s.http_app()\ns.run()",
  ],
  ["`mcp run`", MAKE],
  [
    "a name that takes a transport",
    'from mcp import types\nweather = build()\nweather.run(transport="sse") if web else weather.run()',
  ],
  [
    "the low-level server",
    "import mcp.server.stdio\nasync def main():\n    async with mcp.server.stdio.stdio_server() as streams:\n        await server.run(*streams)\nasyncio.run(main())",
  ],
])("a server is found: %s", async (_, code) => {
  const [{ messageId }] = await expectReports({ "server.py": `print("starting") # fix\n${code}` });
  expect(messageId).toBe("serving");
});

test.each([
  `${MAKE}\nmcp.run(transport="streamable-http")`,
  `${MAKE}\nmcp.run("sse")`,
  `${MAKE}\nimport uvicorn\nuvicorn.run(mcp.streamable_http_app())`,
  "from mcp.client.stdio import stdio_client",
  "from fastapi_mcp import FastApiMCP",
])("what serves no stdio is silent: %j", (code) => expectReports({ "main.py": `print("starting")\n${code}` }));

test("a console script runs its function, through src and relative imports, and no __main__ block", () =>
  expectReports({
    "pyproject.toml": `${script("notes.cli:main")}\nreport = "notes.report:main"`,
    "src/notes/__init__.py": 'print("package") # fix',
    "src/notes/cli.py": `from .server import mcp
def main():
    print("starting") # fix
    mcp.run()`,
    "src/notes/server.py": `${MAKE}\nfrom notes.tools import search\nmcp.add_tool(search.find)`,
    "src/notes/tools/__init__.py": "",
    "src/notes/tools/search.py": `import logging
from ..shared import show
def find():
    print("finding") # fix
    show()`,
    "src/notes/tools/logging.py": 'print("not the logging that is imported")',
    "src/notes/shared.py": 'def show():\n    print("wanted by the report too") # report',
    "src/notes/report.py": 'from .shared import show\ndef main():\n    print("report")\n    show()',
  }));

test("modules are found by sys.path, by a computed import and by a star", () =>
  expectReports({
    "app/server.py": `${MAKE}
import importlib, sys
sys.path.append("../lib")
import graphs
from helpers import *
for name in NAMES:
    importlib.import_module(f"tools.{name}")
greet()
mcp.run()`,
    "app/helpers.py": 'def greet():\n    print("hello") # fix\ndef part():\n    print("bye")',
    "app/tools/search.py": 'print("loaded") # report',
    "lib/graphs.py": 'print("loaded") # fix',
  }));

test("a package's modules may be walked, or listed by name", () =>
  expectReports({
    "notes/__init__.py": "",
    "notes/server.py": `${MAKE}
import importlib
from . import tools
for name in names_in(tools):
    importlib.import_module(f"{tools.__name__}.{name}").register()
for name in ["notes.prompts"]:
    importlib.import_module(name)
mcp.run()`,
    "notes/tools/__init__.py": "",
    "notes/tools/search.py": 'def register():\n    print("registering") # fix\ndef unused():\n    print("unused")',
    "notes/prompts.py": 'print("loaded") # fix',
    "notes/seed.py": 'print("not listed")',
  }));

test("getattr runs the methods that its prefix allows", () =>
  expectReports({
    "server.py": `${MAKE}
class Handlers:
    def call(self, name):
        getattr(self, f"handle_{name}")()
    def handle_save(self):
        print("saving") # fix
    def report(self):
        print("unused")
mcp.add_tool(Handlers().call)
mcp.run()`,
  }));

test("each server of a monorepo has its own part of a shared namespace", () =>
  expectReports({
    "a/pyproject.toml": script("acme.a.server:main"),
    "a/acme/a/server.py": `${MAKE}\nimport acme.common.log\ndef main():\n    mcp.run()`,
    "b/pyproject.toml": script("acme.b.server:main"),
    "b/acme/b/server.py": `${MAKE}\ndef main():\n    print("listening")\n    mcp.run("sse")`,
    "common/pyproject.toml": "",
    "common/acme/common/log.py": 'print("loaded") # fix',
  }));

test("argparse: other subcommands and transports are silent", () =>
  expectReports({
    "server.py": `${MAKE}
def main():
    args = parser.parse_args()
    if args.version:
        print("1.0")
        return
    if args.transport not in ("stdio", "sse"):
        print("falling back to stdio") # fix
    if args.transport != "stdio":
        print("port", args.port)
    if config.is_interactive:
        print("welcome")
    match args.command:
        case "list":
            print("notes")
        case _:
            try:
                mcp.run(transport=args.transport)
            except KeyboardInterrupt:
                print("bye") # fix
main()`,
  }));

test("click and typer: only the command that serves runs", () =>
  expectReports({
    "pyproject.toml": script("notes.launch:main"),
    "notes/__init__.py": "",
    "notes/launch.py": "def main():\n    from .commands import app\n    app.cli()",
    "notes/commands/__init__.py": "from . import admin, serve",
    "notes/commands/app.py": `import click
def show_version(*_):
    click.echo("1.0")
@click.group()
@click.option("--version", is_eager=True, callback=show_version)
def cli():
    pass`,
    "notes/commands/serve.py": `${MAKE}
from .app import cli
@cli.command()
def serve():
    print("starting") # fix
    mcp.run()`,
    "notes/commands/admin.py": `import click
from .app import cli
@cli.group()
def admin():
    click.echo("administration")
@admin.command()
def wipe():
    from notes.commands.prompts import confirm
    click.echo("wiped")
class Modes(click.Group):
    @staticmethod
    @click.command()
    def show():
        click.echo("modes")
modes = Modes()
cli.add_command(modes)`,
    "notes/commands/prompts.py": "def confirm(): pass",
  }));

test("importing the entry again does not lead to the server", () =>
  expectReports({
    "server.py": `${MAKE}
import sys, wizard
if __name__ == "__main__":
    if setup:
        sys.exit(wizard.run())
    mcp.run()`,
    "wizard.py": 'def run():\n    import server\n    print("step 1")',
  }));

test("a start that fails is reported, but usage and other choices are not", () =>
  expectReports({
    "server.py": `${MAKE}
import sys
if len(sys.argv) > 3:
    print("Too many arguments")
    sys.exit(2)
if not folder:
    print("Usage: notes FOLDER")
    sys.exit(2)
if not API_KEY:
    print("API_KEY is not set") # report
    sys.exit(1)
try:
    connect()
except OSError as error:
    print("Cannot connect:", error) # report
    raise
mcp.run()`,
  }));

test("routes run only if something listens; handlers and exits always do", () =>
  expectReports({
    "server.py": `${MAKE}
import atexit
@mcp.custom_route("/health", methods=["GET"])
def health():
    print("health")
from fastapi import FastAPI
app = FastAPI()
@app.on_event("startup")
def listening():
    print("listening")
@atexit.register
def close():
    print("closing") # fix
class Tools:
    def __init__(self):
        mcp.tool()(self.search)
    def search(self):
        print("searching") # fix
HANDLERS = {"a": lambda: print("a")} # fix
@mcp.tool()
def dispatch(name):
    HANDLERS[name]()
Tools()
mcp.run()`,
  }));

test.each([
  ["its class", { "server.py": 'from mcp.server import MCPServer\nmcp = MCPServer("notes")' }],
  [
    "the requirements",
    { "server.py": 'from fastmcp import FastMCP\nmcp = FastMCP("notes")', "requirements.txt": "fastmcp>=4.0" },
  ],
])("mcp 2, known by %s, protects stdout only while it serves", (_, files) =>
  expectReports({
    ...files,
    "server.py": `${files["server.py"]}
import subprocess
@mcp.tool()
def build():
    print("building")
    subprocess.run(["make"])
print("starting") # fix
mcp.run()
print("stopped") # fix`,
  }),
);

test("a transport with a stream of its own makes a redirect safe", () =>
  expectReports({
    "server.py": `import sys
from mcp.server.stdio import stdio_server
print("early") # fix
real = sys.stdout
sys.stdout = sys.stderr
print("late")
async def main():
    async with stdio_server(stdout=wrap(real)) as streams:
        print("serving")
asyncio.run(main())`,
  }));

test.each(["for line in sys.stdin:", "while line := input():"])("a loop of its own keeps its replies: %s", (loop) =>
  expectReports({
    "server.py": `import json, sys
${loop}
    request = json.loads(line)
    print("got a request") # fix
    if request["method"] == "tools/list":
        print(json.dumps({"jsonrpc": "2.0"}), flush=True)
        sys.stdout.write("[" + ",".join(batch) + "]\\n")`,
  }),
);

test("entries names what nothing imports", () =>
  expectReports(
    { "server.py": `${MAKE}\nmcp.run()`, "plugins/extra.py": 'def run():\n    print("a") # fix' },
    { settings: { entries: ["plugins/*.py"] } },
  ));
