// A real server. Its arguments name what it does besides answering.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const does = (name) => process.argv.includes(name);

/** Writes as a program with blocking output does, whatever mode the pipe is in. */
function writeAll(text) {
  for (let rest = Buffer.from(text); rest.length > 0;) {
    try {
      rest = rest.subarray(fs.writeSync(2, rest));
    } catch (error) {
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

const server = new McpServer({ name: "notes", version: "1" });
server.registerTool("work", {}, () => {
  if (does("flood")) writeAll("x".repeat(4_000_000));
  if (does("glue")) process.stdout.write("Working...");
  if (does("log")) console.error("Working");
  return { content: [] };
});
server.registerTool("quit", {}, () => process.exit(0));

if (does("greet")) console.error("Started");
if (does("dawdle")) await sleep(500);
await server.connect(new StdioServerTransport());
