/** Starts a real server through each launcher, as a client does, and holds the reports to what it reads on stdout. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { createProject } from "../support/project.ts";
import { CLEAN, launch } from "./client.ts";
import { applySuggestion, configOf, lintLaunch } from "./support.ts";

const sdk = (file) => JSON.stringify(import.meta.resolve(`@modelcontextprotocol/sdk/server/${file}`));
const SERVER = `
import { McpServer } from ${sdk("mcp.js")};
import { StdioServerTransport } from ${sdk("stdio.js")};
console.error("The server's log");
await new McpServer({ name: "notes", version: "1" }).connect(new StdioServerTransport());`;

/** Programs that are not on the PATH. */
const external = (name) => path.join(process.env.MCP_STDIO_TEST_LAUNCHERS ?? "", name);

function createLaunch(line, { scripts, env, ...files } = {}) {
  const root = createProject({
    ...configOf(line, { env }),
    "server.js": SERVER,
    "package.json": {
      name: "notes",
      version: "1.0.0",
      type: "module",
      license: "MIT",
      scripts: { start: "node server.js", ...scripts },
    },
    ...files,
  });
  for (const file of Object.keys(files)) fs.chmodSync(path.join(root, file), 0o755);
  return root;
}

const PNPM_11 = path.join(import.meta.dirname, "../pnpm/node_modules/pnpm/bin/pnpm.mjs");
const wrapper = (body, shell = "sh") => ({ "run.sh": `#!/bin/${shell}\n${body}\n` });

async function expectFixed(line, files, stray, isDone) {
  const root = createLaunch(line, files);
  expect((await launch(root, isDone)).stray).toMatch(stray);
  expect(await lintLaunch(root, { fix: true })).toEqual([]);
  expect(await launch(root, isDone)).toEqual(CLEAN);
}

async function expectClean(line, files) {
  const root = createLaunch(line, files);
  expect(await lintLaunch(root)).toEqual([]);
  expect(await launch(root)).toEqual(CLEAN);
}

const HOOKS = { scripts: { prestart: "echo before", poststart: "echo after" } };
const nested = (manager) => ({ scripts: { build: "true", start: `${manager} run build && node server.js` } });

