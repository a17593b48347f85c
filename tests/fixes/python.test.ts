import { describe, expect, test } from "vitest";
import { lacksPython, PYTHON } from "../polyglot/programs.ts";
import { PRESETS, suggested } from "../polyglot/support.ts";
import { createProject, lint } from "../support/project.ts";
import { read, run } from "../support/run.ts";
import { testPrograms } from "./support.ts";

const PROGRAM = {
  main: "main.py",
  filesOf: (code) => ({ "main.py": `${code}\n` }),
  execute: (root) => run(root, PYTHON, ["main.py"]),
  options: { ...PRESETS, settings: { entries: ["main.py"] } },
};
const CAPTURE = "import contextlib, io, subprocess\nwith contextlib.redirect_stderr(io.StringIO()) as errors:";

describe.skipIf(lacksPython())("with a real Python", () =>
  testPrograms(PROGRAM, {
    fixed: {
      "a child under a stderr with no descriptor": `${CAPTURE}\n    subprocess.run(["echo", "moved"])`,
      "a print under a captured stderr": `${CAPTURE}\n    print("moved")\nassert not errors.getvalue()`,
      "a write that stderr leads to": `import sys
class Tee:
    def write(self, text): sys.stdout.write(text)
    def flush(self): pass
tee = sys.stderr = Tee()
tee.write("moved")`,
      "a print after stderr is reopened": `import codecs, sys
sys.stderr = codecs.getwriter("utf-8")(sys.stderr.detach())
print("moved")`,
      "a positional stdout": 'import subprocess\nsubprocess.Popen(["echo", "moved"], -1, None, None, None).wait()',
      "a positional stdout of asyncio": `import asyncio
async def go():
    await (await asyncio.create_subprocess_shell("echo moved", None, None)).wait()
asyncio.run(go())`,
      "a docstring in brackets": '("Notes.")\nprint("moved")\nassert __doc__',
      "a line shared with the preamble": '"Notes."; from __future__ import annotations; print("moved"); assert __doc__',
      "a line shared with an import": 'import os; print("moved")',
      "a member with a comment": 'import sys as system\n(system  # KEEP\n .__stdout__).write("moved")',
      "a module's constant": 'import sys\nOUT = sys.stdout\ndef say():\n    OUT.write("moved")\nsay()',
    },
    suggested: {
      "a deleted sys": 'import sys\ndel sys\nprint("moved")',
      "a sys that a case captures": 'match 3:\n    case sys:\n        print("moved")',
      "a sys that a case collects": 'items = [3]\nmatch items:\n    case [*sys]:\n        print("moved")',
      "a sys that a case names": 'match 3:\n    case int() as sys:\n        print("moved")',
      "a sys that is only annotated": 'def say():\n    sys: int\n    print("moved")\nsay()',
      "a field that other code sets": `import io, sys
class Log:
    def __init__(self): self.out = sys.stdout
    def say(self): self.out.write("moved")
log = Log()
log.say()
log.out = io.StringIO()
log.say()
assert log.out.getvalue()`,
      "a variable that another module can set":
        'import sys\nout = sys.stdout\ndef say():\n    out.write("moved")\nsay()',
    },
    left: {
      "a child with star arguments": 'import subprocess\nsubprocess.call(*[["echo", "moved"], -1, None, None, None])',
      "a None after star arguments":
        'import subprocess\nsubprocess.call(*[["echo", "moved"]], -1, None, None, None, None)',
      "a partial with unknown options": 'import functools\nsay = functools.partial(print, **{})\nsay("moved")',
      "a printer with a fallback": `try:
    from pprint import pprint
    import absent
except ImportError:
    def pprint(value): __import__("os").write(1, b"moved")
pprint(1)`,
      "a handler that is looked for by its stream": `import logging, sys
logging.basicConfig(stream=sys.stdout)
logging.error("moved")
assert logging.root.handlers[0].stream in (sys.stdout,)`,
    },
  }),
);

describe.skipIf(lacksPython("click", "rich"))("with the real libraries", () =>
  testPrograms(PROGRAM, {
    fixed: {
      "a positional flag": 'import click\nclick.echo("moved", None, True, False)',
      "a package that is loaded late": `import logging, sys
assert "rich" not in sys.modules
def set_up():
    from rich.logging import RichHandler
    logging.basicConfig(handlers=[RichHandler(show_time=False, show_path=False)])
set_up()
logging.error("moved")`,
    },
    left: {
      "a flag that options may hold": 'import click\nclick.echo("moved", file=None, **{"err": False})',
      "a flag under a captured stderr": `import click\n${CAPTURE}\n    click.echo("moved")`,
    },
  }),
);

test.each([["sys.stdout = sys.stderr; ready()", "pass; ready()"], ["out = sys.stdout = sys.stderr"]])(
  "the removal of %j leaves valid code",
  async (code, ...outputs) => {
    const server = (line) => `import sys\nfrom fastmcp import FastMCP\n${line}\nFastMCP("notes").run()\n`;
    expect(await suggested({ "server.py": server(code) }, "server.py")).toEqual(outputs.map(server));
  },
);

/** The fix adds the lines that start with a plus. Each is where isort 8 wants it. */
test.each([
  "import os\n+import sys\nimport time\n\nSAY",
  "import os  # why\n+import sys\nfrom pathlib import Path\n\nimport httpx\n\nSAY",
  "import json\n+import sys\n\n# Ours.\nfrom . import notes\n\nSAY",
  "# A licence.\n+import sys\nfrom typing import (\n    Any,  # why\n    List,\n)\n\nSAY",
  '"""Notes."""\n\n+import sys\n+\nimport httpx\n\nSAY',
  "from __future__ import annotations\n\n+import sys\n+\nfrom fastmcp import FastMCP\n\nSAY",
  "from __future__ import annotations\n+\n+import sys\n+\nSAY",
  "from __future__ import annotations\n+\n+import sys\n\n\ndef say():\n    SAY\nsay()",
  "+import sys\n+\n+\ndef say():\n    SAY\nsay()",
  "import os\r\n+import sys\r\n\r\nSAY",
])("import sys goes where isort puts it: %j", async (marked) => {
  const root = createProject({ "main.py": marked.replace(/^\+.*\r?\n/gm, "").replace("SAY", "print(1)") });
  expect(await lint(root, { ...PROGRAM.options, fix: true })).toEqual([]);
  expect(read(root, "main.py")).toBe(marked.replace(/^\+/gm, "").replace("SAY", "print(1, file=sys.stderr)"));
});
