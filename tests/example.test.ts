import { execFileSync } from "node:child_process";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { createExample, lint, REPOSITORY } from "./support/project.ts";

/** Talks to the example with the SDK's client, and counts the client's errors in each phase. */
async function useServer(cwd) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: ["src/index.js"],
    cwd,
    stderr: "pipe",
  });
  const client = new Client({ name: "test", version: "1.0.0" });
  const errors = { startup: [], request: [], shutdown: [] };
  let [phase, stderr] = ["startup", ""];
  client.onerror = (error) => errors[phase].push(error.name);
  transport.stderr.on("data", (chunk) => (stderr += chunk));

  await client.connect(transport);
  phase = "request";
  const saved = await client.callTool({ name: "save_note", arguments: { text: "milk" } });
  const backedUp = await client.callTool({ name: "back_up" });
  phase = "shutdown";
  await client.close();
  return { errors, stderr, replies: [saved, backedUp].map(({ content }) => content[0].text) };
}

const run = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: "utf8" });

test("eslint --fix repairs the example", async () => {
  const root = createExample();
  const before = await useServer(root);
  for (const errors of Object.values(before.errors)) expect(errors).toContain("SyntaxError");

  expect((await lint(root)).map(({ file, line, ruleId }) => `${file}:${line} ${ruleId}`)).toEqual([
    "src/index.js:13 mcp-stdio/no-noisy-dependency",
    "src/index.js:14 mcp-stdio/no-console-stdout",
    "src/index.js:21 mcp-stdio/no-console-stdout",
    "src/notes.js:6 mcp-stdio/no-process-stdout",
    "src/notes.js:8 mcp-stdio/no-system-stdout",
    "src/tools.js:6 mcp-stdio/require-stderr-logger",
    "src/tools.js:15 mcp-stdio/no-inherited-stdio",
  ]);
  expect(await lint(root, { fix: true })).toEqual([]);

  const after = await useServer(root);
  expect(after.errors).toEqual({ startup: [], request: [], shutdown: [] });
  expect(after.replies).toEqual(["Saved note 1", "Backup ended with 0"]);
  expect(after.stderr).toMatch(
    /^Starting the notes server\n.*save_note was called.*\nSaving a note\nSaved\nBacking up\nShutting down with 1 notes\n$/,
  );
  expect(run(root, "src/index.js", "--help")).toBe("Usage: notes-server [--help]\n");
  expect(run(root, "scripts/report.js")).toBe("Notes report\n0 notes\n");
});

test("npm run example shows the reports and the changes", () => {
  const output = run(REPOSITORY, "docs/show-example.js");
  expect(output).toContain("7 problems");
  expect(output).toContain("- dotenv.config();\n+ dotenv.config({ quiet: true });");
});
