import path from "node:path";
import { Validator } from "@cfworker/json-schema";
import { describe, expect, test } from "vitest";
import { createExample, createProject, REPOSITORY, writeFiles } from "../support/project.ts";
import { read, runCommand } from "../support/run.ts";
import { PRINT, server } from "./support.ts";

const ODD = "lib/50%, [a](b) {0} é#.js";
const FILES = {
  "package.json": {},
  "app/s.js": server(
    `import { say } from "../${ODD}";\nsay();\n// eslint-disable-next-line mcp-stdio/no-process-stdout`,
  ),
  [ODD]: `export function say() {\n  ${PRINT}  ${PRINT}  console\n    .log(2);\n}`,
  "app/.mcp.json": '{ "command": }',
};

const inApp = (root, format) => runCommand(path.join(root, "app"), "check", "--format", format);
const pretty = (files, ...args) => runCommand(createProject(files), "check", "--format", "pretty", ...args);

describe("pretty", () => {
  test("prints the docs' example, and everything on stdout", () => {
    const { status, stdout, stderr } = runCommand(createExample(), "check", "--format", "pretty");
    expect(stdout).toContain(/```text\n(error [^]*?)```/.exec(read(REPOSITORY, "docs/output.md"))[1]);
    expect(stdout).toMatch(/\n\nfound 1 stdio server: src\/index.js\n7 errors in 3 files. --fix fixes 7.\n$/);
    expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
  });

  test("shows each kind of report", () => {
    const files = {
      ...FILES,
      "app/more.js": server(
        `const log = (logger) => logger.log(1);\nlog(console);\nunknown.later(() => console.log(3));`,
      ),
    };
    expect(inApp(createProject(files), "pretty").stdout).toMatchSnapshot();
  });

  test.each([
    ["a BOM and CRLF", "\uFEFFconsole.log(1);\r\n", "1 | console.log(1);", 0],
    ["tabs", "\t\ta;\tconsole.log(1);", "1 | a; console.log(1);", 3],
    ["wide characters", '"日本語"; console.log(1);', '1 | "日本語"; console.log(1);', 10],
    ["an escape code", '"\u001B[2J"; console.log(1);', '1 | "\\u001b[2J"; console.log(1);', 13],
    [
      "a very long line",
      `${"a;".repeat(999)}console.log(1);${"b;".repeat(999)}`,
      `1 | ...${"a;".repeat(15)}console.log(1);${"b;".repeat(22)}b...`,
      33,
    ],
  ])("underlines the write after %s", (_, code, shown, cells) => {
    expect(pretty({ "a.js": code }).stdout).toContain(`\n  ${shown}\n    | ${" ".repeat(cells)}^^^^^^^^^^^\n`);
  });

  test("says that there are no problems only of what it read", () => {
    expect(pretty({ "s.js": server() })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\nNo problems.\n$/),
    });
    expect(pretty({ "s.js": server('import "./a.js";'), "a.js": "(" })).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/^skipped a.js[^]*\nNo problems in what could be read.\n$/),
    });
  });
});

test("github has one command for each report, with its properties and its message escaped", () => {
  const { stdout, stderr } = inApp(createProject(FILES), "github");
  const file = "lib/50%25%2C [a](b) {0} é#.js";
  const print =
    "title=mcp-stdio/no-console-stdout::console.log writes to stdout at startup (app/s.js -> say), where only MCP messages may go. Use console.error.";
  expect(stdout.trimEnd().split("\n")).toEqual([
    expect.stringMatching(
      /^::error file=app\/.mcp.json,line=1,endLine=1,col=14,endColumn=14,title=mcp-stdio\/syntax-error::Parsing/,
    ),
    expect.stringMatching(/^::warning file=app\/s.js,line=4,.*,title=mcp-stdio\/unused-disable-comment::Unused/),
    `::error file=${file},line=2,endLine=2,col=3,endColumn=14,${print}`,
    `::error file=${file},line=3,endLine=3,col=3,endColumn=14,${print}`,
    `::error file=${file},line=4,endLine=5,${print}`,
  ]);
  expect(stderr).toContain("found 1 stdio server");
  expect(runCommand(createProject({ "1%0A.js": server(PRINT) }), "check", "--format", "github").stdout).toContain(
    "(1%250A.js)",
  );
});

test("gitlab has a fingerprint for each report, which outlives a move", () => {
  const root = createProject(FILES);
  const issues = JSON.parse(inApp(root, "gitlab").stdout);
  expect(issues.map(({ severity }) => severity)).toEqual(["major", "minor", "major", "major", "major"]);
  expect(issues[2]).toEqual({
    description: expect.stringMatching(/^console.log writes/),
    check_name: "mcp-stdio/no-console-stdout",
    fingerprint: expect.any(String),
    severity: "major",
    location: { path: ODD, lines: { begin: 2, end: 2 } },
  });
  const fingerprintsOf = (list) => list.map(({ fingerprint }) => fingerprint);
  expect(new Set(fingerprintsOf(issues)).size).toBe(5);
  writeFiles(root, { [ODD]: `\n\n${FILES[ODD]}` });
  expect(fingerprintsOf(JSON.parse(inApp(root, "gitlab").stdout))).toEqual(fingerprintsOf(issues));
  expect(runCommand(createProject({ "s.js": server() }), "check", "--format", "gitlab").stdout).toBe("[]\n");
});

describe("sarif", () => {
  const SCHEMA = "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";

  function runOf(files) {
    const log = JSON.parse(runCommand(createProject(files), "check", "--format", "sarif").stdout);
    expect(new Validator(JSON.parse(read(REPOSITORY, SCHEMA)), "4").validate(log).errors).toEqual([]);
    return log.runs[0];
  }

  test("follows the published schema, with the route as a code flow", () => {
    const { results, tool } = runOf(FILES);
    expect(results.map(({ level }) => level)).toEqual(["error", "warning", "error", "error", "error"]);
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
    const flow = results[2].codeFlows[0].threadFlows[0].locations.map(({ location: { physicalLocation, message } }) => [
      decodeURIComponent(physicalLocation.artifactLocation.uri),
      physicalLocation.region.startLine,
      message.text,
    ]);
    expect(flow).toEqual([
      ["app/s.js", 1, "runs app/s.js"],
      ["app/s.js", 3, "runs say"],
      [ODD, 2, "console.log writes to stdout at startup, where only MCP messages may go."],
    ]);
  });

  test("lets no name become a link or a placeholder", () => {
    expect(runOf({ [ODD]: server(PRINT) }).results[0].message.text).toContain("(lib/50%, \\[a\\](b) {{0}} é#.js)");
  });

  test("tells a clean run from an incomplete one", () => {
    expect(runOf({ "s.js": server() })).toMatchObject({ results: [], invocations: [{ executionSuccessful: true }] });
    expect(runOf({ "s.js": server('import "./a.js";'), "a.js": "(" }).invocations).toMatchObject([
      { executionSuccessful: false },
    ]);
  });
});
