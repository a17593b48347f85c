import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createProject, linkPackages, writeFiles } from "../support/project.ts";
import { mustRun } from "../support/run.ts";
import { openEditor } from "./language-server.ts";
import { CONFIG, IDLE_ENTRY, IMPORTING_ENTRY, LEAK, SERVER } from "./support.ts";

async function setUp() {
  const root = createProject({ ...SERVER, "eslint.config.js": CONFIG });
  linkPackages(root, ["eslint"]);
  return { root, editor: await openEditor(root) };
}

test("an editor gets the squiggle, the quick fix, the suggestion and fix-all", async () => {
  const { editor } = await setUp();
  const text = 'console.log("é");\nconsole.table([]);\nconsole.info(2);\n';
  const squiggles = await editor.type("src/tool.js", text);
  expect(squiggles).toHaveLength(3);
  expect(squiggles[0]).toMatchObject({
    code: "mcp-stdio/no-console-stdout",
    range: { start: { line: 0, character: 0 }, end: { line: 0, character: 11 } },
    message: expect.stringContaining("(src/index.js -> src/tool.js)"),
  });

  expect(await editor.act("src/tool.js", [squiggles[0]], /^Fix this/)).toBe(text.replace("log", "error"));
  expect(await editor.act("src/tool.js", [squiggles[1]], /^Call table on/)).toBe(
    text.replace("console.table", "new console.Console(process.stderr).table"),
  );
  expect(await editor.act("src/tool.js", squiggles, /^Fix all/, ["source.fixAll.eslint"])).toBe(
    text.replace(/log|info/g, "error"),
  );
});

test("the verdict follows unsaved text and changes to other files", async () => {
  const { root, editor } = await setUp();
  const count = async (text = LEAK) => (await editor.type("src/tool.js", text)).length;
  const inRoot = (file) => path.join(root, file);

  expect(await count()).toBe(1);
  expect(await count(`function idle() { ${LEAK} }`)).toBe(0);
  expect(await count(`function used() { ${LEAK} }\nused();`)).toBe(1);
  expect(await count(`// ${"moved ".repeat(50)}\nfunction used() { ${LEAK} }\nused();`)).toBe(1);

  writeFiles(root, { "src/index.js": `import "./middle.js";\n${IDLE_ENTRY}` });
  expect(await count()).toBe(0);
  writeFiles(root, { "src/middle.js": 'import "./tool.js";' });
  expect(await count()).toBe(1);
  fs.renameSync(inRoot("src/middle.js"), inRoot("src/renamed.js"));
  expect(await count()).toBe(0);
  writeFiles(root, { "src/index.js": IMPORTING_ENTRY });
  expect(await count()).toBe(1);

  writeFiles(root, { "src/index.js": `${IMPORTING_ENTRY}function (` });
  expect((await editor.type("src/tool.js", LEAK))[0].message).toContain("(src/index.js -> src/tool.js)");
  fs.rmSync(inRoot("src/index.js"));
  expect((await editor.type("src/tool.js", LEAK))[0].message).toContain("No server was found");
});

test("memory stays flat over 1,000 edits", async () => {
  const { editor } = await setUp();
  const megabytes = () => Number(mustRun(".", "ps", ["-o", "rss=", "-p", String(editor.pid)])) / 1024;
  // Each edit changes the summary and carries 400 KB of text, so keeping either would cost hundreds of megabytes.
  const ballast = `/*${" ".repeat(400_000)}*/\n`;
  const sizes = [];
  for (let edit = 0; edit < 1000; edit++) {
    expect(await editor.type("src/tool.js", `${LEAK}${ballast}function step${edit}() {}\nstep${edit}();`)).toHaveLength(
      1,
    );
    if (edit % 20 === 0) sizes.push(megabytes());
  }
  expect(Math.min(...sizes.slice(-10)) - Math.max(...sizes.slice(5, 15))).toBeLessThan(60);
}, 300_000);
