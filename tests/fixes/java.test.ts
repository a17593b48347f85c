import { describe, expect, test } from "vitest";
import { lacksJava } from "../polyglot/programs.ts";
import { PRESETS, suggested } from "../polyglot/support.ts";
import { run } from "../support/run.ts";
import { testPrograms } from "./support.ts";

const PROGRAM = {
  main: "Main.java",
  filesOf: ({ imports = "", members = "", main }) => ({
    "Main.java": `import java.io.*; ${imports}
public class Main {
  ${members}
  public static void main(String[] args) throws Exception {
    ${main}
  }
}`,
  }),
  execute: (root) => run(root, "java", ["-XX:TieredStopAtLevel=1", "Main.java"], { JAVA_TOOL_OPTIONS: undefined }),
  options: { ...PRESETS, settings: { entries: ["Main.java"] } },
};

const logWith = (modifier) => ({
  members: `static class Log { ${modifier} PrintStream out = System.out; void say() { out.print("moved"); } }`,
  main: `Log log = new Log(); log.say();
var kept = new ByteArrayOutputStream(); log.out = new PrintStream(kept, true); log.say();
if (kept.size() == 0) throw new Error("lost");`,
});

describe.skipIf(lacksJava())("with a real JDK", () =>
  testPrograms(PROGRAM, {
    fixed: {
      "a write beside another System": {
        imports: "import static java.lang.System.out;",
        members: "static class System {}",
        main: 'out.println("moved"); java.lang.System /* KEEP */ .out.println("moved");',
      },
      "an imported descriptor": {
        imports: "import static java.io.FileDescriptor.out;",
        main: 'new FileOutputStream(out).write("moved".getBytes());',
      },
      "fields that nothing else can set": {
        members: "static final PrintStream OUT = System.out; private static PrintStream log = System.out;",
        main: 'OUT.println("moved"); log.println("moved");',
      },
    },
    suggested: {
      "a field that other code sets": logWith(""),
      "a private field that the outer class sets": logWith("private"),
      "a parameter with a default": {
        members: 'static void say(PrintStream to) { if (to == null) to = System.out; to.print("moved"); }',
        main: "say(null); say(new PrintStream(new ByteArrayOutputStream()));",
      },
      "an alias with checked exceptions": {
        main: 'Appendable to = System.out; try { to.append("moved"); } catch (IOException error) {}',
      },
    },
    left: {
      "a writer that is closed": { main: 'new PrintWriter(System.out).append("moved").close();' },
      "a stream that a write returns": {
        main: 'Object to = System.out.printf("moved"); if (to != System.out) throw new Error();',
      },
      "a write under a captured stderr": {
        main: 'System.setErr(new PrintStream(new ByteArrayOutputStream())); System.out.print("moved");',
      },
      "a child with a comment": {
        main: 'new ProcessBuilder("echo", "moved").inheritIO(/* KEEP */).start().waitFor();',
      },
    },
  }),
);

const server = (code) => ({
  "Server.java": `class Server { void main() {\n${code}\nnew StdioServerTransportProvider(); } }`,
});

test.each([
  'try (var writer = new PrintWriter(System.out)) { writer.print("a"); }',
  'var writer = new PrintWriter(System.out); writer.print("a"); writer.close();',
])("suggests nothing that would close stderr: %j", async (code) =>
  expect(await suggested(server(code), "Server.java")).toEqual([]),
);

test("only suggests a call that would pick another overload", async () =>
  expect(await suggested(server("IO.println(name.toCharArray());"), "Server.java")).toEqual(
    Object.values(server("System.err.println(name.toCharArray());")),
  ));
