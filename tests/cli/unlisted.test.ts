import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, lint, writeFiles } from "../support/project.ts";
import { mustRun, read, run, runCommand } from "../support/run.ts";
import { check, COMMAND, javaServer, link, PRINT, pythonServer, server } from "./support.ts";

const SOURCES = "src/main/java/acme";
const JAVA_TOOL = "package acme.lib; public class Tool { public static void run() { System.out.println(1); } }";
const PRESETS = { presets: ["recommended", "java", "python"] };

/** A server, the folder that it imports from, and the file there that prints. */
const IMPORTS = [
  ["an import", { "s.js": server('import "./lib/a.js";') }, "lib", "a.js", PRINT],
  ["a computed import", { "s.js": server('await import("./lib/" + "a.js");') }, "lib", "a.js", PRINT],
  ["a Python import", { "s.py": pythonServer("from lib import a") }, "lib", "a.py", "print(1)\n"],
  [
    "a Java class",
    { [`${SOURCES}/Server.java`]: javaServer("Tool.run();").replace("\n", "\nimport acme.lib.Tool;") },
    `${SOURCES}/lib`,
    "Tool.java",
    JAVA_TOOL,
  ],
];

function createRepository(files, ...commands) {
  const root = createProject(files);
  for (const args of [["init", "-q"], ["config", "core.ignorecase", "false"], ...commands]) mustRun(root, "git", args);
  return root;
}

describe.each(IMPORTS)("%s", (_, files, folder, name, text) => {
  test.each([
    ["folder", folder, "real"],
    ["file", `${folder}/${name}`, `real/${name}`],
  ])("is followed through a link to a %s", async (_, from, to) => {
    const root = createProject({ ...files, [`real/${name}`]: text });
    link(root, from, path.join(root, to));
    expect(check(root).reports).toEqual([`real/${name} fix`]);
    for (const file of [`real/${name}`, `${folder}/${name}`])
      expect(await lint(root, { ...PRESETS, patterns: [file], settings: { root } })).toMatchObject([{ fix: {} }]);
  });

  test("is reported outside the root, and never edited there", async () => {
    const [root, outside] = [createProject({ ...files, "package.json": {} }), createProject({ [name]: text })];
    link(root, folder, outside);
    expect(check(root, "--fix").reports).toEqual([`../${path.basename(outside)}/${name} report`]);
    expect(check(root, "--fix", `${folder}/${name}`).status).toBe(1);
    const [{ message, suggestions }] = await lint(root, { ...PRESETS, patterns: [`${folder}/${name}`], fix: true });
    expect([message, suggestions]).toEqual([expect.stringContaining("outside the project"), undefined]);
    expect(read(outside, name)).toBe(text);
  });

  test("is reported where git ignores it, and not fixed", async () => {
    const root = createRepository({ ...files, ".gitignore": "lib\n", [`${folder}/${name}`]: text });
    expect(check(root, "--fix").reports).toEqual([`${folder}/${name} report`]);
    expect(await lint(root, { ...PRESETS, fix: true })).toMatchObject([
      { message: expect.stringContaining("git ignores the file"), suggestions: expect.any(Array) },
    ]);
    expect(read(root, `${folder}/${name}`)).toBe(text);
  });
});

test("a path with an unknown piece is followed through a link and into what git ignores, as a guess", () => {
  const files = { "s.js": server("await import(`./lib/${name}.js`); await import(`./gen/${name}.js`);") };
  const root = createRepository({ ...files, ".gitignore": "gen\n", "real/a.js": PRINT, "gen/b.js": PRINT });
  link(root, "lib", path.join(root, "real"));
  expect(check(root).reports).toEqual(["gen/b.js report", "real/a.js report"]);
});

