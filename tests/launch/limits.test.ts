import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { configOf, lintLaunch, placesOf } from "./support.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => times(count, make).join("\n");
const files = (count, make) => Object.fromEntries(times(count, make));

/** run.sh prints on its first line, does this, and starts a server. */
const lintAround = (middle, others) =>
  lintLaunch(createProject({ ...configOf("./run.sh"), "run.sh": `echo hello\n${middle}\nexec notes\n`, ...others }), {
    patterns: [".mcp.json", "run.sh"],
  });

test.each(
  Object.entries({
    "a script that sources and runs itself": [". ./run.sh\n./run.sh"],
    "scripts that call each other": ["./a.sh", { "a.sh": "./b.sh", "b.sh": "bash a.sh" }],
    "libraries that all source each other": [
      ". ./0.sh",
      files(30, (n) => [`${n}.sh`, lines(30, (m) => `. ./${m}.sh`)]),
    ],
    "package scripts that call each other": [
      "npm -s run a",
      { "package.json": { scripts: { a: "npm run b", b: "npm run a", prea: "npm run a" } } },
    ],
    "recursive functions": ["f() { g; }\ng() { f; g; }\nf"],
    "a value that doubles": [`a=x\n${lines(100, () => "a=$a$a")}`],
    "arguments that double": [`${lines(60, (n) => `f${n}() { f${n + 1} "$@" "$@"; }`)}\nf0 x`],
    "20,000 variables and subshells": [lines(20_000, (n) => `v${n}=1; (:)`)],
    "a long chain of &&": [times(30_000, () => "true").join(" && ")],
    "a long chain of elif": [`if a; then :\n${lines(10_000, () => "elif a; then :")}\nfi`],
    "a long pipeline": [times(20_000, () => "sort").join(" | ")],
    "a command of 200,000 words": [`npm -s run ${"a ".repeat(200_000)}`],
    "a word of 900,000 characters": [`cd "$(cd ${"a/".repeat(450_000)} pwd)"`],
    "a large program that is started often": [
      lines(5000, () => "node big.js"),
      { "big.js": "let a;\n".repeat(140_000) },
    ],
  }),
)("the print is found beside %s", async (_, [middle, others]) => {
  expect(placesOf(await lintAround(middle, others))).toEqual(["run.sh:1:1"]);
});

test("each of 20,000 prints is found", async () => {
  expect(await lintAround(lines(10_000, () => "echo a\nprepare 2>&1"))).toHaveLength(20_001);
});

test.each(
  Object.entries({
    "functions that each call the next twice": [
      `${lines(40, (n) => `f${n}() { f${n + 1}; f${n + 1}; }`)}\nf0`,
      {},
      /5000 calls/,
    ],
    "scripts that all call each other": [
      "./0.sh",
      files(12, (n) => [`${n}.sh`, lines(12, (m) => `./${m}.sh`)]),
      /5000 calls/,
    ],
    "300,000 words": [lines(3000, () => `true${" a".repeat(100)}`), {}, /200000 words/],
    "a chain of 2,000 scripts": ["./0.sh", files(2000, (n) => [`${n}.sh`, `./${n + 1}.sh`]), /nest too deeply/],
    "a chain of 2,000 functions": [`${lines(2000, (n) => `f${n}() { f${n + 1}; }`)}\nf0`, {}, /nest too deeply/],
    "20,000 nested blocks": [`${"if a; then ".repeat(20_000)}:${"; fi".repeat(20_000)}`, {}, /nest/],
    "20,000 nested substitutions": [`a=${"$(".repeat(20_000)}:${")".repeat(20_000)}`, {}, /nest/],
  }),
)("a launch through %s is refused with the reason", async (_, [middle, others, reason]) => {
  expect(await lintAround(middle, others)).toMatchObject([
    { messageId: "unreadable", message: expect.stringMatching(reason) },
  ]);
});

const ENTRY = { command: "npm", args: ["start"] };

test.each(
  Object.entries({
    "deep JSON": { "mcp.json": `{ "command": ${"[".repeat(3000)}${"]".repeat(3000)} }` },
    "deeper JSON": { "mcp.json": `{ "command": ${"[".repeat(200_000)}${"]".repeat(200_000)} }` },
    "deep YAML": { "application.yml": `mcp.command: ${"[".repeat(20_000)}${"]".repeat(20_000)}` },
    "deep TOML": { ".codex/config.toml": `command = ${"[".repeat(20_000)}${"]".repeat(20_000)}` },
    "a long TOML key": { ".codex/config.toml": `${"a.".repeat(20_000)}command = "a"` },
    "YAML aliases that multiply": {
      "application.yml": `a0: &a0 { command: a }\n${lines(40, (n) => `a${n + 1}: &a${n + 1} { <<: *a${n}, a: *a${n}, b: *a${n} }`)}\nmcp: *a40`,
    },
    "deep code": { "host.js": `// StdioClientTransport\nif (a) f();${" else if (a) f();".repeat(30_000)}` },
  }),
)("a script is checked beside %s", async (_, others) => {
  expect(placesOf(await lintAround("", others))).toEqual(["run.sh:1:1"]);
});

test("a config of 3,000 entries and a manifest of 3,000 scripts are checked whole", async () => {
  const root = createProject({
    ".mcp.json": { mcpServers: files(3000, (n) => [`s${n}`, { ...ENTRY, args: ["run", `s${n}`] }]) },
    "package.json": { scripts: files(3000, (n) => [`s${n}`, "echo hello && notes"]) },
  });
  expect(await lintLaunch(root)).toHaveLength(6000);
});
