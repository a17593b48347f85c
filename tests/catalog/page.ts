/** Writes docs/catalog.md from the records, and from the fixtures that prove them. */
import fs from "node:fs";
import { LOUD_CHILDREN, SPAWNERS } from "../../dist/src/catalog/javascript/children.js";
import { CHANNELS } from "../../dist/src/catalog/javascript/console.js";
import { GIVEN, MISSING, OBJECT, STDOUT } from "../../dist/src/catalog/leak.js";
import { ALL_LOGGERS } from "../../dist/src/catalog/javascript/leaks.js";
import { NOISY_PACKAGES } from "../../dist/src/catalog/javascript/noisy.js";
import { RUNTIME_PRINTERS } from "../../dist/src/catalog/javascript/streams.js";
import * as python from "../../dist/src/catalog/python/leaks.js";
import { PROTECTING } from "../../dist/src/catalog/python/servers.js";
import { SERVERS } from "./fixtures/frameworks.ts";
import { JAVA_FIXTURES } from "./fixtures/java.ts";
import { READ } from "./fixtures/noisy.ts";
import { PYTHON_LOGGERS, PYTHON_PRINTERS, PYTHON_RECORDS } from "./fixtures/python.ts";
import manifest from "./package.json" with { type: "json" };
import { FIXTURES } from "./programs.ts";

const WORDS = new Map([
  [MISSING, "left out"],
  [GIVEN, "given"],
  [OBJECT, "an object"],
  [STDOUT, "stdout"],
]);

const PYTHON_VERSIONS = new Map(
  fs
    .readFileSync(new URL("python.txt", import.meta.url), "utf8")
    .split("\n")
    .map((line) => line.split("=")),
);
const READ_ONLY = "read, not run";

const code = (text) => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);
const unique = (items) => [...new Set(items)];
const either = (items) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);
const fixturesOf = (name) => [...FIXTURES, ...READ, ...PYTHON_RECORDS].filter(({ proves }) => proves === name);

function table(heads, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [heads, heads.map(() => "---"), ...rows].map(line).join("\n");
}

/** The package, with each locked version that its fixtures run. */
function libraryOf(name, fixtures) {
  if (fixtures[0]?.read) return `${name} ${fixtures[0].read}: ${READ_ONLY}`;
  if (PYTHON_VERSIONS.has(name)) return `${name} ${PYTHON_VERSIONS.get(name)}`;
  const versions = fixtures.map(({ aliases }) => manifest.dependencies[aliases?.[name] ?? name]?.split("@").at(-1));
  return name === "node" ? "Node" : `${name} ${unique(versions).sort().join(", ")}`;
}

function apisOf({ apis, package: name }) {
  const shortened = apis.map((api) => (api.startsWith(`${name}.`) ? api.slice(name.length + 1) : api));
  return unique(shortened).map(code).join(", ");
}

function matchOf(match, spell) {
  if (match instanceof RegExp) return code(match.source.replace(/^\\\.|[\\^$]|\?:/g, ""));
  return WORDS.get(match) ?? code(spell(match));
}

function leakOf(leak) {
  const spell = (value) =>
    python.LEAKS.includes(leak) && typeof value === "boolean" ? (value ? "True" : "False") : JSON.stringify(value);
  const tests = (leak.when ?? []).map(({ argument, keyword, path: keys, matches }) => {
    const path = keyword ? [keyword, ...keys] : keys;
    const subject = leak.trigger === "assignment" ? "its value" : `argument ${argument + 1}`;
    return `${path.length > 0 ? code(path.join(".").replaceAll(".[]", "[]")) : subject} is ${either(matches.map((match) => matchOf(match, spell)))}`;
  });
  const when = fixturesOf(leak.name).find((fixture) => fixture.when)?.when ?? tests.join(", and ");
  const verb = { import: "Loading ", assignment: "Setting " }[leak.trigger] ?? "";
  return `${verb}${apisOf(leak)}${leak.versions ? ` in ${code(leak.versions)}` : ""}${when && `, if ${when}`}`;
}

function cureOf({ judge }, { action, effect, versions, ...edits }) {
  const isEdit = judge || Object.keys(edits).length > 0;
  const icon = !isEdit ? "" : effect === "same" || effect === "banner" ? "🔧 " : "💡 ";
  return `${icon}${action}${versions ? ` (${code(versions)})` : ""}`;
}

function redirectOf({ stoppedBy }) {
  const method = stoppedBy.find((channel) => /^console\.[a-z]/.test(channel));
  if (method) return code(method);
  if (stoppedBy.includes(CHANNELS.consoleStream)) return code(CHANNELS.consoleStream);
  return "";
}

function leakTable(leaks) {
  return table(
    ["Tested", "What leaks", "Clean form", "Redirect"],
    leaks.map((leak) => [
      libraryOf(leak.package, fixturesOf(leak.name)),
      leakOf(leak),
      leak.cures.map((cure) => cureOf(leak, cure)).join(" "),
      redirectOf(leak),
    ]),
  );
}

