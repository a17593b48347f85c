/** Arbitrary small servers. Each print has a line of its own, and prints its place: `a.js:7`. */
import fc from "fast-check";

const MODULES = ["a", "b", "c"];

const PRINTS = [
  "console.log(HERE);",
  "console.info(HERE);",
  'console["debug"](HERE);',
  "console.dirxml(HERE);",
  "console.error(HERE);",
  'process.stdout.write(HERE + "\\n");',
  'fs.writeSync(1, HERE + "\\n");',
];

const REDIRECTS = [
  "console.log = console.error;",
  "Object.assign(console, new console.Console(process.stderr));",
  "console._stdout = process.stderr;",
];

/** The server runs with `DEBUG` set and `TRANSPORT` unset. */
const BRANCHES = [
  (yes) => `if (process.env.DEBUG) {\n${yes}\n}`,
  (yes, no) => `if (process.env.TRANSPORT === "http") {\n${yes}\n} else {\n${no}\n}`,
  (yes, no) => `switch (process.env.TRANSPORT ?? "stdio") { case "stdio": {\n${yes}\n} break; default: {\n${no}\n} }`,
  (yes, no) => `try {\n${yes}\n} finally {\n${no}\n}`,
  (yes) => `[1].forEach(() => {\n${yes}\n});`,
  (yes) => `(() => { if (!process.stdout.isTTY) return;\n${yes}\n})();`,
];

const callsOf = (name) => [
  `${name}.run();`,
  `${name}.run({ isLoud: true });`,
  `new ${name}.Service().${name}Method();`,
  `${name}.table["do"]();`,
];

function statements(callees, depth = 2) {
  const simple = [PRINTS, callees.flatMap(callsOf)]
    .filter(({ length }) => length)
    .map((list) => fc.constantFrom(...list));
  const inner = depth > 0 && statements(callees, depth - 1);
  const branch = inner && fc.tuple(fc.constantFrom(...BRANCHES), inner, inner).map(([of, yes, no]) => of(yes, no));
  return fc.array(fc.oneof(...simple, ...(branch ? [branch] : [])), { maxLength: 2 }).map((lines) => lines.join("\n"));
}

const redirect = fc.option(fc.constantFrom(...REDIRECTS), { nil: "", freq: 2 });
const topLevel = (callees) =>
  fc.tuple(statements(callees), redirect, statements(callees)).map((parts) => parts.join("\n"));
const importsOf = (names) =>
  `import fs from "node:fs"; ${names.map((name) => `import * as ${name} from "./${name}.js";`).join(" ")}`;

function moduleOf(name) {
  return fc.shuffledSubarray(MODULES.slice(MODULES.indexOf(name) + 1)).chain((callees) =>
    fc.tuple(topLevel(callees), ...Array(4).fill(statements(callees))).map(
      ([top, run, loud, method, action]) => `${importsOf(callees)}
        ${top}
        export function run({ isLoud = false } = {}) {\n${run}\nif (!isLoud) return;\n${loud}\n}
        export class Service { ${name}Method() {\n${method}\n} }
        export const table = { do: () => {\n${action}\n} };`,
    ),
  );
}

const WANTS_HELP = 'process.argv.includes("--help")';
const MAINS = [
  (help, serve) => `if (${WANTS_HELP}) {\n${help}\nprocess.exit(0); }\n${serve}`,
  (help, serve) => `if (${WANTS_HELP}) {\n${help}\n} else {\n${serve}\n}`,
  (help, serve) => `async function main() { if (${WANTS_HELP}) {\n${help}\nreturn; }\n${serve}\n} await main();`,
  (help, serve) =>
    `function help() {\n${help}\n} async function serve() {\n${serve}\n} await (${WANTS_HELP} ? help() : serve());`,
];

/** Where the text of `--help` begins. */
export const USAGE = "usage";

const entry = fc.shuffledSubarray(MODULES, { minLength: 1 }).chain((callees) =>
  fc
    .record({
      top: topLevel(callees),
      main: fc.constantFrom(...MAINS),
      lazy: fc.constantFrom("", ...MODULES.flatMap((name) => `(await import("./${name}.js")).run();`)),
      ...Object.fromEntries(["help", "handler", "connected"].map((part) => [part, statements(callees)])),
    })
    .map(({ top, main, lazy, help, handler, connected }) => {
      const serve = `const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
        const { StdioServerTransport } = await import("@modelcontextprotocol/sdk/server/stdio.js");
        const server = new McpServer({ name: "a", version: "1" });
        server.registerTool("echo", {}, async () => {\n${lazy}\n${handler}\nreturn { content: [] }; });
        await server.connect(new StdioServerTransport());
        ${connected}`;
      return `${importsOf(callees)}\n${top}\n${main(`fs.writeSync(1, "${USAGE}\\n");\n${help}`, serve)}`;
    }),
);

function withPlaces([file, text]) {
  const lines = text.split("\n").map((line, index) => line.replace("HERE", `"${file}:${index + 1}"`));
  return [file, lines.join("\n")];
}

export const SERVERS = fc
  .record({ "server.js": entry, ...Object.fromEntries(MODULES.map((name) => [`${name}.js`, moduleOf(name)])) })
  .map((files) => Object.fromEntries(Object.entries(files).map(withPlaces)));
