import { expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { run, runCommand } from "../support/run.ts";
import { check, COMMAND, javaServer, launchOf, PRINT, pythonServer, runWithModes, server } from "./support.ts";

const BROKEN = "function (";
const TOO_LARGE = `/*${" ".repeat(10_000_000)}*/\n`;
const SPRING = "spring.ai.mcp.server.stdio=true\nspring.main.banner-mode=off\nlogging.pattern.console=\n";
const SOURCES = "src/main/java/acme";
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["a server with a syntax error", "s.js", { "s.js": server(BROKEN) }],
  ["an import with a syntax error", "a.js", { "s.js": server('import "./a.js";'), "a.js": BROKEN }],
  ["a computed import", "a.js", { "s.js": server("await import(`./lib/${name}.js`);"), "lib/a.js": BROKEN }],
  [
    "what only an unread file imports",
    "b.js",
    { "s.js": server('import "./a.js";'), "a.js": `import "./b.js"; ${BROKEN}`, "b.js": BROKEN },
  ],
  ["a declared program", "cli.js", { "package.json": { bin: "cli.js" }, "cli.js": BROKEN }],
  ["a file that names an SDK", "a.ts", { "a.ts": `import "@modelcontextprotocol/sdk/types.js"; ${BROKEN}` }],
  ["an import that is too large", "a.js", { "s.js": server('import "./a.js";'), "a.js": TOO_LARGE }],
  ["a server that is too large", "s.js", { "s.js": TOO_LARGE + server() }],
  [
    "an import that nests too deep",
    "a.js",
    { "s.js": server('import "./a.js";'), "a.js": `${"{".repeat(3000)}${PRINT}${"}".repeat(3000)}` },
  ],
  ["a server in UTF-16", "s.js", { "s.js": utf16(`\uFEFF${server()}`) }],
  ["a server in UTF-16 with no BOM", "s.py", { "s.py": utf16(pythonServer()) }],
  ["a Python server with a syntax error", "s.py", { "s.py": pythonServer("def f(:\n  pass") }],
  ["a Python import with a syntax error", "a.py", { "s.py": pythonServer("import a"), "a.py": "def f(:" }],
  [
    "a Python script with a syntax error",
    "a.py",
    { "pyproject.toml": '[project.scripts]\na = "a:main"', "a.py": "def main(:" },
  ],
  [
    "a Java class with a syntax error",
    "Tool.java",
    {
      "Server.java": javaServer("Tool.run();"),
      "Tool.java": "package acme; class Tool { static void run() { int = ; } }",
    },
  ],
  [
    "Spring's YAML with a syntax error",
    "application.yml",
    { "src/main/resources/application.yml": "a: [\nspring:\n  ai.mcp: 'x" },
  ],
  [
    "a logger's settings in UTF-16",
    "logback.xml",
    { [`${SOURCES}/Server.java`]: javaServer(), "src/main/resources/logback.xml": utf16("\uFEFF<configuration/>") },
  ],
  ["Spring's properties in UTF-16", "application.properties", { "application.properties": utf16(`\uFEFF${SPRING}`) }],
  [
    "a launch config in UTF-16",
    "settings.json",
    { ".gemini/settings.json": utf16(`\uFEFF${JSON.stringify(launchOf("npm"))}`) },
  ],
  ["a launched script that is too large", "run.sh", { ".mcp.json": launchOf("./run.sh"), "run.sh": TOO_LARGE }],
])("check does not pass %s", (_, name, files) => {
  const { status, stderr } = check(createProject({ "ok.js": "", ...files }));
  expect(stderr).toMatch(new RegExp(`the check is incomplete: .*${name}`));
  expect(status).toBe(2);
});

test("check does not pass an entry that is too large", () => {
  const root = createProject({ "ok.js": "", "a.js": TOO_LARGE });
  expect(check(root, "--entry", "a.js")).toMatchObject({ status: 2, stderr: expect.stringContaining("skipped a.js") });
});

