/** mcp-stdio.json, in the command and under real ESLint. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { check, COMMAND, PRINT, pythonServer, server } from "../cli/support.ts";
import { createProject, lint, REPOSITORY, writeFiles } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";

const FILES = {
  "package.json": {},
  "s.js": server(`import "./lib/a.js"; import "loud";\n${PRINT}process.stdout.write("a");`),
  "lib/a.js": `import "./b.js";\n${PRINT}`,
  "lib/b.js": PRINT,
  "plugins/p.js": `export const run = () => { ${PRINT} };`,
};
const ALL = [
  "lib/a.js no-console-stdout",
  "lib/b.js no-console-stdout",
  "s.js no-console-stdout",
  "s.js no-process-stdout",
];

const create = (config, files = {}) => createProject({ ...FILES, "mcp-stdio.json": config, ...files });
const brief = (messages) => messages.map(({ file, ruleId }) => `${file} ${ruleId.replace("mcp-stdio/", "")}`).sort();

function messagesOfCheck(root, ...args) {
  const { stdout, status } = runCommand(root, "check", "--format", "json", ...args);
  const messages = JSON.parse(stdout).flatMap(({ filePath, messages }) =>
    messages.map((message) => ({ ...message, file: path.relative(root, filePath).replaceAll(path.sep, "/") })),
  );
  return { status, messages };
}

test.each([
  [{}, ALL],
  [{ entries: ["plugins/*.js"] }, [...ALL, "plugins/p.js no-console-stdout"]],
  [{ scope: "all" }, [...ALL, "plugins/p.js no-console-stdout"]],
  [{ ignore: ["lib/a.js", "s.*"] }, [ALL[1]]],
  [{ ignore: ["./lib/", "!**/b.js"] }, ALL.slice(1)],
  [{ rules: { "no-console-stdout": "off" } }, [ALL[3]]],
  [{ rules: { "no-noisy-dependency": ["error", { packages: ["loud"] }] } }, [...ALL, "s.js no-noisy-dependency"]],
  ['\uFEFF// Ours\r\n{ "$schema": "x", /* é */ "ignore": ["lib",],\r\n}', ALL.slice(2)],
])("both hosts read %j", async (config, expected) => {
  const root = create(config);
  const { messages } = messagesOfCheck(root);
  expect(brief(messages)).toEqual(expected.toSorted());
  expect(messages).toEqual(await lint(root));
});

test("the example in the docs is valid", () => {
  const config = /file=mcp-stdio\.json\n([^]*?)```/.exec(read(REPOSITORY, "docs/settings.md"))[1];
  expect(check(create(config, { "src/plugins/a.ts": PRINT })).reports).toContain("src/plugins/a.ts fix");
});

describe("in the command", () => {
  test("warnings alone exit 0, and are fixed", async () => {
    const root = create({ rules: { "no-console-stdout": "warn", "no-process-stdout": ["warn"] } });
    expect(messagesOfCheck(root)).toMatchObject({ status: 0, messages: ALL.map(() => ({ severity: 1 })) });
    expect(await lint(root)).toMatchObject(ALL.map(() => ({ severity: 2 })));
    expect(runCommand(root, "check", "--fix")).toMatchObject({ status: 0, stdout: "" });
  });

  test("the file switches on a strict rule, and off in spite of --strict", () => {
    const rulesWith = (level, ...args) =>
      brief(messagesOfCheck(create({ rules: { "require-stderr-redirect": level } }), ...args).messages);
    expect(rulesWith("error")).toContain("s.js require-stderr-redirect");
    expect(rulesWith("off", "--strict")).toEqual(ALL);
  });

  test("an ignored file is not fixed, and passes when it is named", () => {
    const root = create({ ignore: ["lib", ".mcp.json"] }, { ".mcp.json": '{ "command": }' });
    expect(check(root, "lib/a.js")).toMatchObject({ status: 0, reports: [] });
    expect(check(root, "--fix")).toMatchObject({ status: 0, reports: [] });
    expect(read(root, "lib/b.js")).toBe(PRINT);
  });

  test('scope "all" reads the large files that no server loads', () => {
    const root = create({ scope: "all" }, { "big.js": `${PRINT}//${"x".repeat(300_000)}` });
    expect(check(root).reports).toContain("big.js report");
  });

  test("--entry takes globs from the working folder, and adds to the file's entries", () => {
    const root = create({ entries: ["plugins/p.js"] }, { "a (b)/x/q.js": FILES["plugins/p.js"] });
    const { stdout } = runCommand(path.join(root, "a (b)"), "check", "..", "--entry", "**/*.js");
    expect(stdout).toMatch(/q\.js[^]*p\.js/);
    expect(runCommand(root, "check", "--entry", "*.ts")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"*.ts" matches no file'),
    });
  });

  test("explain knows the file's entries", () => {
    expect(runCommand(create({ entries: ["plugins/p.js"] }), "explain", "plugins/p.js:1").stdout).toContain(
      "runs while serving,",
    );
  });

  test("the file marks the root of a project with no repository", () => {
    const root = createProject({ "mcp-stdio.json": { ignore: ["app"] }, "app/s.py": pythonServer("print(1)") });
    expect(check(path.join(root, "app"))).toMatchObject({ status: 0, reports: [] });
  });

  test.each(["lib/mcp-stdio.json", "mcp-stdio.jsonc"])("%s is named as unread", (name) => {
    const root = createProject({ ...FILES, ".git/HEAD": "", [name]: {} });
    expect(check(root, "lib").stderr).toContain(
      `${path.normalize(name)} is not read: the configuration is mcp-stdio.json`,
    );
  });
});

