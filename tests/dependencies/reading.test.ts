/** What is followed into installed packages, and what is said about it. */
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { link } from "../cli/support.ts";
import { PRESETS } from "../polyglot/support.ts";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";
import { read, runCommand } from "../support/run.ts";
import { checkDependencies, packageAt, pythonServer, server } from "./support.ts";

const ON = { settings: { dependencies: true } };
const IMPORT = 'import { connect } from "some-lib";';
const LOUD = 'export function connect() {\n  console.log("one");\n  console.log("two");\n}\n';
const libraryOf = (code) => packageAt("node_modules/some-lib", { "index.js": code }, { type: "module" });
const projectOf = (code, body = "connect();", imports = IMPORT) =>
  createProject({ "server.mjs": server(imports, body), ...libraryOf(code) });
const textsOf = async (root, options = ON) => (await lint(root, options)).map(({ message }) => message);

describe("the report", () => {
  test("stands once on the call, names the line inside, and offers a redirect that ends it", async () => {
    const root = projectOf(LOUD);
    const messages = await lint(root, ON);
    expect(messages).toMatchObject([{ ruleId: "mcp-stdio/no-noisy-dependency", line: 6, column: 1 }]);
    const [{ message, fix, suggestions }] = messages;
    expect(message).toMatch(/^`connect` prints while a request is handled \(some-lib 2\.1\.0, index\.js:2\)/);
    expect(fix).toBeUndefined();
    writeFiles(root, { "server.mjs": applyFix(read(root, "server.mjs"), suggestions[0].fix) });
    expect(await lint(root, ON)).toEqual([]);
  });

  test("offers no redirect of the console for a write that passes it by", async () => {
    const [{ message, suggestions = [] }] = await lint(
      projectOf('export const connect = () => process.stdout.write("a");'),
      ON,
    );
    expect([message, suggestions]).toEqual([expect.stringContaining("no redirect of that stops it"), []]);
  });

  test("is the same in check, by its flag or by the file", async () => {
    const root = projectOf(LOUD);
    const [expected] = await textsOf(root);
    expect(checkDependencies(root)).toMatchObject([{ message: expected }]);
    writeFiles(root, { "mcp-stdio.json": { dependencies: true } });
    expect(runCommand(root, "check")).toMatchObject({ status: 1, stdout: expect.stringContaining("some-lib 2.1.0") });
    expect(await textsOf(root, {})).toEqual([expected]);
    expect(await textsOf(root, { settings: { dependencies: false } })).toEqual([]);
  });

  test("is not made unasked", async () => {
    const root = projectOf(LOUD);
    expect([await lint(root), runCommand(root, "check").status]).toEqual([[], 0]);
  });

  test("gives way to the catalog's", async () => {
    const root = createProject({
      "server.mjs": server('import dotenv from "dotenv";\ndotenv.config();'),
      ...packageAt(
        "node_modules/dotenv",
        { "index.js": 'exports.config = () => console.log("a");' },
        { version: "17.2.0" },
      ),
    });
    const plain = await lint(root);
    expect(plain).toHaveLength(1);
    expect(await lint(root, ON)).toEqual(plain);
  });

  test("follows an upgrade under ESLint's cache", async () => {
    const root = projectOf("export function connect() {}");
    const options = { settings: { dependencies: true, root }, cache: true };
    expect(await textsOf(root, options)).toEqual([]);
    writeFiles(root, { ...libraryOf(LOUD), "package-lock.json": {} });
    expect(await textsOf(root, options)).toHaveLength(1);
  });
});

describe("a print", () => {
  const OPTION = 'export function connect({ verbose } = {}) { if (verbose) console.log("a"); }';

  test("that hangs on an option names it", async () => {
    expect(await textsOf(projectOf(OPTION, "connect({ port: 1, verbose: true });"))).toEqual([
      expect.stringContaining("only with the option `verbose`"),
    ]);
  });

  test.each([
    ["behind an option that is not given", OPTION],
    ["behind an option that is off", OPTION, "connect({ verbose: false });"],
    [
      "behind the package's debug variable",
      'export function connect() { if (process.env.LIB_TRACE) console.log("a"); }',
    ],
    ["in a function that is not called", 'export function connect() {}\nexport function dump() { console.log("a"); }'],
    [
      "on a guessed route",
      'export class A { show() { console.log("a"); } }\nexport function connect() { globalThis.x.show(); }',
    ],
    ["in another mode", LOUD, "", `${IMPORT}\nif (process.argv[2] === "ping") { connect(); process.exit(); }`],
    ["to stderr", 'export function connect() { console.error("a"); console.table.name; }'],
  ])("%s is not reported", async (_, ...parts) => {
    expect(await textsOf(projectOf(...parts))).toEqual([]);
  });
});