function pythonTable(fixtures, leaks) {
  return table(
    ["Tested", "What leaks", "Clean form"],
    [
      ...fixtures.map((fixture) => [libraryOf(fixture.package, []), fixture.proves, "Aim it at stderr."]),
      ...leaks.map((leak) => [
        libraryOf(leak.package, fixturesOf(leak.name)),
        leakOf(leak),
        leak.cures.map((cure) => cureOf(leak, cure)).join(" "),
      ]),
    ],
  );
}

const pythonServers = [
  [libraryOf("mcp", []), "`FastMCP.run()`, which opens `stdio_server()`", "No"],
  [libraryOf("fastmcp", []), "`FastMCP.run()`", "No"],
  [`mcp 2.0.0: ${READ_ONLY}`, "`MCPServer.run()`, `stdio_server()`", `While it serves (${code(PROTECTING.mcp)})`],
  [
    `fastmcp 4.0.0b3: ${READ_ONLY}`,
    "`FastMCP.run()`, `create_proxy`, `fastmcp run`, `fastmcp.json`",
    `While it serves, but not in the lifespan (${code(PROTECTING.fastmcp)})`,
  ],
];

const java = JAVA_FIXTURES.map(({ library, jars, leak, cure }) => [
  jars ? library : `${library}: ${READ_ONLY}`,
  leak,
  cure,
]);

const spawners = SPAWNERS.map((spawner) => [
  libraryOf(spawner.package, fixturesOf(spawner.name)),
  apisOf(spawner),
  (spawner.namesStreams ? ["stdio", "stdin", "stdout", "stderr"] : [spawner.under ? `${spawner.under}.stdio` : "stdio"])
    .map(code)
    .join(", "),
  `${spawner.inherits?.join(" and ") ?? ""}${spawner.inheritsOn ? `, on ${code(`${spawner.inheritsOn}()`)}` : ""}`,
]);

const servers = SERVERS.map((server) => [
  libraryOf(server.proves, [server]),
  server.starts,
  server.isHttp ? "HTTP" : "stdio",
]);

const unreported = FIXTURES.filter(({ because }) => because).map(({ proves, unreported, because }) => [
  proves,
  unreported.map(code).join(" "),
  because,
]);

export const PAGE = `# Catalog

<!-- Generated from src/catalog and tests/catalog: npm run build && npx vitest run tests/catalog/records --update -->

The libraries that the rules know, in JavaScript, [Python](#python) and [Java](#java). The tests run each row as a real
process on Linux, with the versions shown, and check that a rule reports exactly when bytes reach stdout. A row marked
"${READ_ONLY}" rests on the library's source, and the tests only lint it. [Add a library](architecture.md#one-more-logger), or
[name your own](rules/no-noisy-dependency.md#options).

- 🔧 is an autofix [where that is safe](settings.md), and 💡 a suggestion. A clean form with neither is advice.
- **Redirect** names the least that must be [redirected](architecture.md#redirects) to stop the leak. Where it is empty,
  the library goes past the console.

The console and the standard streams are on the pages of [no-console-stdout](rules/no-console-stdout.md),
[no-process-stdout](rules/no-process-stdout.md) and [no-system-stdout](rules/no-system-stdout.md).

## Frameworks

Prints are reported where stdio is served.

${table(["Tested", "How it starts", "Serves"], servers)}

## Loggers

Reported by [require-stderr-logger](rules/require-stderr-logger.md).

${leakTable(ALL_LOGGERS)}

## Noisy packages

Reported by [no-noisy-dependency](rules/no-noisy-dependency.md).

${leakTable(NOISY_PACKAGES)}

## Child processes

Reported by [no-inherited-stdio](rules/no-inherited-stdio.md). These leak when an option hands over stdout, and take
requests when one hands over stdin. The clean form is no input, and descriptor 2 for the output.

${table(["Tested", "Functions", "Options", "Shares by default"], spawners)}

These get stdout in other ways:

${leakTable(LOUD_CHILDREN)}

## Functions of a runtime

Reported by [no-system-stdout](rules/no-system-stdout.md).

${leakTable(RUNTIME_PRINTERS)}

## Leaks that are not reported

${table(["Where", "What leaks", "Why it is not reported"], unreported)}

## Python

${table(["Tested", "How it starts", "Protects stdout"], pythonServers)}

Reported by [python-no-stdout](rules/python-no-stdout.md):

${pythonTable(PYTHON_PRINTERS, [])}

Reported by [python-require-stderr-logger](rules/python-require-stderr-logger.md):

${pythonTable(PYTHON_LOGGERS, python.LOGGERS)}

Reported by [python-no-noisy-dependency](rules/python-no-noisy-dependency.md):

${pythonTable([], python.NOISY_PACKAGES)}

## Java

Reported by [the rules for Java](java.md).

${table(["Tested", "What leaks", "Clean form"], java)}
`;
