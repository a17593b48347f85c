/** A module that Node is told to load first. Each server is run, and is reported exactly when it prints to stdout. */
import { expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { run } from "../support/run.ts";
import { configOf, OWN_SERVER } from "./support.ts";

const FILES = {
  "bin/hush.cjs": "console.log = console.error;",
  "bin/loud.cjs": 'console.log("traced");',
  "src/store.js": 'console.log("opened");',
  "src/server.js": `import "./store.js";\nconst server = { connect() {} };\n${OWN_SERVER}`,
};

const HEAD = `#!/usr/bin/env node
import { fork, spawn } from "node:child_process";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
const here = path.dirname(fileURLToPath(import.meta.url));
const hush = path.join(here, "hush.cjs");
const main = path.join(here, "../src/server.js");
const stdio = "inherit";`;

const manifest = (fields) => ({ "package.json": { type: "module", ...fields } });
const wrapper = (call) => ({ ...manifest({ bin: "bin/notes.js" }), "bin/notes.js": `${HEAD}\n${call}` });
const scripted = (start, others) => manifest({ scripts: { start, ...others } });

async function expectPrinting(files, line, expected) {
  const root = createProject({ ...FILES, ...manifest(), ...files }, { installed: true });
  const { status, stdout } = run(root, "sh", ["-c", line]);
  expect({ status, prints: stdout !== "" }).toEqual({ status: 0, prints: expected.length > 0 });
  expect((await lint(root)).map(({ file }) => file)).toEqual(expected);
}

test.each([
  'spawn(process.execPath, ["--import", new URL("./hush.cjs", import.meta.url).href, main], { stdio });',
  'spawn("node", ["--no-warnings", "--require", hush, main, ...process.argv.slice(2)], { stdio });',
  "spawn(process.execPath, [`--import=${pathToFileURL(hush).href}`, main], { stdio });",
  'spawn(process.execPath, ["--import", pathToFileURL(hush).toString(), main], { stdio });',
  "spawn(process.execPath, [main], { stdio, env: { ...process.env, NODE_OPTIONS: `--require ${hush}` } });",
  'fork(main, [], { execArgv: ["-r", hush] });',
])("a wrapper's redirect counts: %s", (call) => expectPrinting(wrapper(call), "node bin/notes.js", []));

test.each([
  [
    "a package script",
    scripted("node --import ./bin/hush.cjs src/server.js", { dev: "node src/server.js" }),
    "npm -s start",
  ],
  ["NODE_OPTIONS", scripted("NODE_OPTIONS='-r ./bin/hush.cjs' node src/server.js"), "npm -s start"],
  [
    "a shell script that is the bin",
    {
      ...manifest({ bin: "bin/notes" }),
      "bin/notes": '#!/bin/sh\nexec node --require "$(pwd)/bin/hush.cjs" \\\n  "$(dirname "$0")/../src/server.js" "$@"',
    },
    "sh bin/notes",
  ],
  [
    "a hashbang",
    {
      ...manifest({ bin: "src/server.js" }),
      "src/server.js": `#!/usr/bin/env -S node --import ./bin/hush.cjs\n${FILES["src/server.js"]}`,
    },
    "chmod +x src/server.js && src/server.js",
  ],
  [
    "a client's config",
    configOf("node src/server.js", { env: { NODE_OPTIONS: "--import=./bin/hush.cjs" } }),
    "NODE_OPTIONS=--import=./bin/hush.cjs node src/server.js",
  ],
  [
    "a Dockerfile",
    { Dockerfile: 'FROM node\nCOPY . /app\nCMD ["node", "-r", "/app/bin/hush.cjs", "/app/src/server.js"]' },
    "node -r ./bin/hush.cjs src/server.js",
  ],
])("the redirect counts in %s", (_, files, line) => expectPrinting(files, line, []));

test.each([
  ["the flag comes after the script", wrapper('spawn("node", [main, "-r", hush], { stdio });'), "node bin/notes.js"],
  [
    "the server is a bin by itself too",
    {
      ...wrapper('spawn("node", ["-r", hush, main], { stdio });'),
      ...manifest({ bin: { a: "bin/notes.js", b: "src/server.js" } }),
    },
    "node src/server.js",
  ],
  [
    "a config starts it without",
    { ...scripted("node -r ./bin/hush.cjs src/server.js"), ...configOf("node src/server.js") },
    "node src/server.js",
  ],
  [
    "only tests preload it",
    scripted("node src/server.js", { test: "node -r ./bin/hush.cjs src/server.js" }),
    "npm -s start",
  ],
])("it does not count if %s", (_, files, line) => expectPrinting(files, line, ["src/store.js"]));

test("a preloaded module's own print is reported", () =>
  expectPrinting(scripted("node -r ./bin/loud.cjs -r ./bin/hush.cjs src/server.js"), "npm -s start", ["bin/loud.cjs"]));
