/** An edit to a config changes one word or one string of its data, or is not offered. */
import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { fixed, lintLaunch } from "./support.ts";

const KEY = "spring.ai.mcp.client.stdio.connections.notes";
const yaml = (command, args) => `${KEY}:\n  command: ${command}\n  args:${args}\n`;

test.each([
  ["application.yml", yaml("npm", "\n    -\n      start"), yaml("npm", "\n    -\n      --silent\n    - start")],
  [
    "application.properties",
    `${KEY}.command=npm\n${KEY}.args=st\\\n  art`,
    `${KEY}.command=npm\n${KEY}.args=--silent,st\\\n  art`,
  ],
  [
    ".codex/config.toml",
    "[mcp_servers.notes]\nsince = 2026-01-01\ncommand = 'npm'\nargs = [ # why\n  '''start''' ]",
    "[mcp_servers.notes]\nsince = 2026-01-01\ncommand = 'npm'\nargs = [ # why\n  '--silent',\n  '''start''' ]",
  ],
  [
    ".vscode/mcp.json",
    '{ "notes": { "command": "npm", "args": [/* why */ "start",] } }',
    '{ "notes": { "command": "npm", "args": [/* why */ "--silent", "start",] } }',
  ],
])("fixes %s: %j", async (file, before, after) => expect(await fixed({ [file]: before }, file)).toBe(after));

test.each([
  [
    "an edit that a later line would undo",
    "application.properties",
    `${KEY}.command=npm\n${KEY}.args[0]=--loglevel=warn\n${KEY}.args[0]=start`,
  ],
  ["a file whose aliases hold themselves", "application.yml", `${yaml("npm", " [start]")}loop: &loop [*loop]\n`],
])("%s is reported with no edit", async (_, file, text) => {
  const messages = await lintLaunch(createProject({ [file]: text }));
  expect(messages.map(({ messageId, fix, suggestions }) => [messageId, fix ?? suggestions])).toEqual([
    ["noise", undefined],
  ]);
});
