/** An autofix needs proof, and a withheld one says why. */
import { expect, test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";

const messageOf = async (files) => (await expectMarkedReports(files))[0].message;
const program = (code) => ({ "cli.js": `${IMPORT_TRANSPORT}\n${code}` });

test("a write that another command runs names that command's call", async () => {
  const message = await messageOf(
    program(`const table = () => console.log("rows"); // report
      if (process.argv[2] === "list") {
        table();
      } else { table(); ${SERVE} }`),
  );
  expect(message).toContain("There is no autofix, since cli.js:4 runs it outside serving too.");
  expect(message).not.toContain("Use console.error");
});

test("a write that a tool captures names the capture", async () => {
  const message = await messageOf(
    program(`const table = () => console.log("rows"); // report
      server.tool("a", () => {
        const [real, rows] = [console.log, []];
        console.log = (row) => rows.push(row);
        try { table(); } finally { console.log = real; }
        return rows;
      });
      table(); ${SERVE}`),
  );
  expect(message).toContain("since cli.js:5 captures this output");
});

test("a route with a guess names it", async () => {
  const message = await messageOf(
    program(`import { schedule } from "unheard-of";
      schedule(() => console.log("tick")); // report
      ${SERVE}`),
  );
  expect(message).toContain("only a guess that what cli.js:3 hands over is called");
});

test.each(
  Object.entries({
    "a banner that every command prints": `
      console.log("banner"); // fix
      if (process.argv[2] === "list") console.log("rows"); else ${SERVE}`,
    "start-up output that a flag asks for": `
      if (process.argv.includes("--timings")) console.log("timings"); // report
      if (process.env.DEBUG) console.log("debugging"); // fix
      if (process.argv[2] === "list") list(); else ${SERVE}
      function list() {}`,
    "a flag that may be a mode of its own, beside the flag that serves": `
      const { values } = (await import("node:util")).parseArgs();
      if (values.list) console.log("rows"); // report
      if (values.mcp) {
        if (values.chatty) console.log("serving"); // fix
        ${SERVE}
      }`,
    "one action for all the commands of a table": `
      import { program } from "commander";
      for (const each of [{ isQuiet: true, async run() { ${SERVE} } }, { run() {} }])
        program.command(each.name).action(() => {
          if (!each.isQuiet) console.log("running"); // report
          each.run();
        });
      program.parse();`,
    "the usage that cac's program prints for no command": `
      import { cac } from "cac";
      const cli = cac();
      cli.command("mcp").action(async () => { ${SERVE} });
      cli.parse(process.argv, { run: false });
      if (!cli.matchedCommand) console.log("usage");
      await cli.runMatchedCommand();`,
    "a dry run, which makes the transport and never connects it": `
      const transport = new StdioServerTransport();
      console.log("starting"); // fix
      if (process.env.DRY_RUN) console.log("all is well"); // report
      else { await server.connect(transport); console.log("up"); } // fix`,
    "a notice that an option and one command skip": `
      import { program } from "commander";
      program.hook("preAction", (_, { name: command, isTerse }) => {
        if (!isTerse && command !== "config") console.log("we count your runs"); // report
      });
      program.command("config").action(() => {});
      program.command("mcp").action(async () => { ${SERVE} });
      program.parse();`,
    "the sink of a stream that every command logs to": `
      import { Subject } from "rxjs";
      const lines = new Subject();
      lines.forEach((line) => console.log(line)); // report
      const list = () => lines.next("rows");
      if (process.argv[2] === "list") list(); else { lines.next("up"); ${SERVE} }`,
    "another transport, which is made in a route": `
      const note = () => console.log("up"); // fix
      function serveHttp() {
        app.get("/sse", () => server.connect(new SSEServerTransport()));
        app.listen(80, note);
      }
      if (process.env.PORT) serveHttp(); else { note(); ${SERVE} }`,
    "a print before a filter that stays": `
      const note = () => console.log("up"); // fix
      note();
      console.log = (...words) => keep(words);
      server.tool("a", note); ${SERVE}`,
    "a logger that every command shares": `
      import winston from "winston";
      const log = winston.createLogger({ transports: [new winston.transports.Console()] }); // report
      if (process.argv[2] === "list") log.info("rows"); else { log.info("up"); ${SERVE} }`,
    "one that takes its stream when it is made": `
      import pino from "pino";
      const log = pino(); // report
      if (process.argv[2] === "list") log.child({}).info("rows"); else { log.info("up"); ${SERVE} }`,
    "a console method that another command calls through the same object": `
      const out = {
        row: console.log, // report
        note: console.log, // fix
      };
      if (process.argv[2] === "list") out.row("a"); else { out.row("a"); out.note("b"); ${SERVE} }`,
    "code that a not-serving comment shares with the server": `
      const frame = () => console.log("a"); // report
      const hint = () => console.log("b");
      // mcp-stdio: not-serving -- needs a person
      function menu() { frame(); hint(); }
      server.tool("a", () => [menu(), frame()]); ${SERVE}`,
    cac: `
      import { cac } from "cac";
      const cli = cac();
      cli.command("list").action(() => console.log("rows"));
      cli.command("mcp").action(async () => { console.log("up"); ${SERVE} }); // fix
      cli.parse();`,
    citty: `
      import { defineCommand, runMain } from "citty";
      const list = defineCommand({ run() { console.log("rows"); } });
      const mcp = defineCommand({ async run() { console.log("up"); ${SERVE} } }); // fix
      runMain(defineCommand({ subCommands: { list, mcp } }));`,
  }),
)("%s", (_, code) => expectMarkedReports(program(code)));

test("oclif's commands are files that nothing imports", () =>
  expectMarkedReports({
    "package.json": { bin: "bin/run.js", oclif: { commands: "./commands" } },
    "bin/run.js": 'import { execute } from "@oclif/core"; await execute({ dir: import.meta.url });',
    "out.js": 'export const table = () => console.log("rows"); // report',
    "commands/list.js": `import { Command } from "@oclif/core"; import { table } from "../out.js";
      export default class extends Command { run() { console.log("list"); table(); } }`,
    "commands/mcp.js": `${IMPORT_TRANSPORT} import { Command } from "@oclif/core"; import { table } from "../out.js";
      export default class extends Command { async run() { console.log("up"); table(); ${SERVE} } } // fix`,
  }));

test("where a command is loaded by an unknown name, a file that the command line imports gets no fix", () =>
  expectMarkedReports({
    "cli.js": `import "./out.js";
      if (process.argv[2] === "mcp") await import("./mcp.js"); else await run();
      async function run() { (await import(process.argv[2])).main(); }`,
    "out.js": 'export const table = () => console.log("rows"); // report',
    "own.js": 'export const note = () => console.log("note"); // fix',
    "mcp.js": `${IMPORT_TRANSPORT} import { table } from "./out.js"; import { note } from "./own.js";
      server.tool("a", () => [table(), note()]); ${SERVE}`,
  }));

test("with no server, a lone file is fixed and a declared program is not", async () => {
  await expectMarkedReports({ "a.js": 'console.log("a"); // fix' });
  await expectMarkedReports({ "package.json": { main: "a.js" }, "a.js": 'console.log("a"); // fix' });
  expect(await messageOf({ "package.json": { bin: "a.js" }, "a.js": 'console.log("a"); // report' })).toContain(
    "the project declares a program",
  );
});

test("a declared program is no test, but a package among fixtures is", () =>
  expectMarkedReports(
    {
      "package.json": { bin: "test-mcp.js" },
      "test-mcp.js": `${IMPORT_TRANSPORT} ${SERVE} console.log("a"); // fix`,
      "packages/e2e/package.json": { bin: "src/main.js" },
      "packages/e2e/src/main.js": `${IMPORT_TRANSPORT} ${SERVE} console.log("a"); // fix`,
      "tests/fixtures/loud/package.json": { bin: "main.js" },
      "tests/fixtures/loud/main.js": `${IMPORT_TRANSPORT} ${SERVE} console.log("a");`,
    },
    { settings: { root: "." } },
  ));

test("what one of a table's modules prints as it loads is no banner", () =>
  expectMarkedReports({
    "cli.js": `const commands = { mcp: () => import("./mcp.js"), list: () => import("./list.js") };
      (await commands[process.argv[2]]()).run();`,
    "mcp.js": `${IMPORT_TRANSPORT} export async function run() { ${SERVE} }`,
    "list.js": 'console.log("NAME SIZE"); // report\nexport function run() {}',
  }));

test("a method that a logger is made from writes where that logger is called", () =>
  expectMarkedReports({
    ...program(`import { paint } from "./paint.js";
      const done = paint(console.log);
      const note = paint(console.log); // report
      const trace = paint(console.debug); // fix
      if (process.argv[2] === "build") { done("built"); note("a"); } else { note("b"); trace("c"); ${SERVE} }`),
    "paint.js": "export const paint = (sink) => (text) => sink(text);",
  }));
