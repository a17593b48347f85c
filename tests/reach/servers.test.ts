import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const SERVER = `${IMPORT_TRANSPORT}\n${SERVE}`;

test.each(
  Object.entries({
    "an HTTP-only server": {
      "index.js":
        'import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js"; new SSEServerTransport(); console.log("up");',
    },
    "a host client": {
      "index.js":
        'import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js"; new StdioClientTransport({}); console.log("up");',
    },
    "a transport that the project re-exports": {
      "sdk.js": 'export { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";',
      "index.js": `import { StdioServerTransport } from "./sdk.js";\nconsole.log("up"); // fix\n${SERVE}`,
      "other.js": 'import "./sdk.js"; console.log("other");',
    },
    "a transport that is started in an unfamiliar way": {
      "index.js": `${IMPORT_TRANSPORT}\ncontainer.bind(StdioServerTransport);\nconsole.log("up"); // fix`,
    },
    "a framework whose default is stdio": {
      "index.js":
        'import { FastMCP } from "fastmcp";\nconst server = new FastMCP({});\nconsole.log("up"); // fix\nlaunch(server);',
    },
    "a framework told to use HTTP": {
      "index.js":
        'import { FastMCP } from "fastmcp"; new FastMCP({}).start({ transportType: "httpStream" }); console.log("up");',
    },
    "a framework that loads folders": {
      "src/index.ts": 'import { MCPServer } from "mcp-framework"; new MCPServer().start();',
      "src/tools/echo.ts":
        'import { MCPTool } from "mcp-framework";\nexport default class extends MCPTool { execute() { console.log("a"); } } // fix',
      "src/other/idle.ts": 'console.log("idle");',
    },
    "a hand-written server and its own writer": {
      "index.js": `import readline from "node:readline";
        const send = (reply) => process.stdout.write(JSON.stringify(reply) + "\\n");
        readline.createInterface({ input: process.stdin }).on("line", (line) => {
          console.log("got a request"); // fix
          const text = JSON.stringify(answer(line));
          if (JSON.parse(line).method === "tools/list") console.log(text);
          else send({});
        });`,
    },
    "a wrapper that spawns the built server": {
      "package.json": { bin: "bin/run.js" },
      "bin/run.js": `import { execSync, spawn } from "node:child_process"; import path from "node:path";
        const server = path.join(import.meta.dirname, "..", "dist", "index.js");
        console.log("launching"); // fix
        execSync("npm run build", { stdio: "inherit" }); // fix
        spawn(process.execPath, [server], { stdio: "inherit" });`,
      "src/index.ts": SERVER,
    },
    "a bin that imports the build": {
      "package.json": { bin: "bin/run.js" },
      "bin/run.js": 'console.log("launching"); // fix\nawait import("../build/main.js");',
      "src/main.ts": SERVER,
    },
    "a bin that imports a declared server": {
      "package.json": { main: "src/main.js", bin: "run.js" },
      "run.js": 'console.log("launching"); // fix\nimport("./src/main.js");',
      "src/main.js": SERVER,
    },
    "a bin that reaches the spawn of the server by a computed import": {
      "package.json": { bin: "run.js" },
      "run.js": 'import path from "node:path"; (await import(path.join(import.meta.dirname, "cli.js"))).start();',
      "cli.js": `import { fork } from "node:child_process";
        export function start() { console.log("launching"); fork(new URL("./main.js", import.meta.url)); } // fix`,
      "main.js": SERVER,
    },
    "a library whose user starts the server": {
      "index.js": `${IMPORT_TRANSPORT}
        export class Server {
          constructor() { console.log("made"); } // fix
          async run() { ${SERVE} }
          describe() { console.log("about"); }
        }
        export const printConfig = () => console.log("config");`,
    },
    "a file that git ignores but the server imports": {
      ".gitignore": "generated\n",
      "index.js": `import "./generated/a.js";\n${SERVER}`,
      "generated/a.js": 'console.log("a"); // report',
    },
  }),
)("%s", (_, files) => expectMarkedReports(files));

test("a server that does not parse leaves suggestions", () =>
  expectMarkedReports(
    { "index.js": `${SERVER}\n<<<<<<< HEAD`, "tool.js": 'console.log("a"); // report' },
    { broken: ["index.js"] },
  ));

test("a module that does not parse leaves suggestions behind it", () =>
  expectMarkedReports(
    {
      "index.js": `import "./broken.js"; import "./missing.js";\nconsole.log("up"); // fix\n${SERVER}`,
      "broken.js": 'import { run } from "./tool.js"; function {',
      "tool.js": 'export const run = () => console.log("a"); // report',
      "orphan.js": 'console.log("b");',
    },
    { broken: ["broken.js"] },
  ));

test("an imported program that knows itself by the script's name does not start", () =>
  expectMarkedReports({
    "server.js": `${IMPORT_TRANSPORT} import "./device.js"; ${SERVE}`,
    "device.js": `const isDirect = import.meta.url.endsWith(process.argv[1]) || process.argv[1]?.endsWith("device");
      if (isDirect) console.log("paired");
      if (process.argv[2]?.endsWith(".json")) console.log("configured"); // report`,
  }));

test("a proxy's answers are messages", () =>
  expectMarkedReports({
    "server.js": `${IMPORT_TRANSPORT} ${SERVE}
      server.transport.onmessage = async (message) => {
        process.stdout.write("forwarding"); // fix
        process.stdout.write(JSON.stringify(await forward(message)) + "\\n");
      };`,
  }));

test("a console that is exported as the logger is reported where it stands", () =>
  expectMarkedReports({
    "server.js": `${IMPORT_TRANSPORT} import { logger } from "./logger.js"; logger.info("ready"); ${SERVE}`,
    "logger.js": "export const logger = console; // report",
  }));

test("a wrapper that looks for the server in several places", () =>
  expectMarkedReports({
    "package.json": { bin: "cli.js" },
    "cli.js": `let script = path.join(import.meta.dirname, "build/main.js");
      if (!existsSync(script)) script = path.join(import.meta.dirname, "server.js");
      console.log("starting"); // fix
      spawn("node", [script], { stdio: "inherit" });`,
    "server.js": `${IMPORT_TRANSPORT} ${SERVE}`,
  }));

test("a guard that is misread does not keep a declared program from its server", () =>
  expectMarkedReports({
    "package.json": { bin: "cli.js" },
    "cli.js": `import { serve } from "./server.js";
      console.log("starting"); // fix
      if (hasStdioChild) console.log("bridging");
      else await serve();`,
    "server.js": `${IMPORT_TRANSPORT} export async function serve() { ${SERVE} }`,
  }));

test("a worker is reported only if its script may print", () =>
  expectMarkedReports({
    "server.js": `${IMPORT_TRANSPORT} import { Worker } from "node:worker_threads"; ${SERVE}
      new Worker(new URL("./quiet.js", import.meta.url));
      new Worker(new URL("./loud.js", import.meta.url)); // report
      new Worker(new URL("./missing.js", import.meta.url)); // report
      new Worker(script); // report`,
    "quiet.js":
      'import { parentPort } from "node:worker_threads";\n// Never console.log(text)\nconsole.error("working");',
    "loud.js": 'import "./log.js";',
    "log.js": 'import pino from "pino"; export default pino();',
  }));
