import { describe, expect, test } from "vitest";
import { fixed, placesOf, suggested } from "../polyglot/support.ts";

const SDK = "import io.modelcontextprotocol.server.transport.*;";

function source(code) {
  const [, imports, body] = /^((?:import [^;]+;)*)([^]*)$/.exec(code);
  return `${SDK}${imports}\nclass Server {\n  public static void main(String[] args) {\n${body}\nnew StdioServerTransportProvider(mapper, in, protocol);\n  }\n}\n`;
}
const server = (code) => ({ "Server.java": source(code) });

function testCases({ silent = [], fixes = [], suggestions = [] }) {
  test.each(silent)("is silent on %j", async (code) => expect(await placesOf(server(code))).toEqual([]));
  if (fixes.length > 0)
    test.each(fixes)("fixes %j", async (code, output) =>
      expect(await fixed(server(code), "Server.java")).toBe(source(output)),
    );
  test.each(suggestions)("only reports %j", async (code, ...outputs) =>
    expect(await suggested(server(code), "Server.java")).toEqual(outputs.map(source)),
  );
}

describe("java-no-stdout", () => {
  testCases({
    silent: [
      'System.err.println("a");',
      "System.out.flush();",
      'PrintStream out = open(); out.println("a");',
      'import static java.lang.System.out;PrintStream out = open(); out.println("a");',
      'import acme.IO;IO.println("a");',
      "new Connection(System.in, System.out);",
      'PrintStream protocol = System.out; System.setOut(System.err); System.out.println("a");',
      'String text = """\n  System.out.println("a");\n  """; /* System.out.println("b"); */',
      'System.out.println("a"); // eslint-disable-line mcp-stdio/java-no-stdout',
      '/* eslint-disable mcp-stdio/java-no-stdout */\nSystem.out.println("a");',
    ],
    fixes: [
      ['System.out.println("a");', 'System.err.println("a");'],
      ['java.lang.System.out.printf("%d", 1);', 'java.lang.System.err.printf("%d", 1);'],
      ['System.out\n  .append("a");', 'System.err\n  .append("a");'],
      [
        'import static java.lang.System.out;out.print("a");',
        'import static java.lang.System.out;System.err.print("a");',
      ],
      ['import static java.lang.System.*;out.print("a");', 'import static java.lang.System.*;System.err.print("a");'],
      ['var log = System.out; log.println("a");', 'var log = System.out; System.err.println("a");'],
      ["names.forEach(System.out::println);", "names.forEach(System.err::println);"],
      ["error.printStackTrace(System.out);", "error.printStackTrace(System.err);"],
      ['new PrintWriter(System.out, true).println("a");', 'new PrintWriter(System.err, true).println("a");'],
      ['IO.println("a");', 'System.err.println("a");'],
      [
        'var kept = System.out; System.setOut(log); kept.println("a");',
        'var kept = System.out; System.setOut(log); System.err.println("a");',
      ],
      [
        "System.setOut(log); new FileOutputStream(FileDescriptor.out).write(1);",
        "System.setOut(log); new FileOutputStream(FileDescriptor.err).write(1);",
      ],
      [
        'var kept = System.out; System.setOut(log); System.setOut(kept); System.out.print("a");',
        'var kept = System.out; System.setOut(log); System.setOut(kept); System.err.print("a");',
      ],
    ],
    suggestions: [
      ["new StreamHandler(System.out, format);", "new StreamHandler(System.err, format);"],
      ['var w = new PrintWriter(System.out); w.print("a");', 'var w = new PrintWriter(System.err); w.print("a");'],
    ],
  });

  test("setOut is reported where the transport would take stderr", async () => {
    const files = (code) => ({ "Server.java": `${SDK}\nclass Server { void main() {\n${code}\n} }` });
    const serve = "new StdioServerTransportProvider(mapper);";
    expect(await placesOf(files(`System.setOut(System.err);\n${serve}`))).toEqual(["Server.java:3"]);
    expect(await placesOf(files(`${serve}\nSystem.setOut(System.err);`))).toEqual([]);
    expect(await placesOf(files(`System.setOut(System.err); load(); System.setOut(kept);\n${serve}`))).toEqual([]);
  });
});

describe("java-no-inherited-io", () => {
  const DISCARD = "ProcessBuilder.Redirect.DISCARD";
  testCases({
    silent: [
      'new ProcessBuilder("ls").redirectError(Redirect.INHERIT).start();',
      'new ProcessBuilder("ls").inheritIO().redirectOutput(log).start();',
      'var b = new ProcessBuilder("ls"); b.inheritIO(); b.redirectOutput(Redirect.PIPE);',
    ],
    suggestions: [
      [
        'System.setOut(log); new ProcessBuilder("ls").inheritIO();',
        `System.setOut(log); new ProcessBuilder("ls").redirectInput(${DISCARD}.file()).redirectOutput(${DISCARD}).redirectError(ProcessBuilder.Redirect.INHERIT);`,
      ],
      ["builder.redirectOutput(Redirect.INHERIT);", `builder.redirectOutput(${DISCARD});`],
    ],
  });
});