describe("under ESLint", () => {
  test("its own settings and options win", async () => {
    const root = create({
      entries: ["plugins/p.js"],
      scope: "all",
      rules: { "no-noisy-dependency": ["error", { packages: ["loud"] }] },
    });
    const config = [{ rules: { "mcp-stdio/no-noisy-dependency": ["error", { packages: [] }] } }];
    expect(brief(await lint(root, { settings: { entries: [], scope: "server" }, config }))).toEqual(ALL);
  });

  test.each([[{}], [{ cache: true }]])("a change to the file holds at once, with %j", async (options) => {
    const root = create({ rules: { "no-console-stdout": "off" } });
    const reports = async () =>
      brief(await lint(root, { ...options, settings: { root }, cacheLocation: path.join(root, "node_modules/cache") }));
    expect(await reports()).toEqual([ALL[3]]);
    writeFiles(root, { "mcp-stdio.json": { ignore: ["s.js"] } });
    expect(await reports()).toEqual(ALL.slice(0, 2));
    fs.rmSync(path.join(root, "mcp-stdio.json"));
    expect(await reports()).toEqual(ALL);
  });
});

test.each([
  [{ entry: [] }, '"entry" is not known'],
  [{ scope: "some" }, '"scope" is wrong: it does not match any of ["auto","server","all"]'],
  [{ ignore: "lib" }, '"ignore" is wrong'],
  [{ ignore: ["!"] }, '"ignore.0" is wrong'],
  [{ entries: [1] }, '"entries.0" is wrong'],
  [{ rules: { "mcp-stdio/no-console-stdout": "off" } }, '"rules.mcp-stdio/no-console-stdout" is not known'],
  [
    { rules: { "no-console-stdout": 0 } },
    '"rules.no-console-stdout" is wrong: it does not match any of ["off","warn","error"]',
  ],
  [{ rules: { "no-console-stdout": ["warn", {}] } }, '"rules.no-console-stdout.1" is not known'],
  [
    { rules: { "no-noisy-dependency": ["warn", { package: [] }] } },
    '"rules.no-noisy-dependency.1.package" is not known',
  ],
  ['{ "constructor": 1 }', '"constructor" is not known'],
  [[], "the top level is wrong"],
  ['{ "scope" "all" }', "is not valid JSON. Unexpected token String found. (1:11)"],
  ["", "is not valid JSON"],
  [Buffer.from("\uFEFF{}", "utf16le"), "cannot be used: it is not UTF-8 text"],
])("wrong file %# exits 2 in both hosts, and says why", (config, cause) => {
  const root = create(config, {
    "eslint.config.mjs": `import plugin from "${import.meta.resolve("eslint-plugin-mcp-stdio")}"; export default plugin.configs.recommended;`,
  });
  for (const command of [[COMMAND, "check"], [path.join(REPOSITORY, "node_modules/eslint/bin/eslint.js")]]) {
    const { status, stdout, stderr } = run(root, process.execPath, command);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain("mcp-stdio.json");
    expect(stderr).toContain(cause);
  }
});
