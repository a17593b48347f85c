import { describe, expect, test } from "vitest";
import { expectReports, fixed, placesOf, suggested } from "../polyglot/support.ts";

const SERVE = '\nfrom mcp.server.fastmcp import FastMCP\nFastMCP("notes").run()\n';
const server = (code) => ({ "server.py": code + SERVE });

/** A fix is `[code, output]`; a suggestion is `[code, ...outputs]`. */
function testCases({ silent = [], fixes = [], suggestions = [] }) {
  test.each(silent)("is silent on %j", async (code) => expect(await placesOf(server(code))).toEqual([]));
  test.each(fixes)("fixes %j", async (code, output) =>
    expect(await fixed(server(code), "server.py")).toBe(output + SERVE),
  );
  test.each(suggestions)("only reports %j", async (code, ...outputs) =>
    expect(await suggested(server(code), "server.py")).toEqual(outputs.map((output) => output + SERVE)),
  );
}

/** The same imports before and after. */
const after = (imports, ...texts) => texts.map((text) => `import sys\n${imports}${imports && "\n"}${text}`);

describe("python-no-stdout", () => {
  testCases({
    silent: [
      'import sys\nprint("a", file=sys.stderr)',
      'print("a", file=open("log", "a"))',
      'def print(text): pass\nprint("a")',
      'from loguru import print\nprint("a")',
      'import sys, functools\nprint = functools.partial(print, file=sys.stderr)\nprint("a")',
      'import sys\ndef log(*a, **k):\n    k.setdefault("file", sys.stderr)\n    print(*a, **k)\nlog("a")',
      'import click\nclick.echo("a", err=True)',
      'from rich.console import Console\nConsole(stderr=True).print("a")',
      'import sys\nsys.stdout.flush()\nsys.stdout.reconfigure(encoding="utf-8")',
      'import json\njson.dump({}, open("a", "w"))',
      'import contextlib, sys\nwith contextlib.redirect_stdout(sys.stderr):\n    print("a")',
      'from util import suppress_stdout\nwith suppress_stdout():\n    print("a")',
      'import sys\nreal = sys.stdout\nsys.stdout = sys.stderr\nprint("a")\nsys.stdout = real',
      'import builtins, util\nbuiltins.print = util.log\nprint("a")',
      '"""print("a")"""\n# print("b")',
      'print("a")  # eslint-disable-line mcp-stdio/python-no-stdout',
      '# eslint-disable-next-line mcp-stdio/python-no-stdout -- a reason\nprint("a")',
    ],
    fixes: [
      after("", 'print("a")', 'print("a", file=sys.stderr)'),
      after("", "print()", "print(file=sys.stderr)"),
      after("", 'print(*"ab", end="")', 'print(*"ab", end="", file=sys.stderr)'),
      after("", 'print("a", file=None)', 'print("a", file=sys.stderr)'),
      after("", 'print("a", file=sys.stdout)', 'print("a", file=sys.stderr)'),
      after("", "print(x for x in [])", "print((x for x in []), file=sys.stderr)"),
      after("", 'print(\n    "a",  # why\n)', 'print(\n    "a",  # why\n    file=sys.stderr,\n)'),
      after("", 'say = print\nsay("a")', 'say = print\nsay("a", file=sys.stderr)'),
      after(
        "from functools import partial\nprint = partial(print, flush=True)",
        'print("a")',
        'print("a", file=sys.stderr)',
      ),
      after("", 'sys.stdout.write("a")', 'sys.stderr.write("a")'),
      after("", 'sys.stdout.buffer.write(b"a")', 'sys.stderr.buffer.write(b"a")'),
      after("from sys import stdout as out", 'out.write("a")', 'sys.stderr.write("a")'),
      after("import json", "json.dump({}, sys.stdout)", "json.dump({}, sys.stderr)"),
      after("import os", 'os.write(1, b"a")', 'os.write(2, b"a")'),
      after("from pprint import pprint", "pprint({})", "pprint({}, stream=sys.stderr)"),
      after("from rich import print", 'print("a")', 'print("a", file=sys.stderr)'),
      after("import click", 'click.echo("a")', 'click.echo("a", err=True)'),
      after("import typer", 'typer.secho("a", err=False)', 'typer.secho("a", err=True)'),
      after(
        "from rich.console import Console",
        'c = Console()\nc.log("a")\nc.rule()',
        'c = Console(stderr=True)\nc.log("a")\nc.rule()',
      ),
      ["print(1)\nprint(2)", "import sys\n\nprint(1, file=sys.stderr)\nprint(2, file=sys.stderr)"],
      [
        '#!/usr/bin/env python\n"""Notes."""\nfrom __future__ import annotations\nimport os\nprint(1)',
        '#!/usr/bin/env python\n"""Notes."""\nfrom __future__ import annotations\nimport os\nimport sys\nprint(1, file=sys.stderr)',
      ],
      [
        "# /// script\n# dependencies = []\n# ///\n# Say so.\nprint(1)",
        "# /// script\n# dependencies = []\n# ///\nimport sys\n\n# Say so.\nprint(1, file=sys.stderr)",
      ],
      ["print(1)\nimport sys", "import sys\n\nprint(1, file=sys.stderr)\nimport sys"],
    ],
    suggestions: [
      ['input("Name? ")'],
      ['print("a", **options)'],
      ["sys = 1\nprint(sys)", 'sys = 1\nprint(sys, file=__import__("sys").stderr)'],
      [
        "def f():\n    print(1)\n    import sys\nf()",
        'def f():\n    print(1, file=__import__("sys").stderr)\n    import sys\nf()',
      ],
      after(
        "",
        "fetch(on_step=print)",
        'fetch(on_step=lambda *args, **options: print(*args, **{**options, "file": sys.stderr}))',
      ),
      after("", "sys.stdout = sys.stderr", ""),
      after("", "if quiet:\n    sys.stdout = sys.stderr", "if quiet:\n    pass"),
    ],
  });

  test("a console that another command prints with is not changed unasked", () =>
    expectReports(
      server(`import sys
from rich.console import Console
console = Console()
if "--version" in sys.argv:
    console.print("1.0")
    sys.exit()
console.print("Starting") # report`),
    ));

  test("an imported console is judged where it is made", async () => {
    const files = (options) => ({
      ...server('from ui import console\nconsole.print("a")'),
      "ui.py": `from rich.console import Console\nconsole = Console(${options})`,
    });
    expect(await placesOf(files(""))).toEqual(["server.py:2"]);
    expect(await placesOf(files("stderr=True"))).toEqual([]);
  });

  test("a comment's mark in a string disables nothing", async () =>
    expect(await placesOf(server('print("# eslint-disable-line")'))).toEqual(["server.py:1"]));
});

