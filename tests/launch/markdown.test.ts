/** Configs in the fenced blocks of a page. `«` and `»` mark what the fix adds. */
import json from "@eslint/json";
import markdown from "@eslint/markdown";
import { ESLint } from "eslint";
import mcpStdio from "eslint-plugin-mcp-stdio";
import { describe, expect, test } from "vitest";
import { createProject, linkPackages, lint, writeFiles } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { placesOf } from "./support.ts";

const CONFIG = '{ "mcpServers": { "notes": { "command": "npm", "args": [«"--silent", »"start"] } } }';
const fenced = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const indented = (margin, text) => text.replace(/^(?=.)/gm, margin);
const before = (text) => text.replace(/«[^]*?»/g, "");
const after = (text) => text.replace(/[«»]/g, "");
const README = before(`# Notes\n\n${fenced("json", CONFIG)}`);

const lintPages = (root, options) => lint(root, { presets: ["markdown", "launch"], ...options });

const PAGES = Object.entries({
  JSON: fenced("json", CONFIG),
  "JSON with comments": fenced('jsonc title="mcp.json"', `// Café 😀\n${CONFIG}`),
  "JSON under another tag": fenced("js", CONFIG) + fenced("", CONFIG),
  "tildes that are never closed": `~~~JSON\n${CONFIG}`,
  TOML: fenced("toml", '[mcp_servers.notes]\ncommand = "npm"\nargs = [«"--silent", »"start"]'),
  "YAML in a list": `1. Add:\n\n${indented("   ", fenced("yml", "mcpServers:\n  - command: npm\n    args:\n      - «--silent\n      - »start"))}`,
  "a quote": indented("> ", fenced("json", CONFIG.replace("{ ", "{\n"))),
  "a list with tabs": `- Add:\n${indented("\t", fenced("json", CONFIG.replace("{ ", "{\n\t")))}`,
  "one entry whose type is stdio": fenced(
    "json",
    '{ "type": "stdio", "command": "npm", "args": [«"--silent", »"start"] }',
  ),
  "a block beside an excerpt": fenced("json", '"mcpServers": { ... }') + fenced("json", CONFIG),
  "a block after advice": `Before you start, do not forget this:\n${fenced("json", CONFIG)}`,
});

