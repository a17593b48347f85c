import { expect, test } from "vitest";
import { runCommand } from "../support/run.ts";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject } from "../support/project.ts";

const OWN = {
  file: { command: "node", args: ["src/index.js"] },
  bin: { command: "npx", args: ["-y", "notes"] },
  script: { command: "npm", args: ["--silent", "start"] },
  unrecognised: { command: "python", args: ["tools/other.py"] },
  remote: { url: "http://127.0.0.1:1/mcp" },
};
const FOREIGN = {
  memory: { command: "npx", args: ["-y", "@modelcontextprotocol/server-memory"] },
  "git.hub": { command: "docker", args: ["run", "-i", "ghcr.io/github/github-mcp-server"] },
  installed: { command: "node", args: ["node_modules/other/index.js"] },
  wrapped: { command: "sh", args: ["wrap.sh"] },
};
const PROJECT = {
  "package.json": { name: "notes", bin: "src/index.js", scripts: { start: "node src/index.js" } },
  "src/index.js": `${IMPORT_TRANSPORT}\n${SERVE}`,
  "tools/other.py": "pass\n",
  "node_modules/other/index.js": "",
  "wrap.sh": "python tools/other.py\nexec uvx mcp-server-git\n",
  ".mcp.json": { mcpServers: OWN },
};

test("check names the entries whose code is elsewhere, and the command that probes them", () => {
  const root = createProject({ ...PROJECT, "it's/mcp.json": { mcpServers: { ...OWN, ...FOREIGN } } });
  expect(runCommand(root, "check")).toMatchObject({
    status: 0,
    stdout: "",
    stderr:
      "mcp-stdio: did not examine memory, git.hub, installed, wrapped in it's/mcp.json, whose code is not in this " +
      "project. Run: mcp-stdio probe --config 'it'\\''s/mcp.json'\nmcp-stdio: found 1 stdio server: src/index.js\n",
  });
});
