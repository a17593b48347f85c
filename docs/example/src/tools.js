import { spawnSync } from "node:child_process";
import pino from "pino";
import { z } from "zod";
import { saveNote } from "./notes.js";

const logger = pino({ name: "notes" });

export function registerTools(server) {
  server.registerTool("save_note", { inputSchema: { text: z.string() } }, ({ text }) => {
    logger.info("save_note was called");
    return { content: [{ type: "text", text: `Saved note ${saveNote(text)}` }] };
  });

  server.registerTool("back_up", {}, () => {
    const { status } = spawnSync("echo", ["Backing up"], { stdio: "inherit" });
    return { content: [{ type: "text", text: `Backup ended with ${status}` }] };
  });
}
