import { describe, expect, test } from "vitest";
import { expectMarkedReports } from "../support/marked.ts";
import { applyFix, createProject, lint } from "../support/project.ts";

const IMPORTS = `import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";`;
const MAKE = "const client = new Client(info), transport = new StdioClientTransport(options);";
const PIPE = 'new StdioClientTransport({ command, stderr: "pipe" })';

const expectMarked = (text, file = "host.ts") => expectMarkedReports({ [file]: text }, { presets: ["client"] });

/** Each snippet follows the imports and `start`, and marks the lines that are reported. */
function testSnippets(snippets, start = MAKE) {
  test.each(snippets)("%s", (code) => expectMarked(`${IMPORTS}\n${start}\n${code}`));
}

describe("no-manual-transport-start", () => {
  testSnippets([
    "await transport.start(); // report\nawait client.connect(transport);",
    "await client.connect(transport);\nawait transport.start(); // report",
    "async function open(given) { await client.connect(given); }\nawait transport?.start(); // report\nawait open(transport);",
    `class Host {
      #transport = new StdioClientTransport(options);
      async prepare() { await this.#transport.start(); } // report
      async open() { await client.connect(this.#transport); }
    }`,
    "await transport.start();\ntransport.onmessage = forward;",
    "const probe = new StdioClientTransport(options);\nawait probe.start();\nawait client.connect(transport);",
    "if (isProxy) await transport.start();\nelse await client.connect(transport);",
    "async function open() {\nif (isProxy) { await transport.start(); return; }\nawait client.connect(transport);\n}",
    "await transport.start();\ntransport.start = async () => {};\nawait client.connect(transport);",
    `let current = new StdioClientTransport(options);
    await current.start();
    await current.close();
    current = new StdioClientTransport(options);
    await client.connect(current);`,
    "class Own extends StdioClientTransport { async start() {} }\nconst own = new Own(options);\nawait own.start();\nawait client.connect(own);",
  ]);
});

describe("require-awaited-connect", () => {
  testSnippets([
    "client.connect(transport); // report\nawait sleep(1000);",
    "void client.connect(transport); // report",
    "const unused = client.connect(transport); // report",
    "isReady || client.connect(transport); // report",
    "imported.connect(transport); // report",
    "function open(given: Client) { given.connect(other); } // report",
    "class Host { constructor(private inner: Client) {} open() { this.inner.connect(other); } } // report",
    "await client.connect(transport);",
    "const open = () => client.connect(transport);",
    "client.connect(transport).catch(report);",
    "await Promise.race([client.connect(transport), timeout]);",
    "const ready = client.connect(transport);\nawait ready;",
    "state.ready = client.connect(transport);",
    "export const ready = client.connect(transport);",
    "socket.connect(port);\nserver.connect(serverTransport);",
    "function open(client) { client.connect(); }",
  ]);
});

describe("no-swallowed-errors", () => {
  testSnippets([
    "transport.onerror = () => {}; // report",
    "client.onerror = function () { /* ignored */ }; // report",
    "const noop = () => undefined;\nclient.onerror = noop; // report",
    "client.onerror = (error) => { if (error instanceof SyntaxError) return; log(error); }; // report",
    'client.onerror = (error) => { if (error.name !== "SyntaxError") log(error); }; // report',
    'const isNoise = (error) => error.message.includes("JSON");\nclient.onerror = (error) => { if (!isNoise(error)) log(error); }; // report',
    "client.onerror = log;",
    "client.onerror = (error) => { lastError = error; };",
    "client.onerror = undefined;",
    "client.onerror = (error) => { if (error instanceof SyntaxError) return debug(error); log(error); };",
    'client.onerror = (error) => { if (error instanceof SyntaxError && error.message.includes("Banner")) return; log(error); };',
    'client.onerror = (error) => { if (error.name === "AbortError") return; log(error); };',
    "client.onerror = (error) => { if (error instanceof Error) return log(error); };",
    "client.onerror = (error) => { try { if (error instanceof SyntaxError) return; } finally { log(error); } };",
    "async function stop() { client.onerror = () => {}; await client.close(); }",
    "client.onerror = log;\nawait client.connect(transport);\nclient.onerror = () => {};\nawait client.close();",
    "socket.onerror = () => {};",
  ]);
});

