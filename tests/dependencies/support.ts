import path from "node:path";
import { runCommand } from "../support/run.ts";

export const server = (imports, body = "") => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
${imports}
const mcp = new McpServer({ name: "notes", version: "1" });
mcp.registerTool("work", {}, async () => {
${body}
});
await mcp.connect(new StdioServerTransport());
`;

export const pythonServer = (imports, body = "pass") => `from mcp.server.fastmcp import FastMCP
${imports}
mcp = FastMCP("notes")

@mcp.tool()
def work():
    ${body}

mcp.run()
`;

/** The files of a package, under its folder. */
export function packageAt(folder, files, manifest = {}) {
  const all = { "package.json": { name: path.basename(folder), version: "2.1.0", ...manifest }, ...files };
  return Object.fromEntries(Object.entries(all).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function messagesIn(stdout) {
  return JSON.parse(stdout).flatMap(({ messages }) => messages);
}

export function checkDependencies(root) {
  return messagesIn(runCommand(root, "check", "--dependencies", "--format", "json").stdout);
}