test("a linked file's imports are found where its language looks for them", () => {
  const root = createProject({
    "s.js": server('import "./a.js";'),
    "real/a.js": 'import "./b.js";',
    "real/b.js": PRINT,
    "b.js": PRINT,
    "s.py": pythonServer("import app.a"),
    "real/a.py": "from . import b",
    "app/b.py": "print(1)",
  });
  link(root, "a.js", "real/a.js");
  link(root, "app/a.py", "../real/a.py");
  expect(check(root).reports).toEqual(["app/b.py fix", "real/b.js fix"]);
  expect(runCommand(root, "explain", "a.js:1").stdout).toContain("runs while serving");
});

test("a project that is opened through a link is fixed", async () => {
  const [root, parent] = [createProject({ "s.js": server('import "./a.js";'), "a.js": PRINT }), createProject()];
  link(parent, "project", root);
  expect(await lint(path.join(parent, "project"))).toMatchObject([{ file: "a.js", fix: {} }]);
});

test("installed packages, and ignored files that no server loads, stay out", () => {
  const root = createRepository({
    ".gitignore": "dist\n",
    "s.js": server('import "./node_modules/a/index.js"; import "./vendor/index.js";'),
    "node_modules/a/index.js": PRINT,
    "dist/s.js": server(PRINT),
  });
  link(root, "vendor", "node_modules/a");
  expect(check(root)).toMatchObject({ status: 0, reports: [] });
});

const LEAK = server(PRINT);
const RULES = {
  ".gitignore": "logs\nout/\n",
  "Logs/s.js": LEAK,
  "logs/s.js": LEAK,
  "app/.gitignore": "!out/\n",
  "app/out/s.js": LEAK,
  "out/s.js": LEAK,
  "mine/s.js": LEAK,
};

test.each([
  ["with git", {}],
  ["with no git installed", { PATH: "/nowhere" }],
])("ignore rules match as git's do, %s", (_, env) => {
  const root = createRepository(RULES);
  writeFiles(root, { ".git/info/exclude": "mine\n" });
  const { stderr } = run(root, process.execPath, [COMMAND, "check"], env);
  expect(stderr).toContain("found 2 stdio servers: Logs/s.js, app/out/s.js\n");
});

test("core.ignorecase counts", () => {
  const root = createRepository(RULES, ["config", "core.ignorecase", "true"]);
  expect(check(root).reports).toEqual(["app/out/s.js fix", "mine/s.js fix"]);
});

test("a tracked file is never ignored, also in a repository within", () => {
  const files = { ".gitignore": "lib\n", "lib/s.js": LEAK, "lib/untracked.js": LEAK };
  const root = createRepository(files, ["add", "-f", "lib/s.js"]);
  fs.cpSync(createRepository(files, ["add", "-f", "lib/s.js"]), path.join(root, "inner"), { recursive: true });
  expect(check(root).reports).toEqual(["inner/lib/s.js fix", "lib/s.js fix"]);
});

test("without git, check says that it may miss a tracked file", () => {
  const root = createRepository({ ".gitignore": "lib\n", "a.js": "", "lib/s.js": LEAK }, ["add", "-f", "lib/s.js"]);
  expect(run(root, process.execPath, [COMMAND, "check"], { PATH: "/nowhere" }).stderr).toContain(
    "git could not be asked",
  );
});

test.runIf(process.platform !== "win32")("asking git runs none of the project's programs", () => {
  const root = createRepository({ ".gitignore": "lib\n", "lib/s.js": LEAK }, ["add", "-f", "lib/s.js"]);
  const bin = path.join(root, "node_modules/.bin");
  writeFiles(bin, { git: `#!/bin/sh\ntouch "${root}/ran"\n` });
  fs.chmodSync(path.join(bin, "git"), 0o755);
  mustRun(root, "git", ["config", "core.fsmonitor", path.join(bin, "git")]);
  const env = { PATH: bin + path.delimiter + process.env.PATH, GIT_INDEX_FILE: "another" };
  expect(run(root, process.execPath, [COMMAND, "check"], env).stderr).toContain("1 stdio server: lib/s.js");
  expect(fs.existsSync(path.join(root, "ran"))).toBe(false);
});