describe("--fix silences", () => {
  test.each([
    ["npm start", {}, "> notes@1.0.0 start"],
    ["npm run start --quiet", {}, "> notes@1.0.0 start"],
    ["npm --silent --loglevel error start", {}, "> notes@1.0.0 start"],
    ["npm start -- --silent", {}, "> notes@1.0.0 start"],
    ["pnpm start", {}, "> notes@1.0.0 start"],
    ["pnpm run start --silent", {}, "> notes@1.0.0 start"],
    ["yarn start", {}, "yarn run v1"],
    ["yarn run start -s", {}, "yarn run v1"],
    ["yarn node server.js", {}, "yarn node v1"],
    ["npm -s start", HOOKS, "before\nafter\n"],
    ["pnpm -s start", HOOKS, "before\nafter\n"],
    ["yarn -s start", HOOKS, "before\nafter\n"],
    ["yarn -s start", nested("npm"), "> notes@1.0.0 build"],
    ["yarn -s start", nested("yarn"), "$ true"],
    ["npm -s start", nested("yarn"), "yarn run v1"],
    ["run-s start", {}, "> notes@1.0.0 start"],
    ["run-p build start", { scripts: { build: "true" } }, "> notes@1.0.0 build"],
    ["npm-run-all -s start", {}, "> notes@1.0.0 start"],
    ["run-s -s start", HOOKS, "before\nafter\n"],
    ["dotenvx run -- node server.js", { ".env": "KEY=1" }, "injecting env"],
    ["sh -c 'npm install && node server.js'", {}, "up to date"],
    ["sh -c 'node server.js 2>&1'", {}, "The server's log"],
    ["bash -c 'echo hello; exec node server.js'", {}, "hello"],
  ])("%s, with %j", (line, files, stray) => expectFixed(line, files, stray));

  test("nodemon", () => expectFixed("nodemon server.js", {}, "[nodemon]", ({ replied }) => replied));

  test("ts-node-dev", () =>
    expectFixed(
      "ts-node-dev --transpile-only start.cjs",
      { "start.cjs": 'import("./server.js");', "tsconfig.json": {} },
      "ts-node-dev ver.",
      ({ replied }) => replied,
    ));

  test.skipIf(isMissing(external("conda")))("conda run", async () => {
    const root = createLaunch(`${external("conda")} run -n base ${process.execPath} server.js`);
    expect(await launch(root)).toMatchObject({ replied: false });
    expect(await lintLaunch(root, { fix: true })).toEqual([]);
    expect(await launch(root)).toEqual(CLEAN);
  });

  describe.skipIf(isMissing(external("node"), [PNPM_11, "--version"]))("pnpm 11, which installs first, for", () => {
    const files = {
      "package.json": { type: "module", packageManager: "pnpm@11.29.1", dependencies: { local: "link:./local" } },
      "local/package.json": { name: "local", version: "1.0.0" },
    };
    const env = {
      PATH: [path.dirname(external("node")), process.env.PATH].join(path.delimiter),
      pnpm_config_update_notifier: "false",
    };
    const pnpm = path.resolve(PNPM_11, "../../../.bin/pnpm");

    test.each(["exec node server.js", "node server.js"])("%s", async (line) => {
      const root = createLaunch(`${pnpm} ${line}`, { ...files, env });
      expect((await launch(root)).stray).toMatch(/using pnpm v11/);
      expect(await lintLaunch(root, { fix: true })).toEqual([]);
      fs.rmSync(path.join(root, "node_modules"), { recursive: true });
      expect(await launch(root)).toEqual(CLEAN);
    });

    test("a setting", () =>
      expectClean(`${pnpm} exec node server.js`, {
        ...files,
        env,
        "pnpm-workspace.yaml": "verifyDepsBeforeRun: false\n",
      }));
  });

  test.skipIf(isMissing("make"))("make", () =>
    expectFixed("make serve", { Makefile: "serve:\n\tnode server.js\n" }, "node server.js"),
  );

  test.each([
    ["sh", 'echo "one"\nprintf "%s\\n" two\nexec node server.js', "one\ntwo\n"],
    ["sh", "cat <<END\nbanner\nEND\nnode server.js\necho stopped", "banner\nstopped\n"],
    ["sh", "ls missing 2>&1 >/dev/null\nexec node server.js", "missing"],
    ["sh", "echo both 2>&1 | tee -a log\nnode server.js 2>&1 | cat", "both\nThe server's log\n"],
    ["bash", "echo hello > >(tee -a log)\nnode server.js | tee -a log", "hello\n"],
    ["sh", 'name() { echo server.js; }\nname\nexec node "$(name)"', "server.js\n"],
    ["sh", 'echo hello\nnode server.js | while read -r line; do echo "$line"; done', "hello\n"],
    [
      "bash",
      'log() { echo "[log] $*"; }\nfor step in a b; do log $step; done\nexec node server.js',
      "[log] a\n[log] b\n",
    ],
    ["bash", "exec 2>&1\nexec node server.js", "The server's log"],
    ["bash", "pushd . && npm start", "> notes@1.0.0 start"],
  ])("a %s script: %j", (shell, body, stray) => expectFixed("./run.sh", wrapper(body, shell), stray));

  test("a chain from a config through a package script and its hook to two shell scripts", () =>
    expectFixed(
      "npm run serve",
      {
        scripts: { preserve: "echo hook", serve: "bash bin/run.sh" },
        "bin/run.sh": 'cd "$(dirname "$0")"\nsource ./env.sh\necho script\nexec node "../$ENTRY"\n',
        "bin/env.sh": "ENTRY=server.js\necho sourced\n",
      },
      /preserve[^]*hook[^]*sourced\nscript\n/,
    ));
});

describe("nothing is printed, or reported, for", () => {
  test.each([
    ["npm start --silent", {}],
    ["npm --loglevel silent start", {}],
    ["npm start", { env: { npm_config_loglevel: "silent" } }],
    ["npm start", { ".npmrc": "loglevel=silent\n" }],
    ["npm -s start", nested("npm")],
    ["npm exec -c 'node server.js'", {}],
    ["npx -y -c 'node server.js'", {}],
    ["pnpm --reporter=silent start", {}],
    ["pnpm run --silent start", {}],
    ["pnpm start", { ".npmrc": "reporter=silent\n" }],
    ["pnpm -s start", nested("pnpm")],
    ["pnpm exec node server.js", {}],
    ["pnpm node server.js", {}],
    ["yarn start", { env: { YARN_SILENT: "1" } }],
    ["yarn start", { ".yarnrc": "--silent true\n" }],
    ["tsx server.js", {}],
    ["run-s start", { env: { npm_config_loglevel: "silent" } }],
    ["concurrently -r 'node server.js'", {}],
    ["sh -c 'node server.js 2>server.log'", {}],
  ])("%s, with %j", expectClean);

  test.each([
    'version=$(echo 1)\necho "$version" >version\necho hello >&2\nls >/dev/null 2>&1\nexec node server.js',
    'if [ ! -f server.js ]; then echo "Build first"; exit 1; fi\nexec node server.js',
    "exec 3>&1 1>&2\necho hello\nexec node server.js >&3",
    "{ echo one; echo two; } >&2\ncommand -v node 2>&1 >/dev/null\ntee in.log | node server.js | tee out.log",
  ])("the script %j", (body) => expectClean("./run.sh", wrapper(body)));
});

