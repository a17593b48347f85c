/** Runs the fixtures behind each redirect, to prove which redirects stop which way of writing. */
import { describe, expect, test } from "vitest";
import { REDIRECT_MODULE } from "../../dist/src/catalog/javascript/console.js";
import { LEAKS } from "../../dist/src/catalog/javascript/leaks.js";
import { lint } from "../support/project.ts";
import { READ } from "./fixtures/noisy.ts";
import { ENTRY, FIXTURES, lineOfStep, lintOptionsOf, programOf, SEPARATOR } from "./programs.ts";
import { applyRemedies, converse, createSandbox, run } from "./sandbox.ts";

const REDIRECTS = {
  log: "console.log = console.error;",
  levels: 'for (const level of ["log", "info", "warn", "debug", "trace"]) console[level] = console.error;',
  global: "globalThis.console = new console.Console(process.stderr);",
  methods: "Object.assign(console, new console.Console(process.stderr));",
  copy: "globalThis.console = { ...console, log: console.error };",
  _stdout: "console._stdout = process.stderr;",
  write: `const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = (text, ...rest) => text === "\\0" ? write(text, ...rest) : process.stderr.write(text, ...rest);`,
};

/** For a library that is said to bypass the console, one program with every redirect of the console is proof enough. */
const BELOW_CONSOLE = {
  console: `${REDIRECTS._stdout} ${REDIRECTS.methods} if (!globalThis.Bun) ${REDIRECTS.global}`,
  write: REDIRECTS.write,
};

async function expectAgreement(context, fixture, steps, guard, load = 'import "./guard.js";') {
  const program = programOf({ head: `${load} ${fixture.head ?? ""}` }, steps);
  const root = createSandbox(context, { ...fixture.files, "guard.js": guard, [ENTRY]: program }, fixture.aliases);
  const { stdout, stderr, code } = await (fixture.isServer ? converse : run)(root, [ENTRY], fixture);
  expect(code ?? 0, stderr).toBe(0);
  const messages = await lint(root, lintOptionsOf(root));
  const reported = steps.filter((_, index) => messages.some(({ line }) => line === lineOfStep(index)));
  expect(reported).toEqual(steps.filter((_, index) => stdout.split(SEPARATOR)[index]));
}

describe.concurrent.for(FIXTURES.filter(({ isGuarded }) => isGuarded).map((fixture) => [fixture.proves, fixture]))(
  "%s",
  ([, fixture]) => {
    test.for(Object.keys(REDIRECTS))("behind the redirect of %s", (name, context) =>
      expectAgreement(context, fixture, fixture.leaks, REDIRECTS[name]),
    );
    test("behind the redirect that require-stderr-redirect suggests", (context) =>
      expectAgreement(context, fixture, fixture.leaks, "", `import "${REDIRECT_MODULE}";`));
  },
);

const RUN_LEAKS = LEAKS.filter(({ name }) => !READ.some(({ proves }) => proves === name));

describe.concurrent.for(RUN_LEAKS.map((leak) => [leak.name, leak]))("%s", ([name, { stoppedBy }]) => {
  const fixture = FIXTURES.find(({ proves }) => proves === name);
  const { log, global, methods, _stdout, write } = REDIRECTS;
  const usesConsole = stoppedBy.some((channel) => channel.includes("console"));
  const redirects = usesConsole ? { log, global, methods, _stdout, write } : BELOW_CONSOLE;
  test.for(fixture.leaks ? Object.keys(redirects) : [])("behind the redirect of %s", (redirect, context) =>
    expectAgreement(context, fixture, fixture.leaks.slice(0, 1), redirects[redirect]),
  );
});

const GUARD = REDIRECTS.methods;

test.concurrent.for([
  ["a statement above the import", true, { [ENTRY]: `${GUARD} import "./noisy.js";` }],
  [
    "a call above the import",
    true,
    {
      "guard.js": `export default () => { ${GUARD} };`,
      [ENTRY]: 'import install from "./guard.js"; install(); import "./noisy.js";',
    },
  ],
  ["a module imported first", false, { "guard.js": GUARD }],
  ["a module that awaits afterwards", false, { "guard.js": `${GUARD} await null;` }],
  ["a module that awaits first", true, { "guard.js": `await import("node:console"); ${GUARD}` }],
  ["a module that imports the printer", true, { "guard.js": `import "./noisy.js"; ${GUARD}` }],
  ["a module imported second", true, { "guard.js": GUARD, [ENTRY]: 'import "./noisy.js"; import "./guard.js";' }],
  ["a statement before a dynamic import", false, { [ENTRY]: `${GUARD} await import("./noisy.js");` }],
  ["a statement above a require", false, { "package.json": {}, [ENTRY]: `${GUARD} require("./noisy.js");` }],
  ["a statement below a require", true, { "package.json": {}, [ENTRY]: `require("./noisy.js"); ${GUARD}` }],
  ["a statement after the method is captured", true, { [ENTRY]: `const log = console.log; ${GUARD} log("hello");` }],
  ["the stream's, after a capture", false, { [ENTRY]: `const log = console.log; ${REDIRECTS._stdout} log("hello");` }],
])("when the redirect is %s, leaking is %s", async ([, leaks, files], context) => {
  const root = createSandbox(context, {
    "noisy.js": 'console.log("hello");',
    [ENTRY]: 'import "./guard.js"; import "./noisy.js";',
    ...files,
  });
  expect(await run(root, [ENTRY])).toMatchObject({ [leaks ? "stdout" : "stderr"]: "hello\n", code: 0 });
  expect(await lint(root, { ...lintOptionsOf(root), patterns: ["."] })).toHaveLength(leaks ? 1 : 0);
});

const serverOf = (patch, streams = "") => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
  import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
  import { Writable } from "node:stream";
  ${patch}
  const server = new McpServer({ name: "a", version: "1" });
  server.registerTool("echo", {}, () => (console.dir("hello"), { content: [] }));
  await server.connect(new StdioServerTransport(${streams}));`;

test.concurrent("a patch that gives the transport the saved write works, and is silent", async (context) => {
  const patch = `const write = process.stdout.write.bind(process.stdout);
    process.stdout.write = process.stderr.write.bind(process.stderr);`;
  const output = "new Writable({ write: (chunk, encoding, done) => write(chunk, done) })";
  const root = createSandbox(context, { [ENTRY]: serverOf(patch, `process.stdin, ${output}`) });
  expect(await converse(root, [ENTRY])).toEqual({ isAnswered: true, stdout: "", stderr: "'hello'\n" });
  expect(await lint(root, { settings: { root } })).toEqual([]);
});

test.concurrent.for([
  "process.stdout.write = process.stderr.write.bind(process.stderr);",
  'Object.defineProperty(process, "stdout", { value: process.stderr });',
])("%s loses the replies, and its remedy does not", async (patch, context) => {
  const root = createSandbox(context, { [ENTRY]: serverOf(patch) });
  expect(await converse(root, [ENTRY])).toMatchObject({
    isAnswered: false,
    stderr: expect.stringContaining("jsonrpc"),
  });
  expect(await applyRemedies(root, { settings: { root } })).toHaveLength(1);
  expect(await converse(root, [ENTRY])).toEqual({ isAnswered: true, stdout: "", stderr: "'hello'\n" });
});