describe("no-unread-stderr", () => {
  testSnippets(
    [
      `await client.connect(${PIPE}); // report`,
      `const transport = ${PIPE}; // report\ntransport.stderr.setEncoding("utf8").on("error", log);`,
      'const options = { command, stderr: "pipe" }; // report\nawait client.connect(new StdioClientTransport(options));',
      `class Host { open() { this.transport = ${PIPE}; } } // report`,
      `const transport = ${PIPE};\ntransport.stderr?.on("data", log);`,
      `const transport = ${PIPE};\ntransport.stderr.pipe(process.stderr);`,
      `const transport = ${PIPE};\nfor await (const chunk of transport.stderr) log(chunk);`,
      `const { stderr } = ${PIPE};\ncreateInterface({ input: stderr });`,
      `watch(${PIPE});`,
      `export function make() { return ${PIPE}; }`,
      `module.exports.transport = ${PIPE};`,
      `const connection = {};\nconnection.transport = ${PIPE};\nwatch(connection);`,
      `export class Host { open() { this.transport = ${PIPE}; } get pipe() { return this.transport; } }`,
      `await client.connect(${PIPE});\nclient.transport.stderr.on("data", log);`,
      'new StdioClientTransport({ command, stderr: "inherit" });',
      'spawn(command, { stderr: "pipe" });',
    ],
    "",
  );
});

describe("no-stderr-as-failure", () => {
  const onData = (body) => `transport.stderr.on("data", (chunk) => { ${body} });`;
  testSnippets([
    `${onData("reject(new Error(chunk));")} // report`,
    `${onData("log(chunk); void client.close();")} // report`,
    `${onData("const text = chunk.toString().trim(); if (text.length > 0 && !settled) throw new Error(text);")} // report`,
    'transport.stderr.once("data", reject); // report',
    "for await (const chunk of transport.stderr) throw new Error(chunk); // report",
    `let output = "";\n${onData("output += chunk;")}\nawait client.connect(transport);\nif (output) throw new Error(output); // report`,
    onData("log(chunk);"),
    onData('if (chunk.includes("FATAL")) reject(chunk);'),
    onData('if (!chunk.includes("FATAL")) return; reject(chunk);'),
    onData("if (isStrict) reject(chunk);"),
    onData("file.write(chunk); file.close();"),
    onData("for (const line of lines(chunk)) if (isLog(line)) return; reject(chunk);"),
    onData('switch (levelOf(chunk)) { case "info": return; } reject(chunk);'),
    'transport.stderr.on("error", reject);',
    `let output = "";\n${onData("output += chunk;")}\ntry { await client.connect(transport); } catch (error) { if (output) throw new Error(output); }`,
    'child.stderr.on("data", reject);',
  ]);
});

describe("no-remove-all-listeners", () => {
  testSnippets([
    "transport.stderr?.removeAllListeners(); // report",
    '(transport as any)._process.stdout.removeAllListeners("data"); // report',
    'const child = transport["_process"];\nchild.removeAllListeners(); // report',
    'transport.stderr.off("data", log);',
    "emitter.removeAllListeners();\nchild.stdout.removeAllListeners();",
  ]);
});

test.each([
  ["host.ts", 'import { Client as Mcp } from "@modelcontextprotocol/client";'],
  ["host.cjs", 'const { Client: Mcp } = require("@modelcontextprotocol/sdk/client/index.js");'],
  ["host.mjs", 'const { Client: Mcp } = await import("@modelcontextprotocol/sdk/dist/esm/client/index.js");'],
])("the client is known in %s by %s", (file, load) =>
  expectMarked(`${load}\nnew Mcp(info).connect(transport); // report`, file),
);

test("another package's Client is not", () =>
  expectMarked('import "@modelcontextprotocol/client";\nimport { Client } from "pg";\nnew Client().connect();'));

test.each([
  [`${MAKE} await transport.start(); await client.connect(transport);`, [`${MAKE}  await client.connect(transport);`]],
  [`${MAKE} client.connect(transport);`, [`${MAKE} await client.connect(transport);`]],
  [`${MAKE} function open() { client.connect(transport); }`, []],
  [`${PIPE};`, ["inherit", "ignore"].map((value) => `${PIPE.replace("pipe", value)};`)],
])("the suggestions for %s", async (code, expected) => {
  const text = `${IMPORTS}\n${code}`;
  const [{ suggestions = [] }] = await lint(createProject({ "host.js": text }), { presets: ["client"] });
  expect(suggestions.map(({ fix }) => applyFix(text, fix))).toEqual(expected.map((after) => `${IMPORTS}\n${after}`));
});
