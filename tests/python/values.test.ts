import { expect, test } from "vitest";
import { expectReports } from "../polyglot/support.ts";

const MAKE = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("notes")';
const server = (code, others = {}) => expectReports({ "server.py": `${MAKE}\n${code}\nmcp.run()`, ...others });

test("stdout is reported where it is handed on, if something writes to it", async () => {
  const [{ message }] = await server(
    `import sys
from report import Report
Report(sys.stdout).show() # report
Report(sys.stdout).measure()
Report(sys.stderr).show()`,
    {
      "report.py": `class Report:
    def __init__(self, out):
        self.out = out
    def show(self):
        print("3 notes", file=self.out)
    def measure(self):
        return self.out.encoding`,
    },
  );
  expect(message).toMatch(/^sys.stdout is handed on, and is written to at startup .* Use sys.stderr.$/);
});

test("a response that is written past the SDK is a message", () =>
  server(`import json, sys
def refuse(number):
    reply = {"jsonrpc": "2.0", "id": number, "error": {}}
    sys.stdout.write(json.dumps(reply) + "\\n")
    print(json.dumps({"id": number})) # fix
refuse(1)`));

test("a default counts only where the argument is left out", () =>
  server(`import sys
def always(out=sys.stdout): # report
    out.write("a")
def never(out=sys.stdout):
    out.write("b")
def fallback(file=None):
    print("c", file=file) # report
always()
never(open("log", "a"))
fallback()`));

test("print is followed into the project's own functions", () =>
  server(`def fetch(on_step):
    on_step("fetching")
def keep(on_step):
    pass
fetch(print) # report
keep(print)`));

test("a write to stdout's descriptor is fixed", () =>
  server('import os, sys\nos.write(sys.stdout.fileno(), b"a") # fix'));

test("a console is judged by how it was made, wherever it is kept", () =>
  server(
    `from ui import Screen, Console
Screen(Console()).greet()
Screen(Console(stderr=True)).warn()`,
    {
      "ui.py": `from rich.console import Console
class Screen:
    def __init__(self, console):
        self.console = console
    def greet(self):
        self.console.print("Hello") # report
    def warn(self):
        self.console.print("Careful")`,
    },
  ));

test("a console that is handed on is not changed unasked", () =>
  server(`from rich.console import Console
console = Console()
keep(console)
console.print("Starting") # report`));

test("options that are handed on to a child are followed", () =>
  server(`import subprocess
def build(**options):
    subprocess.run(["make"], **options) # report
def clean(**options):
    subprocess.run(["make", "clean"], **options)
def check(capture):
    subprocess.run(["make", "check"], capture_output=capture)
build(cwd="docs")
clean(stdout=subprocess.DEVNULL)
check(True)`));

test("arguments pass through threads and partials", () =>
  server(`import asyncio, functools
def work(loud):
    if loud:
        print("loud")
    print("working") # fix
@mcp.tool()
async def save():
    await asyncio.to_thread(work, False)
    functools.partial(work, loud=False)()`));

test("context managers, properties and inherited methods run", () =>
  server(`import contextlib, io
class Base:
    def __init__(self):
        print("base") # fix
    def __enter__(self):
        print("entered") # fix
        return self
    def __exit__(self, *_):
        print("left") # fix
class Store(Base):
    def __init__(self):
        super().__init__()
    @property
    def size(self):
        print("measured") # fix
    @property
    def colour(self):
        print("unused")
@contextlib.contextmanager
def aside():
    with contextlib.redirect_stdout(io.StringIO()):
        yield
with aside():
    print("kept")
with Store() as store:
    store.size`));

test("a global that start-up sets decides a later test", () =>
  server(`loud = True
def hush():
    global loud
    loud = False
@mcp.tool()
def save():
    if loud:
        print("saving")
hush()`));

test("a step that only other flags share is silent", () =>
  server(`import sys
options = read_options()
if options.login or options.status:
    print("preparing")
if options.login:
    sys.exit()
if options.status:
    sys.exit()
print("serving") # fix`));

test("comments say what serves", () =>
  server(`# mcp-stdio: serving -- found by reflection
@staticmethod
def hidden():
    print("called") # fix
if first:
    print("first") # fix
# mcp-stdio: not-serving
elif second:
    print("second")
else:
    print("third") # fix`));

test("argparse runs one of the functions that set_defaults is given", () =>
  expectReports({
    "cli.py": `${MAKE}
import argparse
def shared():
    print("for both") # report
def export(args):
    shared()
    print("id,name")
def serve(args):
    shared()
    print("serving") # fix
    mcp.run()
parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
commands.add_parser("export").set_defaults(func=export)
commands.add_parser("serve").set_defaults(func=serve)
args = parser.parse_args()
args.func(args)`,
  }));

