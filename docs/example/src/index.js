#!/usr/bin/env node
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import dotenv from "dotenv";
import { countNotes } from "./notes.js";
import { registerTools } from "./tools.js";

if (process.argv.includes("--help")) {
  console.log("Usage: notes-server [--help]");
  process.exit(0);
}

dotenv.config();
console.log("Starting the notes server");

const server = new McpServer({ name: "notes", version: "1.0.0" });
registerTools(server);
await server.connect(new StdioServerTransport());

process.stdin.on("end", () => {
  console.log(`Shutting down with ${countNotes()} notes`);
});
