import path from "node:path";
import { expect, test } from "vitest";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createExample, createProject, lint } from "../support/project.ts";
import { read, runCommand } from "../support/run.ts";

const SERVER = `${IMPORT_TRANSPORT}\n${SERVE}\n`;

function check(root, ...args) {
  const { stdout, ...rest } = runCommand(root, "check", "--format", "json", ...args);
  const messages = JSON.parse(stdout).flatMap(({ filePath, messages }) =>
    messages.map((message) => ({ ...message, file: path.relative(root, filePath) })),
  );
  return { ...rest, messages, places: messages.map(({ file, line, column }) => `${file}:${line}:${column}`) };
}

test("it gives what ESLint gives, names the server, and fixes", async () => {
  const root = createExample();
  const { status, stderr, messages } = check(root);
  expect(messages).toEqual(await lint(root));
  expect({ status, stderr }).toEqual({ status: 1, stderr: "mcp-stdio: found 1 stdio server: src/index.js\n" });
  expect(runCommand(root, "check", "--fix")).toMatchObject({ status: 0, stdout: "" });
  expect(await lint(root)).toEqual([]);
});

test("it reads TypeScript, JSX and bins with no extension, and none of the project's config", () => {
  const root = createProject({
    "eslint.config.js": "throw new Error();",
    "package.json": { bin: "bin/[run]" },
    "bin/[run]": '#!/usr/bin/env node\nconsole.log(1);\nimport("../src/index.js");',
    "src/index.ts": `import "./view.js";\nconsole.log(<number>1);\n${SERVER}`,
    "src/view.js": "console.log(<b />);",
  });
  expect(check(root).places).toEqual(["bin/[run]:2:1", "src/index.ts:2:1", "src/view.js:1:1"]);
  expect(check(root, "src/view.js").places).toEqual(["src/view.js:1:1"]);
});

test("it obeys disable comments for our rules, and passes over all others", () => {
  const text = `/* eslint no-var: "error" */ /* eslint-env node */ var a;
// eslint-disable-next-line mcp-stdio/no-console-stdout
console.log(1);
console.log(2); // eslint-disable-line @typescript-eslint/no-explicit-any, no-console
${SERVER}`;
  const root = createProject({ "index.js": text });
  expect(check(root).places).toEqual(["index.js:4:1"]);
  runCommand(root, "check", "--fix");
  expect(read(root, "index.js")).toBe(text.replace("log(2)", "error(2)"));
});

test("it obeys a comment that configures our rule among others", () => {
  const text = `/* eslint no-var: 2, mcp-stdio/no-console-stdout: off -- a demo */ var a; console.log(1);\n${SERVER}`;
  expect(check(createProject({ "index.js": text }))).toMatchObject({ status: 0, places: [] });
});

test("--entry and --strict add to what is checked", () => {
  const root = createProject({ "index.js": SERVER, "plugin.js": "export const run = () => console.log(1);" });
  expect(check(root)).toMatchObject({ status: 0, places: [] });
  expect(check(root, "--entry", "plugin.js").places).toEqual(["plugin.js:1:26"]);
  expect(check(root, "--strict").messages).toMatchObject([{ ruleId: "mcp-stdio/require-stderr-redirect" }]);
});

test("a BOM, a hashbang, CRLF and non-ASCII text change neither positions nor fixes", async () => {
  const text =
    `\uFEFF#!/usr/bin/env node\n// 日本語 🎉\nif (list) { console.log("🎉"); process.exit(0); }\n"🎉é"; console.log("ü");\n${SERVER}`.replaceAll(
      "\n",
      "\r\n",
    );
  const root = createProject({ "index.js": text });
  expect(check(root).places).toEqual(["index.js:4:8"]);
  expect(check(root).messages).toEqual(await lint(root));
  runCommand(root, "check", "--fix");
  expect(read(root, "index.js")).toBe(text.replace('log("ü")', 'error("ü")'));
});

test.each([
  [[], "no command was given"],
  [["lint"], 'there is no command "lint"'],
  [["check", "--fast"], "Unknown option '--fast'"],
  [["check", "nowhere"], "nowhere does not exist"],
  [["check", "--entry", "nowhere.js"], "nowhere.js does not exist"],
  [["check", "--format", "fancy"], 'there is no format "fancy"'],
  [["check", "--diff", "--fix"], "--diff cannot be used with --fix"],
  [["check", "node_modules/a.js"], "nothing to check: node_modules/a.js"],
  [["check", "docs"], "nothing to check: docs"],
  [["check", "broken.js"], "skipped broken.js: it has a syntax error"],
  [["explain"], "explain takes one FILE[:LINE]"],
  [["explain", "index.js:9"], "index.js has no line 9"],
  [["explain", "docs/notes.txt"], "is not a source file"],
  [["explain", "broken.js"], "skipped broken.js: it has a syntax error"],
])("%j exits with 2 and says why", (args, cause) => {
  const root = createProject({
    "index.js": SERVER,
    "docs/notes.txt": "",
    "broken.js": "console.log(",
    "node_modules/a.js": SERVER,
  });
  expect(runCommand(root, ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});