describe("python-no-inherited-stdout", () => {
  testCases({
    silent: [
      'import subprocess\nsubprocess.run(["ls"], capture_output=True)',
      'import subprocess\nsubprocess.Popen(["ls"], stdout=subprocess.PIPE)',
      'import subprocess\nsubprocess.check_output(["ls"])',
      'import subprocess\nsubprocess.run(["ls"], **options)',
      'from tasks import run\nrun(["ls"])  # no subprocess',
    ],
    fixes: [
      after("import subprocess", 'subprocess.run(["ls"])', 'subprocess.run(["ls"], stdout=sys.stderr)'),
      after("from subprocess import call", 'call("ls", stdout=None)', 'call("ls", stdout=sys.stderr)'),
      after(
        "import subprocess as sp",
        'sp.run("ls", stdout=sp.PIPE, stderr=sys.stdout)',
        'sp.run("ls", stdout=sp.PIPE, stderr=sys.stderr)',
      ),
      after(
        "import asyncio",
        'asyncio.create_subprocess_exec("ls")',
        'asyncio.create_subprocess_exec("ls", stdout=sys.stderr)',
      ),
      after(
        "import contextlib, subprocess",
        'with contextlib.redirect_stdout(None):\n    subprocess.run("ls")',
        'with contextlib.redirect_stdout(None):\n    subprocess.run("ls", stdout=sys.stderr)',
      ),
    ],
    suggestions: [
      after("import os, subprocess", 'os.system("ls")', 'subprocess.call("ls", shell=True, stdout=sys.stderr)'),
      after(
        "import subprocess",
        'subprocess.run(["uvx", "other"])',
        'subprocess.run(["uvx", "other"], stdout=sys.stderr)',
      ),
    ],
  });
});

