/** Each kind of config, as people save it. `<` and `>` mark what the fix adds. */
import { describe, expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { configOf, fixed, lintLaunch, placesOf } from "./support.ts";

const ENTRY = '{ "command": "npm", "args": [<"--silent", >"start"] }';
const STANDARD = `{\n  "mcpServers": { "notes": ${ENTRY} }\n}\n`;
const SPRING = "spring.ai.mcp.client.stdio.connections";

const CONFIGS = [
  ...[
    ".mcp.json",
    ".cursor/mcp.json",
    "claude_desktop_config.json",
    ".gemini/settings.json",
    "gemini-extension.json",
    ".qwen/settings.json",
    ".continue/mcpServers/notes.json",
    ".amazonq/cli-agents/notes.json",
    ".claude-plugin/plugin.json",
    "examples/mcp.example.json",
    "src/main/resources/mcp-servers.json",
  ].map((file) => [file, STANDARD]),
  [".claude.json", `{ "projects": { "/home/ann/notes.app": { "mcpServers": { "notes": ${ENTRY} } } } }`],
  [
    ".devcontainer/devcontainer.json",
    `{ "customizations": { "vscode": { "mcp": { "servers": { "a": ${ENTRY} } } } } }`,
  ],
  ["notes.code-workspace", `{ "settings": { "mcp": { "servers": { "a": ${ENTRY} } } } }`],
  [".continue/mcpServers/one.json", ENTRY],
  [".continue/config.json", `{ "experimental": { "modelContextProtocolServers": [{ "transport": ${ENTRY} }] } }`],
  [
    ".continue/mcpServers/notes.yaml",
    "mcpServers:\n  - name: notes\n    command: npm\n    args: [<--silent, >start]\n",
  ],
  ["recipes/notes.yaml", "extensions:\n  - type: stdio\n    cmd: npm\n    args: [<--silent, >start]\n"],
  [
    ".config/goose/config.yaml",
    "extensions:\n  notes:\n    type: stdio\n    cmd: npm\n    args: [<--silent, >start]\n",
  ],
  ["fastagent.config.yaml", "mcp:\n  servers:\n    notes:\n      command: npm\n      args: [<--silent, >start]\n"],
  [".vibe/config.toml", '[[mcp_servers]]\ncommand = "npm"\nargs = [<"--silent", >"start"]\n'],
  ["app/.codex/config.toml", 'mcp_servers.notes = { command = "npm", args = [<"--silent", >"start"] }\n'],
  ["plugin/.mcp.json", `{ "notes": ${ENTRY} }`],
  [".vscode/settings.json", `{ "mcp": { "servers": { "notes.dev": ${ENTRY} } } }`],
  [
    ".vscode/mcp.json",
    `// Café 😀
{
\t"servers": {
\t\t"notes": {
\t\t\t"type": "stdio", /* local */
\t\t\t"command": "npm",
\t\t\t"args": [
\t\t\t\t// The script
\t\t\t\t<"--silent",
\t\t\t\t>"start",
\t\t\t],
\t\t},
\t},
}
`,
  ],
  [
    "mcp.json",
    String.raw`{ "mcpServers": { "a": { "command": "sh", "args": ["-c", "echo \"caf\u00e9\"< >&2>\ncd a\/b && npm <--silent >start"] } } }`,
  ],
  ["opencode.jsonc", '{ "mcp": { "notes": { "type": "local", "command": ["npm", <"--silent", >"start"] } } }'],
  [
    ".zed/settings.json",
    `{ "context_servers": { "a": ${ENTRY}, "b": { "command": ${ENTRY.replace("command", "path")} } } }`,
  ],
  [
    "manifest.json",
    `{ "server": { "mcp_config": { "command": "node", "platform_overrides": { "win32": ${ENTRY} } } } }`,
  ],
  [
    ".codex/config.toml",
    `# "Servers"\n[mcp_servers."notes"]\ncommand = "npm" # it's noisy\nargs = [<'--silent', >'start']\nstartup_timeout_sec = 20\n`,
  ],
  [
    "smithery.yaml",
    "startCommand:\n  type: stdio\n  commandFunction: |-\n    // Launch\n    (config) => ({\n      command: 'npm',\n      args: [<'--silent', >'start'],\n    })\n",
  ],
  [
    "smithery.yml",
    'startCommand:\n  commandFunction: |\n    function (config) { return { command: "npm", args: [<"--silent", >"start"] }; }\n',
  ],
  [
    "application.yml",
    `# Café 😀
version: @project.version@
---
spring:
  ai:
    mcp.client:
      stdio:
        connections:
          block:
            command: npm # noisy
            args:
              - <--silent
              - >start
          flow: { command: npm, args: [<"--silent", >"start"] }
          commas:
            command: \${NPM:npm}
            args: <--silent,>run,serve
          folded:
            command: sh
            args:
            - -c
            - |
              echo 'hello'< >&2>
              exec notes
`,
  ],
  ["application-dev.yaml", `${SPRING}.notes:\n  command: npm\n  args: [<--silent, >start]\n`],
  [
    "application.properties",
    `# Café\n${SPRING}.a.command = npm\n${SPRING}.a.args=<--silent,>run,\\\n  serve\n#---\n${SPRING}.a.command:notes\n`,
  ],
];

const MARK = /<((?: >&2)?[^>]*)>/g;

describe.each([
  ["as written", (text) => text],
  ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["with a BOM", (text) => `\uFEFF${text}`],
])("%s", (_, save) => {
  test.each(CONFIGS)("%s is fixed, and keeps its form", async (file, marked) => {
    expect(await fixed({ [file]: save(marked.replace(MARK, "")) }, file)).toBe(save(marked.replace(MARK, "$1")));
  });

  test("an indexed list of properties is numbered anew", async () => {
    const lines = (...args) =>
      save(
        [`${SPRING}.a.command=npm\n`, ...args.map((word, index) => `${SPRING}.a.args[${index}]=${word}\n`)].join(""),
      );
    const file = "application.properties";
    expect(await fixed({ [file]: lines("run", "serve") }, file)).toBe(lines("--silent", "run", "serve"));
  });

  test.each([
    ["run.sh", "./run.sh", '#!/bin/sh\nif true; then\n  echo "café"< >&2>\nfi\nnpm <--silent >start\n'],
    ["package.json", "npm -s start", '{\n\t"scripts": {\n\t\t"start": "echo \\"café\\"< >&2> && notes"\n\t}\n}\n'],
  ])("%s is fixed, and keeps its form", async (file, line, marked) => {
    const files = { ...configOf(line), [file]: save(marked.replace(MARK, "")) };
    expect(await fixed(files, file)).toBe(save(marked.replace(MARK, "$1")));
  });
});

test("a package in the registry's server.json is judged by its runtime's arguments", async () => {
  const pack = (name) => ({
    runtimeHint: "docker",
    identifier: "notes",
    transport: { type: "stdio" },
    runtimeArguments: [{ type: "named", name }],
  });
  const messages = await lintLaunch(createProject({ "server.json": { packages: [pack("--rm"), pack("-t")] } }));
  expect(messages).toMatchObject([{ message: expect.stringContaining("docker run with -t") }]);
});

test("a file of servers that Spring names, and ESLint does not visit, is reported where it is named", async () => {
  const root = createProject({
    "application.properties": "\nspring.ai.mcp.client.stdio.servers-configuration=classpath:tools.json",
    "tools.json": STANDARD.replace(MARK, ""),
  });
  expect(placesOf(await lintLaunch(root, { fix: true }))).toEqual(["application.properties:2:50"]);
});

test("arguments that another YAML entry shares are not edited", async () => {
  const text = `${SPRING}:\n  a: { command: bun, args: &args [start] }\n  b: { command: npm, args: *args }\n`;
  const root = createProject({ "application.yml": text });
  expect(placesOf(await lintLaunch(root, { fix: true }))).toEqual(["application.yml:3:17"]);
});

test.each([
  [".mcp.json", '{\n  "mcpServers": { "command" "npm" }\n}', "2:29"],
  ["package.json", '{\n  "scripts": { "start": "a", }\n}', "2:30"],
  ["application.yml", "spring.ai.mcp:\n  command: npm\n args: [start]\n", "3:1"],
  [".codex/config.toml", "[mcp_servers.notes]\ncommand = npm\n", "2:11"],
  ["run.sh", 'echo hello\necho "unclosed\n', "2:6"],
])("a malformed %s gets one message, at its place", async (file, text, place) => {
  const messages = await lintLaunch(createProject({ ...configOf("./run.sh"), [file]: text }), { fix: true });
  expect(placesOf(messages)).toEqual([`${file}:${place}`]);
  expect(messages[0].message).toMatch(/^(?:Parsing error|This launch cannot be checked): \w/);
});

test.each([
  [".mcp.json", "[]"],
  [".mcp.json", '{ "mcpServers": { "a": null, "b": { "command": 1, "args": {} }, "c": { "command": [] } } }'],
  [".mcp.json", '{ "mcpServers": { "a": { "command": "", "args": [null, [""]], "env": [], "cwd": "\\u0000" } } }'],
  ["package.json", '{ "scripts": { "start": null, "prestart": ["a && b"] } }'],
  ["manifest.json", '{ "tasks": { "a": { "command": "npm", "args": ["start"] } } }'],
  ["application.yml", "command: {{ not yet YAML }} ]"],
  ["application.yml", "# mcp command\n"],
  ["smithery.yaml", "startCommand:\n  commandFunction: (config => \n"],
  ["other.sh", 'echo "unclosed'],
])("%s holds no launch: %s", async (file, text) => {
  expect(await lintLaunch(createProject({ [file]: text }))).toEqual([]);
});

test.each([
  ["another tool's recipe", "recipe.yaml", "{% set a = 1 %}\nbuild:\n  cmd: npm start\n: ["],
  ["a recipe that is a template", "recipe.yaml", "prompt: {{ a }} b\nextensions:\n  - type: stdio\n    cmd: uvx\n"],
  [
    "an extension that is not stdio",
    "recipe.yaml",
    "about: stdio\nextensions:\n  - { type: task, cmd: npm, args: [start] }",
  ],
])("%s is silent", async (_, file, text) => {
  expect(await lintLaunch(createProject({ [file]: text }))).toEqual([]);
});

test.each([
  ["-t", ["server.json:2:9"]],
  ["--rm", []],
])("an image in server.json with %s needs no runtimeHint", async (flag, places) => {
  const text = `{ "packages": [{ "registryType": "oci", "identifier": "a/b", "runtimeArguments": [{ "type": "named",\n"name": "${flag}" }] }] }`;
  expect(placesOf(await lintLaunch(createProject({ "server.json": text })))).toEqual(places);
});