describe.each([
  [external("mamba"), `run -p ${external("..")}`],
  [external("uv"), "run --offline --no-project"],
  ["tini", "-s -e 143 --"],
  ["dumb-init", "--single-child"],
  ["gosu", String(process.getuid())],
])("%s", (program, args) => {
  test.skipIf(isMissing(program))("adds no noise, and what it runs is judged", () =>
    expectFixed(`${program} ${args} npm start`, {}, "> notes@1.0.0 start"),
  );
});

describe("a shell's start-up files print until the suggestion is taken", () => {
  test.each([
    ["bash -lc", ".bash_profile"],
    ["bash -ic", ".bashrc"],
    ["sh -l -c", ".profile"],
  ])("%s", async (shell, file) => {
    const root = createLaunch(`${shell} 'exec ${process.execPath} server.js'`, { [file]: "echo Welcome\n" });
    expect((await launch(root)).stray).toContain("Welcome");
    const messages = await lintLaunch(root, { fix: true });
    expect(messages).toHaveLength(1);
    applySuggestion(root, messages[0]);
    expect(await lintLaunch(root)).toEqual([]);
    expect(await launch(root)).toEqual(CLEAN);
  });
});

test("concurrently takes the server's streams until the suggestion is taken", async () => {
  const root = createLaunch("concurrently 'node server.js'");
  expect(await launch(root, ({ stray }) => stray !== "")).toEqual({
    replied: false,
    stray: expect.stringMatching(/^\[0\]/),
  });
  const messages = await lintLaunch(root, { fix: true });
  expect(messages).toHaveLength(1);
  applySuggestion(root, messages[0]);
  expect(await lintLaunch(root)).toEqual([]);
  expect(await launch(root)).toEqual(CLEAN);
});

describe.each(["sh", "bash"])("a server in the background of %s", (shell) => {
  test("never hears the client", async () => {
    const root = createLaunch("./run.sh", wrapper("node server.js &\nwait $!", shell));
    expect(await launch(root)).toEqual({ replied: false, stray: "" });
    expect(await lintLaunch(root)).toMatchObject([
      { file: "run.sh", line: 2, message: expect.stringContaining("/dev/null") },
    ]);
  });

  test("hears it as the report advises", () =>
    expectClean("./run.sh", wrapper("exec 3<&0\nnode server.js <&3 &\nwait $!", shell)));
});

test("run-s gives the client's first message to its first script", async () => {
  const root = createLaunch("run-s -s build start", { scripts: { build: "true", start: "timeout 3 node server.js" } });
  expect(await launch(root)).toEqual({ replied: false, stray: "" });
  expect(await lintLaunch(root)).toMatchObject([{ message: expect.stringContaining("first messages") }]);
});

describe("no flag helps, so there is only advice, for", () => {
  async function expectAdvice(line, stray, message, files = {}) {
    const root = createLaunch(line, files);
    const outcome = await launch(root, (sofar) => stray.test(sofar.stray));
    expect(outcome.stray).toMatch(stray);
    const messages = await lintLaunch(root);
    expect(messages).toMatchObject([{ message: expect.stringContaining(message) }]);
    expect(messages[0].fix ?? messages[0].suggestions).toBeUndefined();
  }

  test("tsx watch", () =>
    expectAdvice("tsx watch server.js", /Return key/, "takes a line on stdin as its restart key"));
  test("node --watch", () => expectAdvice("node --watch server.js", /Completed running/, "when the server ends"));
  test("run-s with labels", () => expectAdvice("run-s -s -l start", /\[start\]/, "the names of its scripts"));
  test("pm2-runtime", () => expectAdvice("pm2-runtime server.js", /PM2 log/, "prints its log"));
  test("turbo", () =>
    expectAdvice("turbo run start", /start/, "prints its progress", {
      "turbo.json": { tasks: { start: {} } },
      "package.json": { name: "notes", packageManager: "npm@11.0.0", scripts: { start: "true" } },
    }));
  test.skipIf(isMissing("mvn"))("Maven", () =>
    expectAdvice("mvn --offline spring-boot:run", /Scanning for projects/, "prints its build log"),
  );
});
