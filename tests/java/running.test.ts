import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { jars, lacksJava } from "../polyglot/programs.ts";
import { PRESETS } from "../polyglot/support.ts";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { classes, RESOURCES } from "./support.ts";

const REPLY = '{"jsonrpc":"2.0","id":1,"result":{}}\n';
const SERVER = "src/main/java/acme/Server.java";

/** A server that reads requests itself, does its work, and replies once. */
const server = (imports, work) =>
  classes({
    "acme.Server": `import java.io.*; ${imports}
public class Server {
  public static void main(String[] args) throws Exception {
    new BufferedReader(new InputStreamReader(System.in)).readLine();
    Work.run();
    System.out.print(${JSON.stringify(REPLY)});
  }
}`,
    "acme.Work": `import java.io.*; ${imports}\nclass Work { static void run() throws Exception {\n${work}\n} }`,
  });

function compileAndRun(root, libraries = []) {
  const classPath = ["out", RESOURCES, ...libraries].join(path.delimiter);
  const sources = fs
    .readdirSync(path.join(root, path.dirname(SERVER)))
    .map((name) => `${path.dirname(SERVER)}/${name}`);
  mustRun(root, "javac", ["-proc:none", "-d", "out", "-cp", classPath, ...sources]);
  return run(root, "java", ["-cp", classPath, "acme.Server"], { JAVA_TOOL_OPTIONS: undefined });
}

async function expectMoved(files, noise, libraries) {
  const root = createProject(files);
  expect(compileAndRun(root, libraries)).toEqual({ status: 0, stdout: noise + REPLY, stderr: "" });
  expect(await lint(root, { ...PRESETS, fix: true })).toEqual([]);
  expect(compileAndRun(root, libraries)).toEqual({ status: 0, stdout: REPLY, stderr: noise });
}

describe.skipIf(lacksJava())("with a real JDK", () => {
  test("each fix moves its bytes to stderr, and the reply stays", () =>
    expectMoved(
      server(
        "import static java.lang.System.out;",
        `System.out.println("plain");
out.printf("static %s%n", "import");
PrintStream alias = System.out;
alias.append("alias\\n");
new PrintWriter(System.out, true).println("wrapped");
new Error("trace") { { setStackTrace(new StackTraceElement[0]); } }.printStackTrace(System.out);`,
      ),
      "plain\nstatic import\nalias\nwrapped\nacme.Work$1: trace\n",
    ));

  test("setOut does not cover a child, and the suggestion hangs none that reads or writes much", async () => {
    const work = `PrintStream kept = System.out;
System.setOut(System.err);
new ProcessBuilder("sh", "-c", "cat; yes | head -c 200000; echo warning >&2").inheritIO().start().waitFor();
System.setOut(kept);`;
    const root = createProject(server("", work));
    expect(compileAndRun(root)).toEqual({ status: 0, stdout: "y\n".repeat(100_000) + REPLY, stderr: "warning\n" });
    const [{ file, suggestions }] = await lint(root, PRESETS);
    writeFiles(root, { [file]: applyFix(read(root, file), suggestions[0].fix) });
    expect(compileAndRun(root)).toEqual({ status: 0, stdout: REPLY, stderr: "warning\n" });
    expect(await lint(root, PRESETS)).toEqual([]);
  });
});

const LOGBACK = jars("logback-classic", "logback-core", "slf4j-api");
test.skipIf(lacksJava(LOGBACK))("logback's appender moves to stderr", () =>
  expectMoved(
    {
      ...server("", 'org.slf4j.LoggerFactory.getLogger("notes").info("saved");'),
      [`${RESOURCES}/logback.xml`]: `<configuration>
  <appender name="CONSOLE" class="ch.qos.logback.core.ConsoleAppender">
    <encoder><pattern>%level %msg%n</pattern></encoder>
  </appender>
  <root level="INFO"><appender-ref ref="CONSOLE"/></root>
</configuration>`,
    },
    "INFO saved\n",
    LOGBACK,
  ),
);

const LOG4J = jars("log4j-api", "log4j-core");
test.skipIf(lacksJava(LOG4J))("log4j2's appender moves to stderr", () =>
  expectMoved(
    {
      ...server("", 'org.apache.logging.log4j.LogManager.getLogger("notes").info("saved");'),
      [`${RESOURCES}/log4j2.xml`]: `<Configuration>
  <Appenders><Console name="Console"><PatternLayout pattern="%level %msg%n"/></Console></Appenders>
  <Loggers><Root level="info"><AppenderRef ref="Console"/></Root></Loggers>
</Configuration>`,
    },
    "INFO saved\n",
    LOG4J,
  ),
);