test("findings beside an unread file give 1", () => {
  const root = createProject({
    "s.js": server('import "./a.js";'),
    "a.js": `import "./b.js"; ${BROKEN}`,
    "b.js": PRINT,
  });
  expect(check(root)).toEqual({ status: 1, reports: ["b.js report"], stderr: expect.stringContaining("skipped a.js") });
});

test("other broken files leave the exit code alone", () => {
  const root = createProject({
    "s.js": server(),
    "old.js": PRINT + BROKEN,
    "data.js": TOO_LARGE,
    "old.py": "print(1)\ndef f(:",
    "Old.java": utf16("\uFEFFclass Old {}"),
    "deploy.sh": utf16("\uFEFFecho a"),
    "web/application.yml": "a: [",
  });
  expect(check(root)).toMatchObject({ status: 0, stderr: expect.stringContaining("skipped old.js") });
});

test.for([
  ["an import", "a.js", { "s.js": server('import "./a.js";'), "a.js": PRINT }],
  ["an import's folder", "lib", { "s.js": server('import "./lib/a.js";'), "lib/a.js": PRINT }],
  ["an imported folder", "lib", { "s.js": server('import "./lib";'), "lib/index.js": PRINT }],
  ["a program's sources", "src", { "package.json": { bin: "dist/s.js" }, "src/s.ts": server() }],
  ["what a program imports", "s.js", { "package.json": { bin: "a.js" }, "a.js": 'import "./s.js";', "s.js": server() }],
  ["a Python package", "lib", { "s.py": pythonServer("import lib.a"), "lib/a.py": "print(1)" }],
  ["a Java package", `${SOURCES}/tools`, { [`${SOURCES}/Server.java`]: javaServer(), [`${SOURCES}/tools/A.java`]: "" }],
  ["a launch config", ".mcp.json", { ".mcp.json": launchOf("npm") }],
])("check does not pass without permission for %s", ([, name, files], context) => {
  const { status, stderr } = runWithModes(context, createProject({ "ok.js": "", ...files }), { [name]: 0 }, ["check"]);
  expect(stderr).toContain(`skipped ${name}: permission`);
  expect(status).toBe(2);
});

test("a locked folder that no server needs is only named", (context) => {
  const root = createProject({ "s.js": server(), "data/a.js": PRINT });
  expect(runWithModes(context, root, { data: 0 }, ["check"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("skipped data"),
  });
});

test.each([
  ["a server of 7 MB", "s.js", server(`/*${" ".repeat(7_000_000)}*/${PRINT}`)],
  ["a Python server of 2 MB", "s.py", pythonServer(`#${" ".repeat(2_000_000)}\nprint(1)`)],
  ["Python with CR line ends", "s.py", pythonServer("# A note.\nprint(1)").replaceAll("\n", "\r")],
  ["Java with CR line ends", "Server.java", javaServer("// A note.\nSystem.out.println(1);").replaceAll("\n", "\r")],
  ["an upper-case extension", "S.JS", server(`\n${PRINT}`)],
  ["an upper-case extension in Python", "S.PY", pythonServer("\nprint(1)")],
])("%s is read", async (_, name, text) => {
  const root = createProject({ [name]: text });
  expect(check(root)).toMatchObject({ status: 1, reports: [`${name} fix`] });
  expect(await lint(root, { presets: ["recommended", "java", "python"] })).toMatchObject([{ file: name }]);
  expect(runCommand(root, "check", "--fix").status).toBe(0);
});

test("a minified file is read if a server imports it", () => {
  const root = createProject({ "s.js": server('import "./a.min.js";'), "a.min.js": PRINT, "b.min.js": PRINT });
  expect(check(root).reports).toEqual(["a.min.js fix"]);
});

test.each(["explain", "check"])("%s says so if the engine runs out of memory", (command) => {
  const root = createProject({ "s.js": server('import "./a.js";'), "a.js": "f(a);".repeat(190_000) });
  const result = run(root, process.execPath, ["--max-old-space-size=50", COMMAND, command, "s.js"]);
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining("it ran out of memory") });
});
