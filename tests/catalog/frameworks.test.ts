/** Builds and runs a server of each framework, with nothing to tell the rules where it starts. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { lint, writeFiles } from "../support/project.ts";
import { SERVERS } from "./fixtures/frameworks.ts";
import { applyRemedies, converse, createSandbox, LIBRARIES, run } from "./sandbox.ts";

const COMPILER_OPTIONS = {
  target: "es2022",
  module: "esnext",
  experimentalDecorators: true,
  emitDecoratorMetadata: true,
};
const MANIFEST = { name: "a", version: "1.0.0", type: "module", bin: "dist/index.js" };

/** Returns the program to run. */
async function build(root, { files, isXmcp }) {
  if (isXmcp) {
    const { code, stdout, stderr } = await run(root, [path.join(LIBRARIES, "xmcp/dist/cli.js"), "build"]);
    expect(code, stdout + stderr).toBe(0);
    return "dist/stdio.js";
  }
  for (const file of Object.keys(files)) {
    const source = fs.readFileSync(path.join(root, file), "utf8");
    writeFiles(root, { [file.replace(/^src(.*)ts$/, "dist$1js")]: ts.transpile(source, COMPILER_OPTIONS) });
  }
  return MANIFEST.bin;
}

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function casesOf(servers) {
  return servers.map((server) => [server.proves, server.starts, server]);
}

function setUp(context, { files, aliases }) {
  const root = createSandbox(context, { "package.json": MANIFEST, ".gitignore": "dist\n.xmcp\n", ...files }, aliases);
  return { root, options: { patterns: ["src"], settings: { root } } };
}

test.concurrent.for(casesOf(SERVERS.filter(({ isHttp }) => !isHttp)))("%s: %s", async ([, , server], context) => {
  const { files, leaks = ["at startup", "in a request"] } = server;
  const { root, options } = setUp(context, server);
  const before = await converse(root, [await build(root, server)], server);
  expect(before, before.stderr).toMatchObject({ isAnswered: true, stdout: leaks.join("\n") });

  const messages = await lint(root, options);
  const texts = messages.map(({ file, line }) => /"([^"\\]*)/.exec(files[file].split("\n")[line - 1])[1]);
  expect(texts.toSorted()).toEqual(leaks.toSorted());
  expect(messages.map(({ message }) => message.includes("at startup"))).toEqual(
    texts.map((text) => text === "at startup" || text === "in a tool's file"),
  );

  await applyRemedies(root, options);
  const after = await converse(root, [await build(root, server)], server);
  expect(after).toMatchObject({ isAnswered: true, stdout: "" });
  for (const text of leaks) expect(after.stderr).toContain(text);
});

test.concurrent.for(casesOf(SERVERS.filter(({ isHttp }) => isHttp)))("%s: %s", async ([, , server], context) => {
  const { root, options } = setUp(context, server);
  expect(await lint(root, options)).toEqual([]);

  const start = `globalThis.port = ${await freePort()}; await import("./${await build(root, server)}");`;
  writeFiles(root, { "start.js": `${start} setTimeout(() => process.exit(), 500);` });
  const { isAnswered, stdout, stderr } = await converse(root, ["start.js"]);
  expect({ isAnswered, stdout }, stderr).toEqual({ isAnswered: false, stdout: expect.stringContaining("at startup") });
  expect(stderr).not.toMatch(/Error/);
});
