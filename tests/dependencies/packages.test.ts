/** Real packages that the catalog does not know. Each use is run, and is reported exactly if it prints. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { lacksPython, PYTHON } from "../polyglot/programs.ts";
import { applyFix, createProject, writeFiles } from "../support/project.ts";
import { COMMAND } from "../cli/support.ts";
import { mustRun, run } from "../support/run.ts";
import { checkDependencies, messagesIn, pythonServer, server } from "./support.ts";

const NOTION = 'import { Client, LogLevel } from "@notionhq/client";';
const notion = (options) =>
  `await new Client({ auth: "x", ${options} fetch: async () => Response.json({}) }).users.me({});`;
const SLACK = 'import { LogLevel, WebClient } from "@slack/web-api";';
const TABLES = 'import { printTable, renderTable } from "console-table-printer";';
const KAFKA = 'import { Kafka, logLevel } from "kafkajs";';

test.each([
  ['import "webfinger.js";', "", /^This import prints at startup \(webfinger\.js 2\.8\.2, dist\/webfinger\.mjs:1\)/],
  ['import qr from "qrcode-terminal";', 'qr.generate("a", { small: true });', /^`generate` .*lib\/main\.js:93/],
  [TABLES, "printTable([{ a: 1 }]);", /^`printTable` prints while a request is handled/],
  [TABLES, "renderTable([{ a: 1 }]);"],
  [NOTION, notion("logLevel: LogLevel.DEBUG,"), /only with the option `logLevel`/],
  [NOTION, notion("")],
  [SLACK, 'new WebClient("x", { logLevel: LogLevel.DEBUG });', /\(@slack\/web-api \S+ through @slack\/logger /],
  [SLACK, 'new WebClient("x");'],
  [KAFKA, 'new Kafka({ brokers: [] }).logger().info("a");', /\(kafkajs 2\.2\.4, src\/loggers\/console\.js:13\)/],
  [KAFKA, 'new Kafka({ brokers: [], logLevel: logLevel.NOTHING }).logger().info("a");'],
])("%s %s", (imports, body, message) => {
  const root = createProject({ "server.mjs": server(imports, body) });
  fs.symlinkSync(path.join(import.meta.dirname, "node_modules"), path.join(root, "node_modules"), "junction");
  const printed = mustRun(root, process.execPath, ["--input-type=module", "-e", imports + body]);
  expect(printed !== "").toBe(message !== undefined);
  expect(checkDependencies(root)).toMatchObject(message ? [{ message: expect.stringMatching(message) }] : []);
});

describe.skipIf(lacksPython("termcolor", "pyfiglet"))("in the active Python environment", () => {
  function check(root) {
    const VIRTUAL_ENV = mustRun(root, PYTHON, ["-c", "import sys; print(sys.prefix)"]).trim();
    const args = [COMMAND, "check", "--dependencies", "--format", "json"];
    return messagesIn(run(root, process.execPath, args, { VIRTUAL_ENV }).stdout);
  }

  test.each([
    [
      "from termcolor import cprint",
      'cprint("a", "red")',
      /^`cprint` .*\(termcolor [\d.]+, termcolor\/termcolor\.py:\d+\)/,
    ],
    ["import sys\nfrom termcolor import cprint", 'cprint("a", "red", file=sys.stderr)'],
    ["import pyfiglet", 'pyfiglet.print_figlet("a")', /^`print_figlet` .*redirect_stdout/],
    ["import pyfiglet", 'pyfiglet.figlet_format("a")'],
  ])("%s; %s", (imports, body, message) => {
    const root = createProject({ "server.py": pythonServer(imports, body) });
    expect(mustRun(root, PYTHON, ["-c", `${imports}\n${body}`]) !== "").toBe(message !== undefined);
    expect(check(root)).toMatchObject(message ? [{ message: expect.stringMatching(message) }] : []);
  });

  test("the suggestion moves the print to stderr, and ends the report", () => {
    const code = pythonServer("import pyfiglet", 'pyfiglet.print_figlet(\n        "a",\n    )').replace(
      "mcp.run",
      "work()\nmcp.run",
    );
    const root = createProject({ "server.py": code });
    const banner = mustRun(root, PYTHON, ["server.py"]);
    const [{ suggestions }] = check(root);
    writeFiles(root, { "server.py": applyFix(code, suggestions[0].fix) });
    expect(run(root, PYTHON, ["server.py"])).toMatchObject({ stdout: "", stderr: expect.stringContaining(banner) });
    expect(banner).not.toBe("");
    expect(check(root)).toEqual([]);
  });
});
