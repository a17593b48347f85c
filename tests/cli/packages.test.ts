/** `check` in one package of several. */
import path from "node:path";
import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject } from "../support/project.ts";
import { read, runCommand } from "../support/run.ts";
import { check, PRINT, server } from "./support.ts";

const SHARED = `export function both() { console.log("both"); }
export function onlyA() { console.log("a"); }
export function onlyB() { console.log("b"); }
export function hidden() { console.log("b"); } // eslint-disable-line mcp-stdio/no-console-stdout
`;
const serverCalling = (...names) =>
  server(`import { ${names} } from "../shared/index.js";\n${names.map((name) => `${name}();`).join("")}\n${PRINT}`);
const FILES = {
  "package.json": { workspaces: ["*"] },
  "a/index.js": serverCalling("both", "onlyA"),
  "b/index.js": serverCalling("both", "onlyB", "hidden"),
  "shared/index.js": SHARED,
  "other/util.js": "export const one = 1;",
};

function linesOf(cwd, ...args) {
  const results = JSON.parse(runCommand(cwd, "check", "--format", "json", ...args).stdout);
  return results.flatMap(({ filePath, messages }) =>
    messages.map(
      ({ line, message }) => `${path.basename(path.dirname(filePath))}:${line} ${/\((\w+)/.exec(message)[1]}`,
    ),
  );
}

test("all that the package's server runs is reported, by that server's route, and no more", () => {
  const root = createProject(FILES);
  const ofB = ["b:4 b", "shared:1 b", "shared:3 b"];
  expect(linesOf(path.join(root, "a"))).toEqual(["a:4 a", "shared:1 a", "shared:2 a"]);
  expect(linesOf(root, "b")).toEqual(ofB);
  expect(linesOf(root, "b/index.js")).toEqual(ofB);
});

test("of two packages that start a server alike, each gets the reports in its handlers", () => {
  const start = 'import { start } from "../shared/index.js";\nawait start();';
  const root = createProject({
    "package.json": { workspaces: ["*"] },
    "a/index.js": start,
    "b/index.js": start,
    "shared/index.js": `${IMPORT_TRANSPORT} import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      export async function start() { const server = new McpServer({}); server.tool("t", () => { ${PRINT} }); ${SERVE} }`,
  });
  for (const name of ["a", "b"]) expect(check(root, name).reports).toEqual(["shared/index.js fix"]);
});

test("paths that hold no entry get only their own reports", () => {
  const root = createProject(FILES);
  expect(linesOf(root, "other")).toEqual([]);
  expect(linesOf(root, "shared")).toHaveLength(3);
});

test("--fix edits only files within the paths", () => {
  const root = createProject(FILES);
  expect(check(root, "a", "--fix")).toMatchObject({
    status: 1,
    reports: ["shared/index.js fix", "shared/index.js fix"],
  });
  expect(read(root, "a/index.js")).toContain("console.error(1)");
  expect([read(root, "shared/index.js"), read(root, "b/index.js")]).toEqual([SHARED, FILES["b/index.js"]]);
});
