import { describe, expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { read } from "../support/run.ts";
import { placesOf, PRESETS } from "./support.ts";

const PYTHON = `"""NOTE"""
from mcp.server.fastmcp import FastMCP
mcp = FastMCP("notes")

@mcp.tool()
def save():
    label = "NOTE"; print(
        label,
    )
    print("quiet")  # eslint-disable-line mcp-stdio/python-no-stdout

def unused():
    print("unused")

mcp.run()
`;
const JAVA = `package acme;
/** NOTE */
class Server {
    public static void main(String[] args) {
        String label = "NOTE"; System.out.println(label);
        System.out.println("quiet"); // eslint-disable-line mcp-stdio/java-no-stdout
        new StdioServerTransportProvider(mapper);
    }
    void unused() { System.out.println("unused"); }
}
`;
const SAMPLES = {
  "server.py": PYTHON,
  "src/main/java/acme/Server.java": JAVA,
  "src/main/resources/application.properties": "spring.ai.mcp.server.stdio=true\n# NOTE\n",
  "src/main/resources/application.yml": "spring:\n  # NOTE\n  ai.mcp.server.stdio: true\n",
  "src/main/resources/logback.xml": `<?xml version="1.0" encoding="UTF-8"?>
<configuration><!-- NOTE -->
    <appender name="C" class="ch.qos.logback.core.ConsoleAppender">
        <encoder/>
    </appender>
    <root><appender-ref ref="C"/></root>
</configuration>
`,
};

const VARIANTS = {
  BOM: (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  tabs: (text) => text.replace(/^(?: {4})+(?![ b]|console)/gm, (indent) => "\t".repeat(indent.length / 4)),
  "non-ASCII text": (text) => text.replaceAll("NOTE", "Größe 笔记 📝"),
  "no last line break": (text) => text.trimEnd(),
};

async function outcome(file, text) {
  const root = createProject({ [file]: text });
  const messages = (await lint(root, PRESETS)).map(({ line, message }) => ({ line, message }));
  await lint(root, { ...PRESETS, fix: true });
  return { messages, output: read(root, file) };
}

describe.each(Object.entries(SAMPLES))("%s", (file, text) => {
  test.each(Object.entries(VARIANTS))("gives the same report and fix with %s", async (_, vary) => {
    const { messages, output } = await outcome(file, text);
    expect(messages).toHaveLength(1);
    expect(output).not.toBe(text);
    expect(await outcome(file, vary(text))).toEqual({ messages, output: vary(output) });
  });

  test("never crashes, wherever it is cut off", async () => {
    const cuts = Array.from({ length: text.length }, (_, end) => [
      `${end}/${file}`,
      text.slice(0, end).replace("acme", `acme${end}`),
    ]);
    const messages = await lint(createProject(Object.fromEntries(cuts)), PRESETS);
    expect(messages.length).toBeGreaterThan(0);
    expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  });
});

test.each([
  ["server.py", PYTHON.replace("def unused", "def broken(:\n    pass\ndef unused"), 7],
  ["server.py", PYTHON.replace("mcp.run()", "mcp.run("), 7],
  ["src/main/java/acme/Server.java", JAVA.replace("void unused()", "int = ; void unused()"), 5],
  ["src/main/java/acme/Server.java", JAVA.replace("(mapper);", "(mapper"), 5],
])("with a syntax error, %s keeps its report, as a suggestion: %#", async (file, text, line) => {
  const messages = await lint(createProject({ [file]: text }), PRESETS);
  expect(messages[0]).toMatchObject({ line, suggestions: [{}] });
  expect(messages.filter(({ fix, fatal }) => fix || fatal)).toEqual([]);
});

const DEPTH = 20_000;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test.each([
  ["brackets", `x = ${"(".repeat(DEPTH)}1${")".repeat(DEPTH)}`],
  ["lists", `x = ${"[".repeat(DEPTH)}${"]".repeat(DEPTH)}`],
  ["calls", `${"f(".repeat(DEPTH)}${")".repeat(DEPTH)}`],
  ["a chain of calls", `x${".f()".repeat(DEPTH)}`],
  ["a sum", `x = ${'"a" + '.repeat(DEPTH)}"a"`],
  ["lambdas", `x = ${"lambda: ".repeat(DEPTH)}1`],
  ["branches", `if a: pass\n${"elif a: f()\n".repeat(DEPTH)}`],
  ["aliases", lines(DEPTH, (index) => `a${index + 1} = a${index}`)],
  ["functions", lines(DEPTH, (index) => `def f${index}(): f${index + 1}()`) + "\nf0()"],
])("Python: very many %s", async (_, code) => {
  expect(await placesOf({ "server.py": `${PYTHON.replace("mcp.run()", code)}\nmcp.run()` })).toEqual(["server.py:7"]);
});

test.each([
  ["brackets", `int x = ${"(".repeat(DEPTH)}1${")".repeat(DEPTH)};`],
  ["blocks", `${"{ f(a);".repeat(DEPTH)}${"}".repeat(DEPTH)}`],
  ["calls", `${"f(".repeat(DEPTH)}${")".repeat(DEPTH)};`],
  ["a chain of calls", `x${".run()".repeat(DEPTH)};`],
  ["a sum", `f(${'"a" + '.repeat(DEPTH)}"a");`],
  ["branches", `${"if (a) f(); else ".repeat(DEPTH)};`],
  ["variables", lines(DEPTH, (index) => `var a${index + 1} = a${index}; f(a${index});`)],
])("Java: very many %s", async (_, code) => {
  expect(await placesOf({ "Server.java": JAVA.replace("new Stdio", `${code} new Stdio`) })).toEqual(["Server.java:5"]);
});

test.each([
  ["server.py", PYTHON + 'print("a")\n'.repeat(DEPTH)],
  ["Server.java", JAVA.replace("new Stdio", `${'System.out.println("a");\n'.repeat(DEPTH)}new Stdio`)],
])("%s: very many writes", async (file, text) => expect(await placesOf({ [file]: text })).toHaveLength(DEPTH + 1));

test.each([
  ["logback.xml", `${"<a>".repeat(DEPTH)}ConsoleAppender${"</a>".repeat(DEPTH)}`],
  ["application.yml", `spring.ai.mcp.server.stdio: false\na: ${"[".repeat(DEPTH)}${"]".repeat(DEPTH)}`],
])("%s: very deep nesting", async (file, text) => {
  const messages = await lint(createProject({ [file]: text }), PRESETS);
  expect(messages.filter(({ messageId }) => messageId !== "malformed")).toEqual([]);
});
