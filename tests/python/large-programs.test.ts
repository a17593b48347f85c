/** Shapes of command-line programs in which MCP is one command of many. */
import { test } from "vitest";
import { expectReports } from "../polyglot/support.ts";

const MAKE = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("notes")';
const MANIFEST = { "pyproject.toml": '[project]\nname = "notes"\n[project.scripts]\nnotes = "notes.cli:cli"' };
const project = (files) => ({ ...MANIFEST, "notes/__init__.py": "", ...files });

test("a command whose module is imported by name runs after the program's own start", () =>
  expectReports(
    project({
      "notes/cli.py": `import click
from notes.lazy import LazyGroup
@click.group(cls=LazyGroup, table={"mcp": "notes.serving:serve", "export": "notes.exporting:export"})
def cli():
    print("notes 1.0") # fix`,
      "notes/lazy.py": "import click\nclass LazyGroup(click.Group): pass",
      "notes/serving.py": `import click\n${MAKE}
def port(): pass
@click.command()
def serve():
    print("serving") # fix
    mcp.run()`,
      "notes/exporting.py": `import click
@click.command()
def export():
    from notes.serving import port
    print("exported")`,
    }),
  ));

test("a command that imports a helper from the serving command's module does not serve", () =>
  expectReports({
    "serving.py": `import typer\n${MAKE}
app = typer.Typer()
def port(): pass
@app.command()
def start():
    print("serving") # fix
    mcp.run()
if __name__ == "__main__":
    app()`,
    "status.py": `import typer
app = typer.Typer()
@app.command()
def status():
    from serving import port
    print(port())
if __name__ == "__main__":
    app()`,
  }));

test("a decorator that is applied by hand does not run its command", () =>
  expectReports(
    project({
      "notes/cli.py": `import click\n${MAKE}
def with_path(command):
    return click.option("--path", default=lambda: ".")(command)
@click.group()
def cli(): pass
@cli.command()
@with_path
def show(path):
    print("notes")
@cli.command()
def serve():
    print("serving") # fix
    mcp.run()`,
    }),
  ));

test("a command that reads all of stdin is no server, though its file speaks JSON-RPC", () =>
  expectReports({
    "guard.py": `import sys, json
request = json.loads(sys.stdin.read())
print("checked", request["jsonrpc"])`,
    "server.py": `${MAKE}\nprint("serving") # fix\nmcp.run()`,
  }));

test("a prompt is no server, though a module far below it tells MCP's methods apart", () =>
  expectReports({
    "login.py": 'import sys, session\nprint("Paste the code:")\ncode = sys.stdin.readline()',
    "session.py": "import agent",
    "agent.py": "import client",
    "client.py": 'def label(method):\n    return method == "tools/call"',
    "server.py": `from mcp.server.fastmcp import FastMCP\nprint("serving") # fix\nmcp = FastMCP("notes")`,
  }));

test("a loop of its own may lie in a class named MCPServer", () =>
  expectReports({
    "server.py": `import json, sys
class MCPServer:
    def run(self):
        for line in sys.stdin:
            print("got a request") # fix
            if json.loads(line)["method"] == "tools/list":
                print(json.dumps({"jsonrpc": "2.0"}))
MCPServer().run()`,
    "other.py": 'print("another program")',
  }));

test("what setattr stores under an unknown name is not taken for a method", () =>
  expectReports({
    "server.py": `${MAKE}
class Settings:
    def __init__(self, **given):
        for key, value in given.items():
            setattr(self, key.strip("_"), value)
    def check(self):
        print("checked") # fix
def report():
    print("report")
Settings(on_done=report).check()
mcp.run()`,
  }));

test("a notice that the root command skips for mcp is silent", () =>
  expectReports(
    project({
      "notes/cli.py": `import typer\n${MAKE}
cli = typer.Typer()
QUIET = {"mcp", "host"}
def notify(name):
    if name in QUIET:
        return
    print("An update is available.")
@cli.callback()
def main(ctx):
    notify(ctx.invoked_subcommand)
    if ctx.invoked_subcommand == "export":
        print("Exporting.")
@cli.command("mcp")
def serve():
    print("serving") # fix
    mcp.run()`,
    }),
  ));

test.each([
  ["globus_compute_sdk", "Executor", ""],
  ["concurrent.futures", "ThreadPoolExecutor", "# fix"],
])("what is submitted to an executor of %s", (module, executor, mark) =>
  expectReports({
    "server.py": `${MAKE}\nfrom ${module} import ${executor}
def work():
    print("working") ${mark}
@mcp.tool()
def run():
    with ${executor}() as executor:
        executor.submit(work)
mcp.run()`,
  }),
);

test("a setting is off if start-up has turned off its environment variable", () =>
  expectReports({
    "server.py": `${MAKE}\nimport os
from somewhere import load_settings
@mcp.tool()
def run():
    settings = load_settings()
    if settings.rich_output:
        print("a panel")
    if settings.verbose:
        print("details") # fix
os.environ["NOTES_RICH_OUTPUT"] = "false"
mcp.run()`,
  }));
