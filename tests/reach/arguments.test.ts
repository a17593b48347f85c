import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const serverOf = (code) => ({ "server.ts": `${IMPORT_TRANSPORT}\n${code}\n${SERVE}` });

test.each(
  Object.entries({
    "a literal, a default and an argument that is left out": `
      function save(format = "text", verbose?, quiet = true) {
        if (format === "text") console.log("table");
        if (format !== "text") console.log("json"); // fix
        verbose && console.log("more");
        if (quiet) return;
        console.log("done");
      }
      server.tool("a", () => save("json"));`,
    "options, through constants, spreads and patterns": `
      const defaults = { color: false };
      function pack({ color, watch = false, ...rest }, options = {}) {
        const { quiet } = options;
        const isLoud = options.loud ?? false;
        if (color || watch || isLoud || !quiet) console.log("a");
        if (rest.other) console.log("b"); // fix
        if (options.style) console.log("c"); // fix
      }
      server.tool("a", ({ style }) => {
        const options = { quiet: true, style, ...(style ? { depth: 1 } : {}) };
        pack({ ...defaults, other: style }, options);
      });`,
    "what only ruled-out code calls, and what is passed on": `
      import { group } from "steps";
      function banner() { console.log("a"); group({ ask: () => console.log("c") }); }
      function inner(options) { [1].forEach(() => { if (!options.quiet) console.log("b"); }); }
      function outer(options) { if (options.banner) banner(); inner(options); }
      server.tool("a", () => outer({ quiet: true }));`,
    "a test of the mode as an argument": `
      function start(silent) { if (!silent) console.log("a"); }
      function show(isTerminal) {
        if (isTerminal === undefined) console.log("b"); // fix
      }
      start(process.env.TRANSPORT === "stdio");
      show(process.stdout.isTTY);`,
    "fields that only the constructor sets": `
      class Logger {
        private shouldLog = process.env.TRANSPORT === "http";
        #silent;
        constructor(private readonly config, { silent }) { this.#silent = silent; }
        info() {
          if (this.shouldLog || this.config.toConsole || !this.#silent) console.log("a");
        }
      }
      const logger = new Logger({ toFile: true }, { silent: true });
      server.tool("a", () => logger.info());`,
    "a default or a fallback that every caller replaces": `
      function one(log = console.log) { log("a"); }
      function two({ log }) { (log ?? console.log)("a"); }
      function three(log = console.log) { log("a"); } // fix
      function notify() {}
      one(console.error); one(notify); two({ log() {} }); three();`,
    "setters that serving does and does not call": `
      let isVerbose = false;
      let isTracing = false;
      const setVerbose = (value) => { isVerbose = value; };
      const setTracing = (value) => { isTracing = value; };
      if (list) { setVerbose(true); process.exit(0); }
      setTracing(process.env.TRACE);
      server.tool("a", () => {
        if (isVerbose) console.log("a");
        if (isTracing) console.log("b"); // fix
      });`,
    "one caller that passes the guard": `
      function log(isLoud) {
        if (isLoud) console.log("a"); // fix
      }
      log(false);
      server.tool("a", () => log(process.env.DEBUG));`,
    "callers that cannot be seen": `
      const one = (isLoud) => isLoud && console.log("a"); // fix
      const two = (isLoud) => isLoud && console.log("a"); // fix
      const three = (isLoud) => isLoud && console.log("a"); // fix
      const four = (isLoud) => isLoud && console.log("a"); // fix
      const five = (times, isLoud) => (isLoud ? console.log("a") : five(times - 1, times === 1)); // fix
      const bound = four.bind(null, true);
      one(false); list.forEach(one); two(...flags); three.call(null, true); bound(); five(3);`,
    "variables and objects that change": `
      let quiet; if (flag) quiet = true;
      const parsed = { verbose: false }; parse(parsed);
      export const shared = { verbose: false };
      function run(options, level) {
        options.debug = process.env.DEBUG;
        level ||= process.env.LEVEL;
        if (options.debug) console.log("a"); // fix
        if (options.other) console.log("b");
        if (level) console.log("c"); // fix
        if (!quiet) console.log("d"); // fix
        if (parsed.verbose) console.log("e"); // fix
        if (shared.verbose) console.log("f"); // fix
        if (shared.other) console.log("g");
      }
      server.tool("a", ({ verbose }) => { shared.verbose = verbose; run({}); });
      run({});`,
    "an object that is made on first use, or changed by a helper": `
      let client = null;
      function connect() {
        if (!client) { console.log("a"); client = new Client(); client.timeout = 5; } // fix
      }
      function check(task) { task.hasFailed = test(); }
      function handle(task) {
        check(task);
        if (task.hasFailed) console.log("b"); // fix
      }
      server.tool("a", () => [connect(), handle({ id: 1 })]);`,
    "fields that change": `
      class Logger {
        isOpen = false;
        private isOn = false;
        private count = 0;
        private isShared = false;
        private config = { debug: false };
        static enable(logger) { logger.isShared = true; }
        update(config) { this.isOn = true; this.count++; Object.assign(this.config, config); }
        info() {
          if (this.isOpen) console.log("a"); // fix
          if (this.isOn) console.log("b"); // fix
          if (this.count) console.log("c"); // fix
          if (this.isShared) console.log("d"); // fix
          if (this.config.debug) console.log("e"); // fix
        }
      }
      class Assigned {
        private isOn = false;
        constructor(options) {
          Object.assign(this, options);
          if (this.isOn) console.log("f"); // fix
        }
      }
      const logger = new Logger(); logger.isOpen = flag; Logger.enable(logger); logger.update(options); logger.info(); new Assigned(options);`,
    "a chain of aliases that doubles at each step": `
      function run(a0) {
        ${Array.from({ length: 60 }, (_, index) => `const a${index + 1} = a${index} || a${index}; if (a${index}) use();`).join(" ")}
        if (a60) console.log("a"); // fix
      }
      run(true);`,
  }),
)("%s", (_, code) => expectMarkedReports(serverOf(code)));

test("what other commands pass does not count", () =>
  expectMarkedReports({
    "package.json": { bin: "cli.js" },
    "cli.js": `import { run } from "./run.js"; await run(parse(process.argv));`,
    "run.js": `export async function run(options) {
        if (options.mcp) return import("./server.js");
        if (options.init) return console.log("created");
        if (options.remote) console.log("cloning"); // report
      }`,
    "server.js": `${IMPORT_TRANSPORT} import { run } from "./run.js";
      server.tool("pack", ({ remote }) => run({ remote }));
      ${SERVE}`,
  }));
