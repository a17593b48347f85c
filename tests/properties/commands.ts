/**
 * Arbitrary command-line programs with an `mcp` subcommand, in JavaScript and in Python. The commands share helpers,
 * wrappers and loggers. Each print prints the place where it is to be reported: `lib.js:7`.
 */
import fc from "fast-check";

const HELPERS = [0, 1, 2];
export const OTHER_COMMANDS = ["list", "show"];

const helper = fc.constantFrom(...HELPERS);
const action = fc.oneof(
  fc.record({ kind: fc.constantFrom("print", "log", "quietLog") }),
  fc.record({ kind: fc.constantFrom("plain", "wrapped", "method", "table"), helper }),
  fc.record({ kind: fc.constant("flagged"), helper, isLoud: fc.boolean() }),
);
const actions = fc.array(action, { maxLength: 3 });

export const PLANS = fc.record({
  parser: fc.nat(),
  list: actions,
  show: actions,
  start: actions,
  tool: actions,
});

const numbered = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([file, text]) => [
      file,
      text
        .split("\n")
        .map((line, index) => line.replaceAll("HERE", `"${file}:${index + 1}"`))
        .join("\n"),
    ]),
  );
const each = (lineOf) => HELPERS.map(lineOf).join("\n");
const WORDS = [...OTHER_COMMANDS, "mcp"];
const forWords = (lineOf) => WORDS.map(lineOf).join("\n");

const JAVASCRIPT_ACTIONS = {
  print: () => "console.log(HERE);",
  log: () => "new lib.Job({ logger: console }).run(HERE);",
  quietLog: () => "new lib.Job({ logger: { info: console.error } }).run(HERE);",
  plain: ({ helper }) => `lib.plain${helper}();`,
  wrapped: ({ helper }) => `await lib.timed(lib.plain${helper})();`,
  method: ({ helper }) => `new lib.Report${helper}().render();`,
  table: ({ helper }) => `lib.TABLE["step${helper}"]();`,
  flagged: ({ helper, isLoud }) => `lib.flagged${helper}({ isLoud: ${isLoud} });`,
};

const JAVASCRIPT_PARSERS = [
  `import { program } from "commander";
${forWords((word) => `program.command("${word}").action(${word});`)}
await program.parseAsync();`,
  `import { program } from "commander";
const add = (word, act) => program.command(word).action(() => lib.timed(act)());
${forWords((word) => `add("${word}", ${word});`)}
await program.parseAsync();`,
  `import yargs from "yargs";
await yargs(process.argv.slice(2))
${forWords((word) => `.command({ command: "${word}", handler: ${word} })`)}
.parseAsync();`,
  `await { ${WORDS.map((word) => `${word}: lib.timed(${word})`).join(", ")} }[process.argv[2]]();`,
  `switch (process.argv[2]) {\n${forWords((word) => `case "${word}": await ${word}(); break;`)}\n}`,
];

export function javascriptOf(plan) {
  const body = (list) => list.map((item) => JAVASCRIPT_ACTIONS[item.kind](item)).join("\n");
  return numbered({
    "lib.js": `${each((n) => `export function plain${n}() { console.log(HERE); }`)}
${each((n) => `export function flagged${n}({ isLoud }) { if (isLoud) console.log(HERE); }`)}
${each((n) => `export class Report${n} { render() { process.stdout.write(HERE + "\\n"); } }`)}
export const TABLE = {\n${each((n) => `step${n}: () => console.info(HERE),`)}\n};
export const timed = (work) => async (...args) => await work(...args);
export class Job {
  constructor({ logger }) { this.logger = logger; }
  run(text) { this.logger.info(text); }
}`,
    "cli.js": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as lib from "./lib.js";
${OTHER_COMMANDS.map((word) => `async function ${word}() {\n${body(plan[word])}\n}`).join("\n")}
async function mcp() {
${body(plan.start)}
const server = new McpServer({ name: "generated", version: "1" });
server.registerTool("echo", {}, async () => {\n${body(plan.tool)}\nreturn { content: [] };\n});
await server.connect(new StdioServerTransport());
}
${JAVASCRIPT_PARSERS[plan.parser % JAVASCRIPT_PARSERS.length]}`,
  });
}

const PYTHON_ACTIONS = {
  print: () => "print(HERE)",
  log: () => "lib.Job(out=sys.stdout).run(HERE)",
  quietLog: () => "lib.Job(out=sys.stderr).run(HERE)",
  plain: ({ helper }) => `lib.plain${helper}()`,
  wrapped: ({ helper }) => `lib.timed(lib.plain${helper})()`,
  method: ({ helper }) => `lib.Report${helper}().render()`,
  table: ({ helper }) => `lib.TABLE["step${helper}"]()`,
  flagged: ({ helper, isLoud }) => `lib.flagged${helper}(is_loud=${isLoud ? "True" : "False"})`,
};

const PYTHON_PARSERS = [
  `import click\ngroup = click.Group()\n${forWords((word) => `group.command("${word}")(run_${word})`)}\ngroup()`,
  `import typer\napp = typer.Typer()\n${forWords((word) => `app.command("${word}")(run_${word})`)}\napp()`,
  `import argparse
parser = argparse.ArgumentParser()
commands = parser.add_subparsers()
${forWords((word) => `commands.add_parser("${word}").set_defaults(act=run_${word})`)}
parser.parse_args().act()`,
  `{${WORDS.map((word) => `"${word}": lib.timed(run_${word})`).join(", ")}}[sys.argv[1]]()`,
  forWords((word, index) => `${index ? "elif" : "if"} sys.argv[1] == "${word}":\n    run_${word}()`),
];

export function pythonOf(plan) {
  const body = (list, indent) =>
    [...list.map((item) => PYTHON_ACTIONS[item.kind](item)), "pass"].map((line) => indent + line).join("\n");
  return numbered({
    "lib.py": `import functools\nimport sys
${each((n) => `def plain${n}():\n    print(HERE)`)}
${each((n) => `def flagged${n}(is_loud):\n    if is_loud:\n        print(HERE)`)}
${each((n) => `class Report${n}:\n    def render(self):\n        sys.stdout.write(HERE + "\\n")`)}
TABLE = {\n${each((n) => `    "step${n}": lambda: print(HERE),`)}\n}
def timed(work):
    @functools.wraps(work)
    def wrapper(*args, **kwargs):
        return work(*args, **kwargs)
    return wrapper
class Job:
    def __init__(self, out):
        self.out = out
    def run(self, text):
        self.out.write(text + "\\n")
`,
    "cli.py": `import sys\nimport lib
${OTHER_COMMANDS.map((word) => `def run_${word}():\n${body(plan[word], "    ")}`).join("\n")}
def run_mcp():
    from mcp.server.fastmcp import FastMCP
${body(plan.start, "    ")}
    server = FastMCP("generated")
    @server.tool()
    def echo():
${body(plan.tool, "        ")}
    server.run()
${PYTHON_PARSERS[plan.parser % PYTHON_PARSERS.length]}
`,
  });
}
