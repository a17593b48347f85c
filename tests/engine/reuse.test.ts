import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, lint, writeFiles } from "../support/project.ts";

const SAVE = 'export function save(isLoud) { if (isLoud) console.log("saved"); }';
const toolsOf = (argument, head = "") =>
  `${head}import { save } from "./save.js"; export const tool = () => save(${argument});`;
const SERVER = `${IMPORT_TRANSPORT} import { tool } from "./tools.js"; server.tool("a", tool); ${SERVE}`;
const reported = async (root, options) => (await lint(root, options)).map(({ file }) => file);

test("a verdict follows the argument in a file that prints nothing", async () => {
  const root = createProject({ "server.js": SERVER, "tools.js": toolsOf(false), "save.js": SAVE });
  expect(await reported(root)).toEqual([]);
  writeFiles(root, { "tools.js": toolsOf(false, "// Only moved.\n") });
  expect(await reported(root)).toEqual([]);
  writeFiles(root, { "tools.js": toolsOf(true, "// Only moved.\n") });
  expect(await reported(root)).toEqual(["save.js"]);
});

test("other entries in the same root give their own verdicts, from the present text", async () => {
  const files = { "tools.js": toolsOf(false), "save.js": SAVE, "plugin.js": 'console.log("loaded");' };
  const root = createProject({ "server.js": SERVER, ...files });
  expect(await reported(root)).toEqual([]);
  writeFiles(root, { "tools.js": toolsOf(true) });
  expect(await reported(root, { settings: { entries: ["plugin.js"] } })).toEqual(["plugin.js", "save.js"]);
  expect(await reported(root)).toEqual(["save.js"]);
});

test("a worker is reported for as long as its script prints", async () => {
  const start = 'import { Worker } from "node:worker_threads"; new Worker(new URL("./job.js", import.meta.url));';
  const root = createProject({ "server.js": `${IMPORT_TRANSPORT} ${start} ${SERVE}`, "job.js": "console.log(1);" });
  expect(await reported(root)).toEqual(["server.js"]);
  writeFiles(root, { "job.js": "console.error(1);" });
  expect(await reported(root)).toEqual([]);
  writeFiles(root, { "job.js": "console.log(1);" });
  expect(await reported(root)).toEqual(["server.js"]);
});

test("a Python file gets the same reports when its text comes back", async () => {
  const serve = "from mcp.server.fastmcp import FastMCP\nimport tools\nFastMCP('a').run()\n";
  const [loud, quiet] = ["# ünï\nif not None: print(f'{1 + 1}')\n", "# ünï\nif None: print(f'{1 + 1}')\n"];
  const root = createProject({ "server.py": serve, "tools.py": loud });
  const first = await lint(root, { presets: ["python"] });
  expect(first).toMatchObject([{ file: "tools.py", line: 2, column: 14, fix: expect.anything() }]);
  writeFiles(root, { "tools.py": quiet });
  expect(await lint(root, { presets: ["python"] })).toEqual([]);
  writeFiles(root, { "tools.py": loud });
  expect(await lint(root, { presets: ["python"] })).toEqual(first);
});
