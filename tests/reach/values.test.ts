/** The console, streams and options, wherever they are handed. */
import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

test.each(
  Object.entries({
    "the console as a default, which one function logs to and one only complains to": `
      function sow(log = console) { log.info("a"); } // report
      function weed(log = console) { log.error("a"); }
      function reap(log = console) { log.info("a"); }
      sow(); weed(); reap({ info() {} });`,
    "the console in a field": `
      class Kettle {
        constructor(options = {}) { this.log = options.log || console; } // report
        boil() { this.log.debug("a"); }
      }
      server.tool("a", () => new Kettle().boil());`,
    "a console that is handed on after a redirect": `
      Object.assign(console, new console.Console(process.stderr));
      const tell = (log) => log.info("a");
      tell(console);`,
    "a stream that is written to, and one that is only measured": `
      const draw = (out) => out.write("a");
      const widthOf = (out) => out.columns;
      draw(process.stdout); // report
      widthOf(process.stdout);`,
    "the stream that the transport is given": `
      const connect = (out) => server.connect(new StdioServerTransport(process.stdin, out));
      connect(process.stdout);`,
    "an alias, which is reported once": `
      const out = process.stdout;
      out.write("a"); // fix`,
    "options that reach a spawn by a parameter, a default or a spread": `
      import { spawnSync } from "node:child_process";
      const git = (options) => spawnSync("git", ["pull"], options);
      git({ stdio: "pipe" });
      git({ stdio: "inherit" }); // report
      function make({ stdio = "inherit" } = {}) { spawnSync("make", { stdio }); } // report
      function tar({ stdio = "inherit" } = {}) { spawnSync("tar", { stdio }); }
      const zip = (more) => spawnSync("zip", { stdio: "inherit", ...more }); // report
      make(); tar({ stdio: "ignore" }); zip(); paint({ colour: "inherit" });`,
    "a child whose streams every serving caller pipes": `
      import { spawn } from "node:child_process";
      const launch = ({ isHeard }) => spawn("make", { stdio: isHeard ? "inherit" : "pipe" });
      launch({ isHeard: false });`,
    "two objects of one class with different settings": `
      class Bell {
        constructor({ isMuted = false } = {}) { this.isMuted = isMuted; }
        ring() { if (!this.isMuted) console.log("a"); } // fix
        toll() { if (!this.isMuted) console.log("b"); }
      }
      new Bell().ring(); new Bell({ isMuted: true }).toll();`,
    "a field that a constructor's helper changes only sometimes": `
      class Horn {
        isOn = true;
        constructor() { if (process.env.HUSH) this.mute(); }
        mute() { this.isOn = false; }
        blow() { if (this.isOn) console.log("a"); } // fix
      }
      new Horn().blow();`,
    "a flag in an AsyncLocalStorage": `
      import { AsyncLocalStorage } from "node:async_hooks";
      const context = new AsyncLocalStorage();
      function work() {
        if (!context.getStore()?.isSilent) console.log("a");
        if (context.getStore()?.isTraced) console.log("b"); // fix
      }
      server.tool("a", ({ isTraced }) => context.run({ isSilent: true, isTraced }, work));`,
    "the procedures of a router": `
      import { os } from "@orpc/server";
      const router = { list: os.input({}).handler(() => console.log("rows")) };`,
    "methods of one name in two classes": `
      class Oven { run() { console.log("a"); } } // fix
      class Mill { run() { console.log("b"); } }
      const machines = { oven: new Oven(), mill: new Mill() };
      machines.oven.run();`,
    "a name on what a request brought": `
      server.tool("a", ({ transport, isStdio }) => {
        if (transport === "http") console.log("a"); // fix
        if (!isStdio) console.log("b"); // fix
      });`,
    "a flag that start-up sets before anything logs": `
      let isDiverted = false;
      const say = (text) => (isDiverted ? process.stderr : process.stdout).write(text);
      isDiverted = true;
      server.tool("a", () => say("a"));`,
    "a stream that is only flushed, or given a message": `
      const flush = (stream) => stream.write("", () => {});
      const refuse = (stream) => stream.write(JSON.stringify({ jsonrpc: "2.0", id: null, error: {} }) + "\\n");
      const record = (stream) => stream.write(JSON.stringify({ level: "info" }) + "\\n");
      flush(process.stdout);
      refuse(process.stdout);
      record(process.stdout); // report`,
    "an OAuth provider, which the SDK's client calls": `
      import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
      class Provider {
        redirectToAuthorization(url) { console.log(url); } // report
        describe() { console.log("a provider"); }
      }
      new StreamableHTTPClientTransport(url, { authProvider: new Provider() });`,
    "a descriptor that a helper is given": `
      import { writeSync } from "node:fs";
      const put = (fd, text) => writeSync(fd, text); // report
      const warn = (fd, text) => writeSync(fd, text);
      put(1, "ready"); put(2, "ready"); warn(2, "ready");`,
    "a patch that keeps replies away for the length of an await, in a request and at startup": `
      async function inRequest(work) {
        const real = process.stdout.write;
        process.stdout.write = () => true; // report
        try { await work(); } finally { process.stdout.write = real; }
      }
      async function atStart(work) {
        const real = process.stdout.write;
        process.stdout.write = () => true;
        try { await work(); } finally { process.stdout.write = real; }
      }
      await atStart(load);
      server.tool("a", () => inRequest(load));`,
    "a filter that passes messages to the prototype's write": `
      process.stdout.write = (text) =>
        text.startsWith("{") && Object.getPrototypeOf(process.stdout).write.call(process.stdout, text);`,
    "the keys and values that a loop or a spread takes from a Map": `
      const tools = new Map([["a", { run() { console.log("a"); } }]]); // fix
      const owners = new Map();
      for (const [name, tool] of tools) { owners.set(process.env.ALIAS, name); server.tool(name, tool.run); }
      server.tool("b", ({ alias }) => { if (owners.get(alias)) console.log("b"); }); // fix
      const hooks = new Map().set("c", () => console.log("c")); // fix
      [...hooks].forEach(([, hook]) => hook());`,
    "a promise of nothing, which is true all the same": `
      let loading = null;
      async function load() {}
      server.tool("a", () => { if (loading) console.log("a"); loading = load(); }); // fix
      server.tool("b", async () => { if (await load()) console.log("b"); });`,
    "what the second function of then gives": `
      import { access } from "node:fs/promises";
      const exists = await access("notes").then(() => true, () => false);
      if (!exists) console.log("a"); // fix`,
    "functions that are taken out of a list or an iterator": `
      const [spliced, indexed, stepped] = [[], [], new Map()];
      spliced.push(() => console.log("a")); // fix
      indexed.push(() => console.log("b")); // fix
      stepped.set("c", { close: () => console.log("c") }); // fix
      for (const each of spliced.splice(0)) each();
      indexed[0]();
      stepped.values().next().value.close();`,
    "words that the runtime makes": `
      class Kettle {}
      if (Kettle.name === "Kettle") console.log("a"); // fix
      if (String(true) === "true") console.log("b"); // fix
      "c".replace(/c/, (letter) => console.log(letter)); // fix`,
    "options that leak for some values of the environment": `
      import pino from "pino";
      pino({}, process.env.FILE ? pino.destination(process.env.FILE) : undefined); // fix
      pino(pino.destination(process.env.FILE ?? 1)); // fix
      pino(pino.destination(process.env.FILE ?? 2));`,
  }),
)("%s", (_, code) => expectMarkedReports({ "server.js": `${IMPORT_TRANSPORT}\n${code}\n${SERVE}` }));

test("a JSX element at the top level runs its components only once it is handed on", () =>
  expectMarkedReports({
    "server.tsx": `${IMPORT_TRANSPORT}
      import { render, Box } from "ink";
      function Idle() { console.log("a"); }
      function Inner() { console.log("b"); } // report
      function Shown() { return <Inner />; }
      export const slots = { idle: <Idle /> };
      render(<Box><Box><Box><Box><Shown /></Box></Box></Box></Box>); // report
      ${SERVE}`,
  }));