describe("a package is read", () => {
  const expectFound = async (root, place) => expect(await textsOf(root)).toEqual([expect.stringContaining(place)]);

  test("through the condition of its exports that applies", () => {
    const exports = { "./db": { browser: "./quiet.mjs", require: "./quiet.cjs", import: "./dist/db.mjs" } };
    const files = { "dist/db.mjs": LOUD, "quiet.mjs": "export function connect() {}", "quiet.cjs": "" };
    const root = createProject({
      "server.mjs": server('import { connect } from "some-lib/db";', "connect();"),
      ...packageAt("node_modules/some-lib", files, { exports }),
    });
    return expectFound(root, "dist/db.mjs:2");
  });

  test("in pnpm's layout, with its own dependencies", () => {
    const [outer, inner] = ["some-lib", "inner"].map((name) => `node_modules/.pnpm/${name}@2.1.0/node_modules`);
    const root = createProject({
      "server.mjs": server(IMPORT, "connect();"),
      ...packageAt(`${outer}/some-lib`, { "index.js": 'exports.connect = () => require("inner").hello();' }),
      ...packageAt(`${inner}/inner`, { "index.js": 'exports.hello = () => console.log("a");' }),
    });
    link(root, "node_modules/some-lib", path.join(root, outer, "some-lib"));
    link(root, `${outer}/inner`, path.join(root, inner, "inner"));
    return expectFound(root, "(some-lib 2.1.0 through inner 2.1.0, index.js:1)");
  });

  test.each([
    ["bundled and minified", { bundle: true, minify: true, format: "esm" }],
    ["bundled as CommonJS", { bundle: true, format: "cjs", target: "es2015" }],
  ])("when it is %s", async (_, options) => {
    const source = createProject({
      "index.js":
        'import { Client } from "./client.js"; export const connect = (options) => new Client({ ...options }).open();',
      "client.js":
        'export class Client { #loud; constructor({ loud }) { this.#loud = loud; } async open() { if (this.#loud) console.log("a"); } }',
    });
    const [{ text }] = buildSync({
      ...options,
      entryPoints: [path.join(source, "index.js")],
      write: false,
    }).outputFiles;
    await expectFound(projectOf(text, "connect({ loud: true });"), "the option `loud`");
    expect(await textsOf(projectOf(text, "connect({ loud: false });"))).toEqual([]);
  });
});

describe("check", () => {
  test.each([
    ["server.mjs", server(IMPORT), "node_modules"],
    ["server.py", pythonServer("import some_lib"), ".venv"],
  ])("exits with 2 when nothing is installed for %s", (file, code, folder) => {
    const { status, stderr } = runCommand(createProject({ [file]: code }), "check", "--dependencies");
    expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`nothing is installed in .*${folder}`))]);
  });

  test("names a package that is too large, and passes", () => {
    const root = projectOf(`export function connect() { return console; }\nconst text = "${"a".repeat(9_000_000)}";`);
    expect(runCommand(root, "check", "--dependencies")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("too large to read to the end, so they may print: some-lib 2.1.0"),
    });
  });

  test("runs nothing", () => {
    const root = projectOf(`import fs from "node:fs";\nfs.writeFileSync("ran", "");\n${LOUD}`);
    expect(checkDependencies(root)).toHaveLength(1);
    expect(fs.existsSync(path.join(root, "ran"))).toBe(false);
  });
});

describe("in a Python project's .venv", () => {
  const SITE = ".venv/lib/python3.12/site-packages";
  const HELD = "import sys\ndef connect(stream=sys.stdout):\n    stream.write('a')\n";
  const quietly = (statement) => `with contextlib.redirect_stdout(sys.stderr): ${statement}`;
  const lintPython = async (library, imports, body) => {
    const root = createProject({
      "server.py": pythonServer(`import contextlib, sys\n${imports}`, body),
      [`${SITE}/some_lib/__init__.py`]: "from .core import connect\n",
      [`${SITE}/some_lib/core.py`]: library,
      [`${SITE}/Some_Client-2.1.dist-info/RECORD`]: "some_lib/__init__.py,,\n",
    });
    return textsOf(root, { ...PRESETS, ...ON });
  };

  test("a print is named by its distribution, with its option", async () => {
    const library = "def connect(verbose=False):\n    if verbose:\n        print('a')\n";
    expect(await lintPython(library, "import some_lib", "some_lib.connect(verbose=True)")).toEqual([
      expect.stringMatching(/\(Some_Client 2\.1, some_lib\/core\.py:3\).*the option `verbose`/),
    ]);
    expect(await lintPython(library, "import some_lib", "some_lib.connect()")).toEqual([]);
  });

  test("a stream that a default holds is redirected around the import, not around the call", async () => {
    expect(await lintPython(HELD, "import some_lib", quietly("some_lib.connect()"))).toHaveLength(1);
    expect(await lintPython(HELD, quietly("import some_lib"), "some_lib.connect()")).toEqual([]);
  });
});
