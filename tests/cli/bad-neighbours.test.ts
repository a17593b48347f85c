import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createProject, lint } from "../support/project.ts";
import { runCommand } from "../support/run.ts";

const DEPTH = 20_000;
const RING = 12_000;
/** Makes a neighbour look worth parsing, to the engine and to the command. */
const BAIT = "/* StdioServerTransport console.log */\n";

const times = (length, line) => Array.from({ length }, (_, index) => line(index)).join("\n");

const NEIGHBOURS = {
  "a syntax error": [{ "bad.js": `${BAIT}function (` }, "it has a syntax error"],
  "a broken package.json": [{ "package.json": "{ nope", "bad.js": "" }],
  "a package.json of the wrong shape": [
    { "package.json": { bin: 1, exports: [null], scripts: null, imports: "x" }, "bad.js": 'import "#x";' },
  ],
  "a broken tsconfig.json": [{ "tsconfig.json": '{ "extends": "./tsconfig.json", nope', "bad.js": 'import "@/x";' }],
  "a binary file": [
    { "bad.js": Buffer.from(Array.from({ length: 5000 }, (_, index) => index * 7)) },
    "it is not UTF-8 text",
  ],
  "a 20 MB bundle": [{ "bad.js": BAIT + "var a = 1;".repeat(2_000_000) }, "it is larger than 10 MB"],
  "deep callbacks": [{ "bad.js": BAIT + "f(()=>{".repeat(DEPTH) + "})".repeat(DEPTH) }],
  "deep objects": [{ "bad.js": `${BAIT}f(${"{a:".repeat(DEPTH)}f${"}".repeat(DEPTH)})` }],
  "a long else-if": [{ "bad.js": `${BAIT}if (isStdio) process.exit(1);${"else if (a) f();".repeat(DEPTH)}` }],
  "long chains": [
    { "bad.js": `${BAIT}a${".b()".repeat(DEPTH)}; if (${"a||".repeat(DEPTH)}a) f(${"a+".repeat(DEPTH)}a);` },
  ],
  "a megabyte of brackets": [{ "bad.js": "[".repeat(990_000) }, "it has a syntax error"],
  "brackets up to the size limit": [
    { "bad.js": BAIT + "[".repeat(9_900_000) },
    "it nests blocks, functions or conditions more than 2000 deep",
  ],
  "5,000 imports": [{ "bad.js": BAIT + times(5000, (index) => `import { t${index} } from "p${index}";`) }],
  "many imports beside one of many names": [
    {
      "bad.js": `${BAIT}${times(500, (index) => `import "p${index}";`)}import { ${times(50_000, (index) => `a${index},`)} } from "q";`,
    },
  ],
  "an import cycle": [
    {
      "bad.js": 'import "./ring/0.js";',
      ...Object.fromEntries(
        Array.from({ length: RING }, (_, index) => [
          `ring/${index}.js`,
          `export * from "./${(index + 1) % RING}.js"; export function f${index}() {}`,
        ]),
      ),
    },
  ],
};

async function expectPrintReported(root, reason) {
  expect(await lint(root, { patterns: ["index.js"] })).toMatchObject([{ line: 2, fix: { text: "error" } }]);
  const checked = runCommand(root, "check", "--format", "json");
  expect(JSON.parse(checked.stdout).flatMap(({ messages }) => messages.filter(({ ruleId }) => ruleId))).toMatchObject([
    { line: 2 },
  ]);
  const explained = runCommand(root, "explain", "index.js:2");
  expect(explained.stdout).toContain("runs while serving");
  if (reason) for (const { stderr } of [checked, explained]) expect(stderr).toContain(`skipped bad.js: ${reason}.`);
}

const ENTRY = { "index.js": `import "./bad.js";\nconsole.log("up");\n${IMPORT_TRANSPORT}\n${SERVE}` };

test.each(Object.entries(NEIGHBOURS))("the server's print is reported beside %s", (_, [files, reason]) =>
  expectPrintReported(createProject({ ...ENTRY, ...files }), reason),
);

test("check names a file that nests too deep for ESLint", () => {
  const root = createProject({ ...ENTRY, ...NEIGHBOURS["deep callbacks"][0] });
  expect(runCommand(root, "check").stderr).toContain("skipped bad.js: it nests blocks, functions or conditions");
});

test("the server's print is reported beside symlink loops", () => {
  const root = createProject(ENTRY);
  fs.symlinkSync(".", path.join(root, "loop"));
  fs.symlinkSync("bad.js", path.join(root, "bad.js"));
  return expectPrintReported(root);
});
