import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const entry = (code) => `${code}\n${IMPORT_TRANSPORT}\n${SERVE}`;

test.each(
  Object.entries({
    "a redirect covers only the methods that it moves": {
      "index.js": entry(`console.log = console.error;
        console.log("a"); console.table([]);
        console.info("b"); // fix
        process.stdout.write("c"); // fix`),
    },
    "imports run before the entry's own redirect": {
      "index.js": entry('console.log = console.error; import { tool } from "./tool.js"; server.tool("a", tool);'),
      "tool.js": 'console.log("loaded"); // fix\nexport const tool = () => console.log("called");',
    },
    "TypeScript that compiles to CommonJS keeps its order": {
      "tsconfig.json": { compilerOptions: { module: "commonjs" } },
      "index.ts": entry('console.log = console.error; import "./tool";'),
      "tool.ts": 'console.log("loaded");',
    },
    "a guard module covers the imports after it": {
      "index.js": entry('import "./early.js"; import "./guard.js"; import "./late.js";'),
      "early.js": 'console.log("early"); // fix',
      "guard.js": 'import { Console } from "node:console"; globalThis.console = new Console(process.stderr);',
      "late.js": 'console.log("late"); console.dir(1);',
    },
    "a guard module that awaits first does not": {
      "index.js": entry('import "./guard.js"; import "./late.js"; console.log("body");'),
      "guard.js": "await ready(); console.log = console.error;",
      "late.js": 'console.log("late"); // fix',
    },
    "a helper called before and after a redirect": {
      "index.js": entry(`function install() { ["log", "info"].forEach((name) => { console[name] = console.error; }); }
        function early() { console.log("a"); } // fix
        function late() { console.log("b"); }
        early(); if (wanted) install(); early(); late();`),
    },
    "a patch that copies each chunk to a file stops nothing": {
      "index.js": entry(`const real = process.stdout.write.bind(process.stdout);
        const pass = (chunk) => real(chunk);
        process.stdout.write = (chunk) => { if (logFile) logFile.write(chunk); return pass(chunk); };
        console.log("a"); // fix`),
    },
    "nor does one that writes to descriptor 1": {
      "index.js": entry(`import { writeSync } from "node:fs";
        process.stdout.write = (chunk) => { writeSync(1, chunk); return true; };
        console.log("a"); // fix`),
    },
    "a patch that drops what is no message is a filter": {
      "index.js": entry(`const real = process.stdout.write.bind(process.stdout);
        process.stdout.write = (chunk) => chunk.startsWith("{") && real(chunk);
        server.tool("a", () => console.log("a"));`),
    },
    "a gate that start-up opens covers no request": {
      "index.js": entry(`const real = process.stdout.write.bind(process.stdout);
        let isOpen = false;
        process.stdout.write = (chunk) => (isOpen ? real(chunk) : true);
        console.log("loading");
        server.tool("a", () => console.log("a")); // fix
        isOpen = true;`),
    },
    "putting the method back ends it": {
      "index.js": entry(`const original = console.log;
        console.log = () => {};
        console.log("quiet");
        console.log = original;
        console.log("loud"); // fix`),
    },
    "a redirect for another transport does not count": {
      "index.js": entry('if (transport === "http") console.log = console.error;\nconsole.log("a"); // fix'),
    },
  }),
)("%s", (_, files) => expectMarkedReports(files));