describe("python-require-stderr-logger", () => {
  const FACTORY = "logger_factory=structlog.PrintLoggerFactory(sys.stderr)";
  testCases({
    silent: [
      "import logging\nlogging.basicConfig(handlers=[logging.StreamHandler()])",
      'import logging, sys\nlogging.StreamHandler(sys.stderr if transport == "stdio" else sys.stdout)',
      "import logging, sys\nlogging.StreamHandler(sys.stderr if use_stderr else sys.stdout)",
      "import logging, sys\nif sys.stdout.isatty():\n    logging.StreamHandler(sys.stdout)",
      "from rich.logging import RichHandler\nfrom rich.console import Console\nRichHandler(console=Console(stderr=True))",
      "import structlog\nstructlog.configure(logger_factory=structlog.stdlib.LoggerFactory())\nstructlog.get_logger()",
    ],
    fixes: [
      after("import logging", "logging.StreamHandler(sys.stdout)", "logging.StreamHandler(sys.stderr)"),
      after("import logging", "logging.basicConfig(stream=sys.stdout)", "logging.basicConfig(stream=sys.stderr)"),
      after("import logging", "handler.stream = sys.stdout", "handler.stream = sys.stderr"),
      after(
        "import io, logging",
        "logging.StreamHandler(io.TextIOWrapper(sys.stdout.buffer))",
        "logging.StreamHandler(io.TextIOWrapper(sys.stderr.buffer))",
      ),
      after(
        "import logging\nclass Own(logging.StreamHandler):\n    def __init__(self):",
        "        super().__init__(sys.stdout)\nOwn()",
        "        super().__init__(sys.stderr)\nOwn()",
      ),
      after("from loguru import logger", "logger.add(sys.stdout)", "logger.add(sys.stderr)"),
      after("", 'LOGGING = {"stream": "ext://sys.stdout"}', 'LOGGING = {"stream": "ext://sys.stderr"}'),
      after("", 'HANDLERS = [{"sink": sys.stdout}]', 'HANDLERS = [{"sink": sys.stderr}]'),
      after("import structlog", "structlog.configure(processors=[])", `structlog.configure(processors=[], ${FACTORY})`),
      after(
        "import structlog",
        "log = structlog.get_logger()\nlog.info('up')",
        `structlog.configure(${FACTORY})\nlog = structlog.get_logger()\nlog.info('up')`,
      ),
      [
        "from rich.logging import RichHandler\nRichHandler()",
        "from rich.console import Console\nfrom rich.logging import RichHandler\nRichHandler(console=Console(stderr=True))",
      ],
    ],
    suggestions: [
      after(
        "import logging",
        "out = sys.stdout if loud else None\nlogging.StreamHandler(out)",
        "out = sys.stderr if loud else None\nlogging.StreamHandler(out)",
      ),
    ],
  });

  test("a module's structlog logger is reported only if something logs through it while serving", () =>
    expectReports({
      ...server("import idle, bound, shared\nbound.save()\nshared.log.warning('up')"),
      "idle.py": "import structlog\nlog = structlog.get_logger()\ndef export(): log.info('exported')",
      "bound.py": "import structlog\nlog = structlog.get_logger() # fix\ndef save(): log.bind(id=1).info('saved')",
      "shared.py": "import structlog\nlog = structlog.get_logger() # fix",
    }));

  test("structlog may be configured in another file", () =>
    expectReports({
      ...server("import notes, logs\nlogs.set_up()\nnotes.save()"),
      "notes.py": "import structlog\nlog = structlog.get_logger()\ndef save(): log.info('saved')",
      "logs.py": `import sys, structlog\ndef set_up():\n    structlog.configure(${FACTORY})`,
    }));
});
