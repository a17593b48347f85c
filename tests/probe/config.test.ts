import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject, REPOSITORY } from "../support/project.ts";
import { read } from "../support/run.ts";
import { createServer, PACKAGES, probe, run } from "./support.ts";

const node = (...args) => ({ command: "node", args });
const REMOTE = { url: "http://127.0.0.1:1/mcp" };

test("reports server by server, and ends with a line for each", async () => {
  const root = createServer('if (process.env.LOUD) console.log("Hello");', {
    ".mcp.json": {
      mcpServers: {
        broken: { command: "./missing" },
        loud: { ...node("server.mjs"), env: { LOUD: "1" } },
        memory: node(path.join(PACKAGES, "@modelcontextprotocol/server-memory/dist/index.js")),
        "example.com": REMOTE,
        off: { ...node("server.mjs"), disabled: true },
      },
    },
  });
  const { code, stdout, stderr } = await run(root, ["--config", ".mcp.json"]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: "" });
  expect(stdout).toContain("== loud ==\nstartup: server.mjs:1\n  | Hello\\n\n");
  const [inManual] = /^broken: [^`]*/m.exec(read(REPOSITORY, "docs/probe.md"));
  expect(stdout.split("\n\n").at(-1)).toBe(inManual);

  const chosen = (...names) => probe(root, ["--config", ".mcp.json", ...names.flatMap((name) => ["--server", name])]);
  expect(await chosen("broken", "off")).toMatchObject({
    code: 2,
    client: "Claude Code",
    servers: [
      { name: "broken", status: "failed" },
      { name: "off", status: "clean", findings: [] },
    ],
  });
  expect(await chosen("example.com")).toMatchObject({ code: 0, status: "skipped" });
});

test("a call goes to the servers that list it, and fails if none does", async () => {
  const memory = node(path.join(PACKAGES, "@modelcontextprotocol/server-memory/dist/index.js"));
  const root = createServer("", { "mcp.json": { mcpServers: { own: node("server.mjs"), memory } } });
  expect(await probe(root, ["--config", "mcp.json", "--call", "work", "--call", "wrok"])).toMatchObject({
    code: 2,
    servers: [{ status: "clean", unexercised: { tools: [] } }, { status: "clean" }],
    unoffered: ["tools/call wrok"],
  });
});

/** It writes down how it was started. */
const WITNESS = `import fs from "node:fs";
  const { argv, env } = process;
  fs.writeFileSync(new URL("seen.json", import.meta.url), JSON.stringify({ args: argv.slice(2), env, cwd: process.cwd() }));`;

/** In each, `ROOT` is the project, and the probe runs in `ROOT/elsewhere` with `SET=yes` and its home in `ROOT/home`. */
test.each([
  [
    ".mcp.json",
    {
      mcpServers: {
        s: {
          ...node("server.mjs", "${SET}", "${UNSET:-a b}", "${UNSET}", "$SET", "${NESTED}"),
          env: { "a.b": "${SET}" },
        },
      },
    },
    {
      args: ["yes", "a b", "${UNSET}", "$SET", "$& ${SET}"],
      env: { "a.b": "yes", SET: "yes", CLAUDE_PROJECT_DIR: "ROOT" },
      cwd: "ROOT",
    },
  ],
  [
    ".claude-plugin/plugin.json",
    { mcpServers: { s: node("${CLAUDE_PLUGIN_ROOT}/server.mjs", "${CLAUDE_PROJECT_DIR}") } },
    { args: ["ROOT/elsewhere"], env: { CLAUDE_PLUGIN_ROOT: "ROOT" } },
  ],
  ["home/.claude.json", { projects: { ROOT: { mcpServers: { s: node("server.mjs") } } } }, { cwd: "ROOT" }],
  [
    "claude_desktop_config.json",
    { mcpServers: { s: { ...node("server.mjs", "${SET}"), env: { PORT: 80 } } } },
    { args: ["${SET}"], env: expect.not.objectContaining({ SET: "yes" }) },
  ],
  [
    ".vscode/mcp.json",
    `\ufeff{ // Größe\r\n "inputs": [{ "id": "level", "default": "é" }], "servers": { "s": { "command": "node",\r
      "args": ["\${workspaceFolder}\${/}server.mjs", "\${env:SET}\${env:UNSET}", "\${input:level}", "\${input:given}", "~/a"],\r
      "cwd": "home", "envFile": "\${workspaceFolder}/.env", "env": { "B": "entry", "given": "\${input:other}" }, } } }`,
    { args: ["yes", "é", "typed", "ROOT/home/a"], env: { A: "one two", B: "entry", given: "typed" }, cwd: "ROOT/home" },
  ],
  [
    ".cursor/mcp.json",
    { mcpServers: { s: { command: "node server.mjs ${userHome} ${env:NESTED}" } } },
    { args: ["ROOT/home", "$& ${SET}"], cwd: "ROOT" },
  ],
  [
    "home/.cursor/mcp.json",
    { mcpServers: { s: node("../server.mjs", "${workspaceFolder}") } },
    { args: ["ROOT/elsewhere"] },
  ],
  [
    ".gemini/settings.json",
    { mcpServers: { s: { ...node("server.mjs", "$SET", "$UNSET"), env: { A: "${SET}$UNSET" } } } },
    { args: ["yes", "$UNSET"], env: { A: "yes" } },
  ],
  ["gemini-extension.json", { mcpServers: { s: { ...node("server.mjs"), cwd: "${extensionPath}" } } }, { cwd: "ROOT" }],
  [
    "opencode.json",
    {
      mcp: {
        s: { type: "local", command: ["node", "server.mjs", "{env:SET}{env:UNSET}"], environment: { A: "{file:key}" } },
      },
    },
    { args: ["yes"], env: { A: "from a file" } },
  ],
  [
    ".codex/config.toml",
    '[mcp_servers.s]\ncommand = "node"\nargs = ["server.mjs", "$SET"]\nenv_vars = ["SET"]\n[mcp_servers.s.env]\nA = "1"',
    { args: ["$SET"], env: { A: "1", SET: "yes" } },
  ],
  [
    ".zed/settings.json",
    { context_servers: { s: { command: { path: "node", args: ["server.mjs"], env: { A: "1" } } } } },
    { env: { A: "1" } },
  ],
  [
    "manifest.json",
    {
      name: "s",
      user_config: { folders: { default: ["${HOME}/a", "b"] } },
      server: {
        mcp_config: {
          ...node("${__dirname}/server.mjs", "${user_config.folders}"),
          env: { A: "1" },
          platform_overrides: { [process.platform]: { env: { B: "2" } }, other: { command: "none" } },
        },
      },
    },
    { args: ["ROOT/home/a", "b"], env: { A: "1", B: "2" } },
  ],
  [
    "src/main/resources/application.properties",
    "own.key=${SET}\nspring.ai.mcp.client.stdio.connections.s.command=node\n" +
      "spring.ai.mcp.client.stdio.connections.s.args=server.mjs,${own.key},${un.set:other}\n" +
      "spring.ai.mcp.client.stdio.connections.s.env.A=${set}",
    { args: ["yes", "other"], env: { A: "yes" }, cwd: "ROOT" },
  ],
  [
    "application.yml",
    "spring.ai.mcp.client.stdio.servers-configuration: classpath:referred.json",
    { args: ["${SET}"] },
  ],
  [
    ".continue/mcpServers/a.yaml",
    'mcpServers:\n  - name: s\n    command: node\n    args: [server.mjs, "${{ secrets.given }}"]',
    { args: ["typed"], cwd: "ROOT" },
  ],
  [
    "goose/config.yaml",
    "extensions:\n  s: { type: stdio, cmd: node, args: [../server.mjs], envs: { A: 1 } }",
    { env: { A: "1" } },
  ],
])("starts an entry of %s as its client does", async (name, config, expected) => {
  const root = createServer(WITNESS, {
    [name]: "",
    "elsewhere/empty": "",
    "home/empty": "",
    ".env": '\ufeffA="one two"\r\n# A comment\r\nB=file\r\n',
    key: "from a file\n",
    "referred.json": { mcpServers: { s: node("server.mjs", "${SET}") } },
  });
  const text = typeof config === "string" ? config : JSON.stringify(config);
  fs.writeFileSync(path.join(root, name), text.replace('"ROOT"', JSON.stringify(root)));
  const env = { SET: "yes", NESTED: "$& ${SET}", HOME: path.join(root, "home") };
  const report = await probe(path.join(root, "elsewhere"), ["--config", `../${name}`, "--env", "given=typed"], { env });
  expect(report).toMatchObject({ code: 0, servers: [{ name: "s", status: "clean" }] });
  expect(JSON.parse(fs.readFileSync(path.join(root, "seen.json"), "utf8").replaceAll(root, "ROOT"))).toMatchObject(
    expected,
  );
});

test("says why an entry cannot be started, and lists no secret", async () => {
  const root = createServer(
    `import { execFileSync } from "node:child_process";
    execFileSync("sh", ["-c", "echo hi", "x".repeat(170), process.env.KEY, process.argv[2]], { stdio: "inherit" });`,
    {
      ".vscode/mcp.json": {
        servers: {
          asks: node("${input:token}"),
          child: { ...node("server.mjs", "${env:TOKEN}"), env: { KEY: "hunter2-written-in-the-config" } },
          command: { command: "${env:TOKEN}" },
          folder: { ...node("server.mjs"), cwd: "${env:TOKEN}" },
          nul: { ...node("server.mjs"), env: { KEY: "hunter2\0" } },
          file: { ...node("server.mjs"), envFile: "missing" },
        },
      },
    },
  );
  const { stdout, stderr } = await run(root, ["--config", ".vscode/mcp.json"], { env: { TOKEN: "hunter2-inherited" } });
  expect(stdout + stderr).not.toContain("hunter");
  expect(stdout).toContain("x *** ***`");
  expect(stdout.split("\n\n").at(-1)).toBe(`asks: skipped: \${input:token} has no value; give one with --env token=VALUE
child: polluted: 1 stray line
command: failed: Cannot start \${env:TOKEN}: it was not found.
folder: failed: Cannot start it in \${env:TOKEN}: there is no such folder.
nul: failed: Cannot start node: a word or a variable is empty or holds a NUL.
file: failed: Cannot read the envFile missing.
`);
});

test.each([
  ["none.json", [], "cannot read none.json: there is no such file."],
  ["bad.json", [], "cannot read bad.json: it is not valid JSON at line 2."],
  ["bad.yaml", [], "cannot read bad.yaml: it is not valid YAML at line 2."],
  ["empty.json", [], "empty.json declares no MCP server."],
  ["mcp.json", ["--server", "b"], "mcp.json has no server named b. It has a."],
  [
    "smithery.yaml",
    [],
    "smithery.yaml holds no command to start: Smithery computes the command from settings that it asks a person for. Give the command after --.",
  ],
])("refuses %s %j", async (name, args, message) => {
  const root = createProject({
    "bad.json": '{ "mcpServers":\n{ secret } }',
    "bad.yaml": "a: 1\nb: secret: 2",
    "empty.json": { mcpServers: {} },
    "mcp.json": { mcpServers: { a: REMOTE } },
    "smithery.yaml": "startCommand: { type: stdio, commandFunction: '() => ({ command: `node` })' }",
  });
  expect(await run(root, ["--config", name, ...args])).toEqual({
    code: 2,
    stdout: "",
    stderr: `mcp-stdio: ${message}\n`,
  });
});
