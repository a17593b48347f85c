import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import * as cli from "./support.ts";

const { COMMAND, IS_ROOT, NOBODY, PRINT, check, link, namesIn, runWithModes, server } = cli;
const FIXED = "console.error(1);\n";
const FILES = { "index.js": server('import "./a.js"; import "./lib/b.js";'), "a.js": PRINT, "lib/b.js": PRINT };
const isPosix = process.platform !== "win32";

function expectOnlyNeighbourFixed(root, { status, stdout, stderr }, cause, text = PRINT) {
  expect(stderr).toContain(`could not fix ${path.join("lib", "b.js")}: ${cause}`);
  expect(status).toBe(2);
  expect(stdout).toContain("b.js");
  expect(stdout).not.toContain(`${path.sep}a.js`);
  expect([read(root, "a.js"), read(root, "lib/b.js")]).toEqual([FIXED, text]);
  expect(namesIn(path.join(root, "lib"))).toEqual(["b.js"]);
}

test.for([
  ["file", { "lib/b.js": 0o444 }],
  ["folder", { lib: 0o555 }],
])("a read-only %s is named, and the others are fixed", ([, modes], context) => {
  const root = createProject(FILES);
  expectOnlyNeighbourFixed(root, runWithModes(context, root, modes, ["check", "--fix"]), "permission denied");
});

test.runIf(IS_ROOT)("a file is not taken from its owner", (context) => {
  const root = createProject(FILES);
  const result = runWithModes(context, root, { "lib/b.js": 0o666 }, ["check", "--fix"], ["lib/b.js"]);
  expectOnlyNeighbourFixed(root, result, "its owner could not be kept");
});

test.runIf(isPosix)("a write that stops midway leaves the old file", () => {
  const text = PRINT + "// padding\n".repeat(2000);
  const root = createProject({ ...FILES, "lib/b.js": text });
  const result = run(root, "sh", ["-c", 'ulimit -f 4; exec "$@"', "sh", process.execPath, COMMAND, "check", "--fix"]);
  expectOnlyNeighbourFixed(root, result, "file too large", text);
});

test("hard links are not parted", () => {
  const root = createProject(FILES);
  fs.linkSync(path.join(root, "lib/b.js"), path.join(root, "twin.txt"));
  expectOnlyNeighbourFixed(root, runCommand(root, "check", "--fix"), "it has other hard links");
});

test("an edit that is saved during the check is kept", () => {
  // A format runs between the lint and the write.
  const editor = `module.exports = (results) => {
    require("node:fs").writeFileSync("lib/b.js", "console.log(2);");
    return results.filter(({ messages }) => messages.length > 0).map(({ filePath }) => filePath).join();
  };`;
  const root = createProject({ ...FILES, "editor.cjs": editor });
  const result = runCommand(root, "check", "--fix", "--format", "./editor.cjs");
  expectOnlyNeighbourFixed(root, result, "it changed while it was checked", "console.log(2);");
});

test.runIf(isPosix)("a fixed file keeps its mode and owner, and a link stays a link", () => {
  const root = createProject({ ".mcp.json": cli.launchOf("./run.sh"), "tools/start": "echo up\nexec notes\n" });
  const file = path.join(root, "tools/start");
  link(root, "run.sh", "tools/start");
  if (IS_ROOT) fs.chownSync(file, NOBODY, NOBODY);
  fs.chmodSync(file, 0o770);
  const { mode, uid, gid } = fs.statSync(file);
  expect(runCommand(root, "check", "--fix").status).toBe(0);
  expect(read(root, "tools/start")).toBe("echo up >&2\nexec notes\n");
  expect(fs.statSync(file)).toMatchObject({ mode, uid, gid });
  expect(fs.readlinkSync(path.join(root, "run.sh"))).toBe("tools/start");
});

test.runIf(isPosix).each(["SIGINT", "SIGKILL"])("after %s each file is wholly old or wholly new", async (signal) => {
  const names = Array.from({ length: 300 }, (_, index) => `lib/${index}.js`);
  const root = createProject({
    "index.js": server(names.map((name) => `import "./${name}";`).join("\n")),
    ...Object.fromEntries(names.map((name) => [name, PRINT])),
  });
  const child = spawn(process.execPath, [COMMAND, "check", "--fix"], { cwd: root, stdio: "ignore" });
  const watcher = fs.watch(path.join(root, "lib"), (_, name) => name.endsWith(".js") && child.kill(signal));
  await once(child, "exit");
  watcher.close();
  const texts = names.map((name) => read(root, name));
  expect(texts).toContain(FIXED);
  expect(texts.filter((text) => text !== PRINT && text !== FIXED)).toEqual([]);
});

const LATIN_1 = {
  "index.js": server('console.log("café");'),
  "client.js": `import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
    new StdioClientTransport({ command: "café", stderr: "pipe" });`,
  "server.py": `# -*- coding: latin-1 -*-\n${cli.pythonServer('print("café")')}`,
  "Server.java": cli.javaServer('System.out.println("café");'),
  "run.sh": 'echo "café"\nexec notes\n',
  "mcp.json": JSON.stringify({ mcpServers: { café: { command: "npm", args: ["start"] } } }),
  "smithery.yaml": "# café\nmcpServers:\n  a:\n    command: npm\n    args: [start]\n",
  ".codex/config.toml": '# café\n[mcp_servers.a]\ncommand = "npm"\nargs = ["start"]\n',
  "src/main/resources/application.properties": "spring.ai.mcp.server.stdio=true\ngreeting=café\n",
  "src/main/resources/logback.xml": `<configuration><!-- café -->
    <appender name="C" class="ch.qos.logback.core.ConsoleAppender"><encoder/></appender>
    <root><appender-ref ref="C"/></root></configuration>`,
};

test.each([
  ["ESLint", (root) => lint(root, { presets: ["recommended", "client", "java", "python", "launch"], fix: true })],
  [
    "check",
    (root) =>
      JSON.parse(runCommand(root, "check", "--fix", "--format", "json").stdout).flatMap(({ filePath, messages }) =>
        messages.map((message) => ({ ...message, file: path.relative(root, filePath).replaceAll(path.sep, "/") })),
      ),
  ],
])("%s reports a file that is not UTF-8, says why it has no fix, and fixes its neighbour", async (_, fix) => {
  const saved = Object.entries(LATIN_1).map(([name, text]) => [name, Buffer.from(text, "latin1")]);
  const neighbour = server('console.log("\uFFFD");');
  const root = createProject({
    ...Object.fromEntries(saved),
    ".mcp.json": cli.launchOf("./run.sh"),
    "b.js": neighbour,
  });
  const messages = await fix(root);
  expect(new Set(messages.map(({ file }) => file))).toEqual(new Set(Object.keys(LATIN_1)));
  for (const { message, fix, suggestions } of messages) {
    expect(message).toContain("the file is not UTF-8");
    expect(message).not.toContain("{{");
    expect([fix, suggestions]).toEqual([undefined, undefined]);
  }
  for (const [name, bytes] of saved) expect(fs.readFileSync(path.join(root, name))).toEqual(bytes);
  expect(read(root, "b.js")).toBe(neighbour.replace("log", "error"));
  expect(check(root).status).toBe(1);
});