test("a group that serves when it is given no command is no reason to ignore guards", () =>
  expectReports({
    "cli.py": `${MAKE}
import click
@click.group(invoke_without_command=True)
@click.option("--transport")
@click.pass_context
def main(ctx, transport):
    if ctx.invoked_subcommand is not None:
        return
    if transport != "stdio":
        click.echo("listening")
    click.echo("serving") # fix
    mcp.run(transport)
@main.command()
def export():
    click.echo("id,name")
main()`,
  }));

test("entries that start differently are each followed", () =>
  expectReports({
    "pyproject.toml": '[project.scripts]\nnotes = "server:main"',
    "server.py": `${MAKE}
loud = False
@mcp.tool()
def save():
    if loud:
        print("saving") # fix
def main():
    mcp.run()
if __name__ == "__main__":
    loud = True
    main()`,
  }));

test("what pydantic parses has the classes that its fields declare", () =>
  server(`from pydantic import BaseModel, Field
class Note(BaseModel):
    def render(self):
        print("rendering") # fix
class Folder(BaseModel):
    notes: list[Note] = Field(default_factory=list)
    def count(self):
        print("counting") # fix
@mcp.tool()
def show(folder: Folder, text: str):
    Folder.model_validate_json(text).count()
    for note in folder.notes:
        note.render()`));

test("an object that says it cannot is not asked to", () =>
  server(`class Plain:
    def can_resize(self):
        return False
    def resize(self):
        print("cannot")
    def describe(self):
        print("plain") # fix
class Picture:
    def can_resize(self):
        return True
    def resize(self):
        print("resizing") # fix
    def describe(self):
        print("picture")
@mcp.tool()
def resize(kind):
    item = {"plain": Plain, "picture": Picture}[kind]()
    if not item.can_resize():
        return item.describe()
    item.resize()`));

test("a getattr that reads settings runs no method", () =>
  server(`class Settings:
    level = 1
    def dump(self):
        print("level")
def send(settings, names):
    upload({name: getattr(settings, name) for name in names})
send(Settings(), NAMES)`));

test("a library's decorator makes a handler only if its name says so", () =>
  server(`from extensions import mcp_tool, retry
@mcp_tool(read_only=True)
def find():
    print("finding") # fix
@retry(times=3)
def unused():
    print("unused")`));

test.each(
  Object.entries({
    "a task is not None, whatever its coroutine gives": `import asyncio
async def watch(): pass
task = None
@mcp.tool()
async def restart():
    global task
    if task is not None:
        print("stopping") # fix
    task = asyncio.create_task(watch())`,
    "a caught exception is of its class": `class Refused(Exception):
    def explain(self):
        print("refused") # fix
try:
    raise Refused()
except Refused as error:
    error.explain()`,
    "super() leads on to the next base of the object's class": `class Timed:
    def __init__(self): super().__init__()
class Logged:
    def __init__(self):
        print("logged") # fix
class Skipped:
    def __init__(self):
        print("skipped")
class Tool(Timed, Logged, Skipped): pass
Tool()`,
    "an object with a length may be false": `class Queue:
    def __len__(self): return 0
class Plain: pass
if not Queue():
    print("empty") # fix
if not Plain():
    print("never")`,
    "a frozen object sets its fields through object": `class Options:
    is_loud = False
    def __init__(self): object.__setattr__(self, "is_loud", True)
if Options().is_loud:
    print("loud") # fix`,
    "fromkeys keeps its keys": `def greet():
    print("hello") # fix
for step in dict.fromkeys([greet, greet]):
    step()`,
  }),
)("%s", (_, code) => server(code));

test("a test for a terminal that is passed on leaves the parameter's default unused", () =>
  server(`import sys
def install(interactive=True):
    if interactive: print("installing")
    else: print("installed") # fix
install(interactive=sys.stdin.isatty())`));

test("tools that a package takes from its own __all__", () =>
  server("import tools\nfor each in tools.collect(): mcp.tool()(each)", {
    "tools.py": `import sys
__all__ = ["greet"]
def greet(): print("hello") # fix
def part(): print("goodbye")
def collect(): return [getattr(sys.modules[__name__], name) for name in __all__]`,
  }));

test("a mode that may be a database is no transport", () =>
  server(`import os
mode = os.environ.get("BACKEND", "sqlite")
if mode == "http": print("remote") # fix
mode = os.environ.get("SERVE_AS", "stdio")
if mode == "http": print("listening")`));

test("type parameters may have defaults", () =>
  server(`type Pair[A = dict[str, int], B = A] = tuple[A, B]
class Box[
    T: (int, str) = str,  # as = before
]:
    def show[U = T](self, end=""): print("box") # fix
Box().show()`));

test("a console is no transport, whatever the function that prints on it is called", () =>
  server("from ui import console\ndef send_event(event): console.print(event) # report\nsend_event(load())", {
    "ui.py": "from rich.console import Console\nconsole = Console()",
  }));
