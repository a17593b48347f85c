/** The patch, the notes that sum up, and what differs on a terminal. */
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { SERVE } from "../support/marked.ts";
import { isMissing } from "../support/programs.ts";
import { createProject, writeFiles } from "../support/project.ts";
import { mustRun, read, run, runCommand } from "../support/run.ts";
import { check, COMMAND, PRINT, pythonServer, server } from "./support.ts";

describe("--diff", () => {
  const SOURCES = {
    "app/a b.js": `\uFEFFconsole.log(1);\r\n${"//\r\n".repeat(9)}console.log("%s é");\r\n`,
    "app/é.js": "console.log(1);",
    "app/s.js": server('import "./a b.js"; import "./é.js";'),
    "app/s.py": pythonServer("print(1)\nprint(2)"),
  };
  const textsIn = (root) => Object.keys(SOURCES).map((name) => read(root, name));

  test.each([".", "app"])("changes nothing, and git applies it in %s to give what --fix gives", (folder) => {
    const [root, fixed] = [createProject(SOURCES), createProject(SOURCES)];
    const cwd = path.join(root, folder);
    mustRun(root, "git", ["init", "--quiet"]);
    const { status, stdout, stderr } = runCommand(cwd, "check", "--diff");
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("the patch fixes 5 problems in") });
    expect(textsIn(root)).toEqual(Object.values(SOURCES));

    writeFiles(cwd, { "fixes.patch": stdout });
    mustRun(cwd, "git", ["apply", "fixes.patch"]);
    runCommand(fixed, "check", "--fix");
    expect(textsIn(root)).toEqual(textsIn(fixed));
    expect(runCommand(cwd, "check", "--diff")).toMatchObject({ status: 0, stdout: "" });
  });
});

test("--fix says what it changed and what is left", () => {
  const root = createProject({
    "package.json": {},
    "a/s.js": server(`import "../b.js";\n${PRINT}${PRINT}((logger) => logger.log(1))(console);`),
    "b.js": PRINT,
  });
  const name = path.normalize("a/s.js");
  expect(check(root, "a", "--fix").stderr).toContain(
    `fixed 2 problems in ${name}; 2 left, 1 of them outside the given paths.`,
  );
  expect(check(root, "--fix").stderr).toContain("fixed 1 problem in b.js; 1 left.");
  expect(check(root, "--fix").stderr).toContain("fixed nothing; 1 left.");
});

describe("many reports behind one guess", () => {
  const NOTE =
    "3 reports run only through `dispatch` (s.js:4). If that never runs while serving, mark it `mcp-stdio: not-serving`.";
  const serverWith = (code) =>
    createProject({
      "s.js": server(`import { later } from "unknown";\nfunction dispatch() { ${PRINT.trim().repeat(3)} }\n${code}`),
    });

  test("are named once, and the comment that it asks for ends them", () => {
    const { reports, stderr } = check(serverWith("later(dispatch);"));
    expect(reports).toHaveLength(3);
    expect(stderr.split("\n")).toContain(`mcp-stdio: ${NOTE}`);
    expect(check(serverWith("// mcp-stdio: not-serving\nlater(dispatch);")).reports).toEqual([]);
  });

  test("are not, if another route leads there", () => {
    const { reports, stderr } = check(serverWith("later(dispatch);\nlater(() => dispatch());"));
    expect(reports).toHaveLength(3);
    expect(stderr).not.toContain("only through");
  });
});

describe("servers are counted", () => {
  const START = server("").replace(SERVE, `export async function start(server) { ${SERVE} }`);
  const withTool = (
    name,
  ) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; import { start } from "./start.js";
    const server = new McpServer({}); server.tool("${name}", () => work()); await start(server);`;
  const tools = (name) => `package acme; class ${name} { @Tool String run() { return ""; } }`;

  test.each([
    [
      "once for two entries and a wrapper",
      {
        "package.json": { bin: { a: "a.js", b: "b.js", c: "wrapper.js" } },
        "start.js": START,
        "a.js": withTool("a"),
        "b.js": 'await import("./a.js");',
        "wrapper.js": 'import { spawn } from "node:child_process"; spawn("node", ["./a.js"], { stdio: "inherit" });',
      },
      "1 stdio server: a.js (also b.js)",
    ],
    [
      "apart if they share only their start",
      { "start.js": START, "a.js": withTool("a"), "b.js": withTool("b") },
      "2 stdio servers: a.js, b.js",
    ],
    [
      "once for a console script and a module",
      {
        "pyproject.toml": '[project.scripts]\nnotes = "notes.server:main"\n',
        "notes/__init__.py": "",
        "notes/__main__.py": "from notes.server import main\nmain()\n",
        "notes/server.py": 'from mcp.server.fastmcp import FastMCP\ndef main():\n    FastMCP("x").run()\n',
      },
      "1 stdio server: notes/__main__.py (also pyproject.toml)",
    ],
    [
      "once for a framework's classes of tools",
      {
        "pom.xml":
          "<project><dependencies><dependency><artifactId>quarkus-mcp-server-stdio</artifactId></dependency></dependencies></project>",
        "src/main/java/acme/A.java": tools("A"),
        "src/main/java/acme/B.java": tools("B"),
      },
      "1 stdio server: src/main/java/acme/A.java (also src/main/java/acme/B.java)",
    ],
  ])("%s", (_, files, found) => expect(check(createProject(files)).stderr).toBe(`mcp-stdio: found ${found}\n`));
});

describe.skipIf(process.platform !== "linux" || isMissing("script"))("on a terminal", () => {
  const FILES = {
    "s.js": server('console.log("\u001B[2J");'),
    // The wait for a format counts as part of the run.
    "slow.mjs": 'await new Promise((done) => setTimeout(done, 2500)); export default () => "the report";',
  };
  const onTerminal = (args) =>
    run(createProject(FILES), "script", ["-qec", `"${process.execPath}" "${COMMAND}" check ${args}`, "/dev/null"], {
      TERM: "xterm",
    }).stdout;

  test("the default is pretty, but not for a pipe", () => {
    expect(onTerminal("")).toContain("^^^^^^^^^^^");
    expect(onTerminal("| cat")).toContain("1 problem (1 error, 0 warnings)");
  });

  test("a long run shows its progress and wipes it, but not into a pipe", () => {
    const [shown, ...rest] = onTerminal("--format ./slow.mjs").split("\u001B[1G\u001B[0K");
    expect(stripVTControlCharacters(shown)).toMatch(/^mcp-stdio: .*, \d+ s$/);
    expect(rest).toEqual(["mcp-stdio: found 1 stdio server: s.js\r\nthe report\r\n"]);
    expect(onTerminal("--format ./slow.mjs 2>&1 | cat")).toBe(rest[0]);
  });

  test("a patch cannot drive it", () => {
    expect(onTerminal("--diff")).toContain('+console.error("\\u001b[2J");');
  });
});
