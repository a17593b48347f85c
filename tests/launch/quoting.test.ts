/** A fix inside a quoted script must change that script as meant, or not be made. */
import fc from "fast-check";
import { parse as parseToml, stringify as stringifyToml } from "smol-toml";
import { expect, test } from "vitest";
import YAML from "yaml";
import { createESLint, createProject } from "../support/project.ts";
import { mustRun } from "../support/run.ts";
import { configOf } from "./support.ts";

const WORDS = [
  "a",
  "é😀",
  "'b c'",
  '"d e"',
  "''",
  "'f\\n'",
  '"g\\"h"',
  "\\\\",
  '"$HOME"',
  "i\\ j",
  "'#:'",
  "k\tl",
  "'\\'",
];
const echo = fc.array(fc.constantFrom(...WORDS), { maxLength: 4 }).map((words) => ["echo", ...words].join(" "));
const echoes = fc.array(fc.tuple(echo, fc.constantFrom("; ", " && ", "\n", "\n\n  ")), { minLength: 1, maxLength: 3 });

const servers = (script) => ({ notes: { command: "sh", args: ["-c", script] } });
const scriptIn = ({ notes }) => notes.args[1];
const yaml = (defaultStringType) => [
  "application.yml",
  (script) =>
    YAML.stringify(
      { mcp: servers(script) },
      { defaultStringType, defaultKeyType: "PLAIN", lineWidth: 30, minContentWidth: 5 },
    ),
  (text) => scriptIn(YAML.parse(text).mcp),
];
const shell = (quote) => [
  "run.sh",
  (script) => `sh -c ${quote(script)}`,
  (text) => mustRun(".", "sh", ["-c", `sh() { printf %s "$2"; }\n${text}`]),
];

test.each(
  Object.entries({
    JSON: [".mcp.json", (script) => JSON.stringify(servers(script)), (text) => scriptIn(JSON.parse(text))],
    TOML: [
      ".codex/config.toml",
      (script) => stringifyToml({ mcp_servers: servers(script) }),
      (text) => scriptIn(parseToml(text).mcp_servers),
    ],
    "plain YAML": yaml("PLAIN"),
    "single-quoted YAML": yaml("QUOTE_SINGLE"),
    "double-quoted YAML": yaml("QUOTE_DOUBLE"),
    "literal YAML": yaml("BLOCK_LITERAL"),
    "folded YAML": yaml("BLOCK_FOLDED"),
    "single-quoted shell": shell((script) => `'${script.replaceAll("'", "'\\''")}'`),
    "double-quoted shell": shell((script) => `"${script.replace(/["$\\]/g, "\\$&")}"`),
  }),
)("in %s", async (_, [filePath, encode, decode]) => {
  const eslint = createESLint(createProject(configOf("./run.sh")), { presets: ["launch"], fix: true });
  let fixes = 0;
  const property = fc.asyncProperty(echoes, async (commands) => {
    const script = (redirect) => `${commands.map(([command, end]) => command + redirect + end).join("")}exec notes`;
    const [{ output, messages }] = await eslint.lintText(encode(script("")), { filePath });
    if (output === undefined) return void expect(messages).not.toEqual([]);
    fixes++;
    expect(decode(output)).toBe(script(" >&2"));
  });
  await fc.assert(property, { numRuns: 100, seed: 1 });
  expect(fixes).toBeGreaterThan(0);
});
