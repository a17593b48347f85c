import { expect, test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const entry = (code) => `${IMPORT_TRANSPORT}\n${code}\n${SERVE}`;

test.each(
  Object.entries({
    "imports, re-exports and namespaces": {
      "index.ts": entry(
        'import * as tools from "./tools/index.js"; import type { T } from "./types.js"; server.tool("a", tools.save);',
      ),
      "tools/index.ts": 'export * from "./save.js"; export { default as unused } from "./unused.js";',
      "tools/save.ts":
        'export function save() {\n console.log("save"); // fix\n}\nexport const other = () => console.log("other");',
      "tools/unused.ts": 'console.log("loaded"); // fix\nexport default () => console.log("unused");',
      "types.ts": 'console.log("types"); export type T = 1;',
      "orphan.ts": 'console.log("orphan");',
    },
    CommonJS: {
      "index.cjs": `const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
        const { used } = require("./a.cjs"); used(); require("./b.cjs").used(); new StdioServerTransport();`,
      "a.cjs":
        'function used() {\n console.log("a"); // fix\n}\nfunction idle() { console.log("idle"); }\nmodule.exports = { used, idle };',
      "b.cjs":
        'exports.used = () => console.log("b"); // fix\nexports.idle = () => console.log("idle");\nif (require.main === module) exports.idle();',
    },
    "methods, by name": {
      "index.js": entry(
        'import { Store } from "./store.js"; const handle = (store) => store.save(); server.tool("a", () => handle(new Store()));',
      ),
      "store.js": `export class Store {
          constructor() { console.log("made"); } // fix
          save() { this.#flush(); }
          #flush() { console.log("flush"); } // fix
          dump() { console.log("dump"); }
        }
        export class Other { save() { console.log("other"); } }
        export const dump = (store) => store.dump();`,
    },
    "methods that a framework calls": {
      "index.ts": entry(`import { Base, Tool } from "framework";
        class A extends Base { handle() { console.log("a"); } } // report
        class B { @Tool() run() { console.log("b"); } } // fix
        class C { idle() { console.log("c"); } }
        new A(); new B(); new C();
        server.addTool({ execute() { console.log("d"); } }); // fix`),
    },
    "a console method kept in an object": {
      "index.js": entry('import { logger } from "./logger.js"; logger.info("a");'),
      "logger.js": "export const logger = {\n info: console.log, // fix\n print: console.log,\n};",
    },
    "a method with the name of the one that serves": {
      "index.js": `${IMPORT_TRANSPORT} import ora from "ora"; import { build } from "./build.js";
        if (setup) { console.log("setup"); ora().start(); } else build().start();`,
      "build.js": `${IMPORT_TRANSPORT} class Server { async start() {
          console.log("start"); // fix
          ${SERVE} } }
        export const build = () => new Server();`,
    },
    "a script that shares a function": {
      "index.js": entry('import { print, log } from "./out.js"; print(); log();'),
      "out.js":
        'export const print = () => console.log("a"); // report\nexport const log = () => console.log("b"); // fix',
      "scripts/report.js": 'import { print } from "../out.js"; print(); console.log("done");',
      "tests/out.test.js": 'import { log } from "../out.js"; import "../index.js"; log(); console.log("tested");',
      "out.spec.int.js": 'import { log } from "./out.js"; log();',
    },
    "computed imports": {
      "src/index.js": entry("(await import(`./tools/${name}.js`)).run();"),
      "src/tools/a.js":
        'export function run() {\n console.log("a"); // fix\n}\nexport const idle = () => console.log("b");',
      "src/other/b.js": 'console.log("b");',
    },
    "tsconfig paths, subpath imports and unbuilt workspace siblings": {
      "package.json": { workspaces: ["packages/*"] },
      "packages/app/package.json": { imports: { "#lib/*": "./dist/lib/*.js" } },
      "packages/app/tsconfig.json": '\uFEFF{ // aliases\r\n "compilerOptions": { "paths": { "@/*": ["./src/*"] }, }, }',
      "packages/app/src/index.ts": entry('import "@/a"; import "#lib/b"; import { run } from "@acme/core"; run();'),
      "packages/app/src/a.ts": 'console.log("a"); // fix',
      "packages/app/src/lib/b.ts": 'console.log("b"); // fix',
      "packages/core/package.json": { name: "@acme/core", exports: { ".": { import: "./dist/main.js" } } },
      "packages/core/src/main.ts": 'export const run = () => console.log("core"); // fix',
    },
    "a guard in another file": {
      "index.js": entry(
        'import { isRemote, quiet } from "./env.js"; if (isRemote()) console.log("a"); if (!quiet) console.log("b");',
      ),
      "env.js":
        'export const isRemote = () => process.env.TRANSPORT === "sse"; export const quiet = process.env.TRANSPORT === "stdio";',
    },
  }),
)("%s", (_, files) => expectMarkedReports(files));

test("a message names the phase and the route", async () => {
  const messages = await expectMarkedReports({
    "src/index.js": entry(`import { registerTools } from "./tools.js";
      console.log("a"); // fix
      registerTools();
      process.on("SIGTERM", function stop() { console.log("b"); }); // fix`),
    "src/tools.js":
      'function save() { console.log("c"); } // fix\nexport function registerTools() { server.registerTool("save", {}, save); }',
  });
  expect(messages.map(({ message }) => message)).toEqual([
    "console.log writes to stdout at startup (src/index.js), where only MCP messages may go. Use console.error.",
    "console.log writes to stdout at shutdown (src/index.js -> stop), where only MCP messages may go. Use console.error.",
    "console.log writes to stdout while a request is handled (src/index.js -> registerTools -> save), where only MCP messages may go. Use console.error.",
  ]);
});