describe.each([
  ["", (text) => text],
  [", with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("a page is fixed%s", (_, saved) => {
  test.each(PAGES)("%s", async (_, page) => {
    const root = createProject({ "docs/Setup.md": saved(before(page)) });
    expect(await lintPages(root, { fix: true })).toEqual([]);
    expect(read(root, "docs/Setup.md")).toBe(saved(after(page)));
  });
});

test("a new line that would end a quote is not added", async () => {
  const page = indented("> ", fenced("json", before(CONFIG).replace("[", "[\n")));
  const root = createProject({ "README.md": page });
  expect(placesOf(await lintPages(root, { fix: true }))).toEqual(["README.md:2:43"]);
  expect(read(root, "README.md")).toBe(page);
});

test.each(
  Object.entries({
    "an excerpt":
      fenced("json", CONFIG.replace(" } } }", ", ... } } }")) +
      fenced("yaml", "mcp:\n  command: npm\n : [") +
      fenced("toml", "[mcp\ncommand = 1"),
    "an entry that is cut short": fenced(
      "json",
      '{ "mcpServers": { "a": { "command": "docker", "args": ["run", "..."] } } }',
    ),
    "a tool's arguments": `An MCP call:\n${fenced("json", '{ "arguments": { "command": "npm", "args": ["start"] } }')}`,
    "a mistake under a heading": `### Incorrect\n\nSee:\n\n${fenced("json", CONFIG)}`,
    "a mistake after a label": `**❌ Noisy**\n${fenced("json", CONFIG)}\nUse node, instead of:\n${fenced("json", CONFIG)}`,
    "a mistake with a comment": fenced("jsonc", `// Wrong\n${CONFIG}`),
    "a block in a comment": `<!--\n${fenced("json", CONFIG)}-->`,
    "a block in a block": `\`\`\`\`md\n${fenced("json", CONFIG)}\`\`\`\``,
    "a block after a disable comment": `<!-- eslint-disable mcp-stdio/no-noisy-launcher -->\n${fenced("json", CONFIG)}`,
  }),
)("%s is silent", async (_, page) => {
  expect(await lintPages(createProject({ "README.md": before(page) }))).toEqual([]);
});

test.each(["CHANGELOG.md", "tests/fixtures/README.md"])("%s is silent", async (file) => {
  expect(await lintPages(createProject({ [file]: README }))).toEqual([]);
});

const WRAPPED = {
  "README.md": fenced("json", '{ "mcpServers": { "notes": { "command": "/path/to/notes/run.sh" } } }'),
  "run.sh": "echo hello\nexec notes\n",
};

test("a script that only a page names is checked, also when pages are not visited", async () => {
  expect(placesOf(await lint(createProject(WRAPPED), { presets: ["launch"] }))).toEqual(["run.sh:1:1"]);
});

test("--cache notices what a page says of a script, and ignores other pages", () => {
  const root = createProject({
    ...WRAPPED,
    "README.md": "# Notes\n",
    "eslint.config.mjs": `import plugin from "eslint-plugin-mcp-stdio";
      const spy = { create: (context) => (console.error(context.filename), {}) };
      export default [...plugin.configs.launch, { plugins: { spy: { rules: { spy } } }, rules: { "spy/spy": 2 } }];`,
  });
  linkPackages(root, ["eslint"]);
  const lintAfter = (files) => {
    writeFiles(root, files);
    const { status, stderr } = run(root, process.execPath, ["node_modules/eslint/bin/eslint.js", "--cache"]);
    return { status, relinted: stderr.includes("run.sh") };
  };
  expect(lintAfter({})).toEqual({ status: 0, relinted: true });
  expect(lintAfter({ "README.md": "# Notes, reworded\n" })).toEqual({ status: 0, relinted: false });
  expect(lintAfter(WRAPPED)).toEqual({ status: 1, relinted: true });
  expect(lintAfter({ "run.sh": "exec ./inner\n", inner: "#!/bin/sh\nexec notes\n" })).toEqual({
    status: 0,
    relinted: true,
  });
  expect(lintAfter({ inner: "#!/bin/sh\necho hello\nexec notes\n" })).toEqual({ status: 1, relinted: true });
});

describe("mcp-stdio check", () => {
  test("fixes a page", () => {
    const root = createProject({ "README.md": README });
    expect(runCommand(root, "check").status).toBe(1);
    expect(runCommand(root, "check", "--fix").status).toBe(0);
    expect(read(root, "README.md")).toContain('["--silent", "start"]');
  });

  test("takes an ordinary page for nothing to check", () => {
    const root = createProject({ "README.md": `Run this MCP command:\n${fenced("sh", "npm start")}` });
    expect(runCommand(root, "check")).toMatchObject({ status: 2, stderr: expect.stringContaining("nothing to check") });
  });

  test("does not pass over a config in a page that it cannot read", () => {
    const root = createProject({ "a.js": "", "README.md": Buffer.from(`\uFEFF${README}`, "utf16le") });
    expect(runCommand(root, "check")).toMatchObject({ status: 2, stderr: expect.stringContaining("README.md") });
  });
});

describe.each([
  ["before", (own, ours) => [...own, ...ours]],
  ["after", (own, ours) => [...ours, ...own]],
])("with @eslint/markdown placed %s the preset", (_, ordered) => {
  const page = `---\nlang: en\n---\n${README}\n- [x] A task\n\n[Nowhere]()\n\n${fenced("js", "debugger;")}${fenced("sh", "npm start")}`;
  const rulesWith = async (own, ours = mcpStdio.configs.launch) => {
    const cwd = createProject({ "README.md": page });
    const results = await new ESLint({ cwd, overrideConfigFile: true, overrideConfig: ordered(own, ours) }).lintFiles(
      ".",
    );
    return results.flatMap(({ messages }) => messages.map(({ ruleId, line }) => `${line} ${ruleId}`));
  };
  const REPORT = "7 mcp-stdio/no-noisy-launcher";
  const scripts = { files: ["**/*.js"], rules: { "no-debugger": "error" } };

  test.each([
    ["commonmark", ["10 markdown/no-missing-label-refs"]],
    ["gfm", []],
  ])("the language %s stays the user's, and both report", async (flavour, own) => {
    const language = { files: ["**/*.md"], language: `markdown/${flavour}`, languageOptions: { frontmatter: "yaml" } };
    expect(await rulesWith([...markdown.configs.recommended, language])).toEqual([
      REPORT,
      ...own,
      "12 markdown/no-empty-links",
    ]);
  });

  test("the processor's scripts are still linted", async () => {
    expect(await rulesWith([...markdown.configs.processor, scripts])).toEqual(["15 no-debugger"]);
  });

  test("the processor's JSON is checked if the user lints it", async () => {
    const blocks = { files: ["**/*.json"], plugins: { json }, language: "json/json" };
    expect(await rulesWith([...markdown.configs.processor, blocks])).toEqual([REPORT]);
  });

  test("or if the markdown preset is added", async () => {
    const ours = [...mcpStdio.configs.markdown, ...mcpStdio.configs.launch];
    expect(await rulesWith([...markdown.configs.processor, scripts], ours)).toEqual([REPORT, "15 no-debugger"]);
  });
});

test("a page of 5,000 blocks is checked whole", async () => {
  expect(await lintPages(createProject({ "README.md": README.repeat(5000) }))).toHaveLength(5000);
});
