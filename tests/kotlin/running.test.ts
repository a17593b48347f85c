/** Compiles and runs a server before and after its remedies, with the real logback and a stand-in for the SDK. */
import path from "node:path";
import { expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { MAIN, PRESETS, SDK, sources } from "./support.ts";

const HOME = process.env.KOTLIN_HOME ?? "/opt/mcp-stdio-kotlin/libexec/kotlin";
const KOTLINC = path.join(HOME, "bin/kotlinc");
const JARS = ["logback-classic", "logback-core", "slf4j-api"].map((name) => `/usr/share/java/${name}.jar`);
const REPLY = '{"jsonrpc":"2.0"}\n';

const STAND_IN = `package io.modelcontextprotocol.kotlin.sdk.server
class StdioServerTransport(val input: java.io.InputStream, val output: java.io.OutputStream)
class Server {
  private val tools = mutableListOf<() -> Unit>()
  fun addTool(handler: () -> Unit) { tools.add(handler) }
  fun createSession(transport: StdioServerTransport) {
    tools.forEach { it() }
    transport.output.write(${JSON.stringify(REPLY)}.toByteArray())
    transport.output.flush()
  }
}`;

const PROGRAM = `${SDK}
fun main() {
  val server = Server()
  server.addTool {
    println("text \${1 + 1}"); println(); print('c'); println(1.toByte()); println(2u); println(1.5f)
    println(charArrayOf('a', 'b')); println(listOf<String?>(null).first()); println(Unit)
    listOf(1, null).forEach(::println)
    val say: (String) -> Unit = ::println
    say("reference")
    System.out.printf("%d%n", 3)
    org.slf4j.LoggerFactory.getLogger("acme").info("logged")
    ProcessBuilder("echo", "child").inheritIO().start().waitFor()
  }
  server.createSession(StdioServerTransport(System.\`in\`, System.out))
}`;

const LOGBACK = `<configuration>
<appender name="C" class="ch.qos.logback.core.ConsoleAppender"><encoder><pattern>%msg%n</pattern></encoder></appender>
<root level="INFO"><appender-ref ref="C"/></root></configuration>`;

test.skipIf(isMissing("ls", [KOTLINC, ...JARS]))(
  "each remedy compiles with no warning, and each fix moves its bytes to stderr",
  { timeout: 600_000 },
  async () => {
    const root = createProject(sources({ "acme/Main.kt": PROGRAM, "src/main/resources/logback.xml": LOGBACK }));
    const build = createProject({ "Sdk.kt": STAND_IN, "Before.kt": read(root, MAIN), "before/logback.xml": LOGBACK });

    const [child, ...others] = await lint(root, { ...PRESETS, fix: true });
    expect(others).toEqual([]);
    writeFiles(build, { "After.kt": applyFix(read(root, MAIN), child.suggestions[0].fix).replace("acme;", "fixed;") });
    // The compiler is slow to start, so it gets both programs at once.
    const options = ["-J-XX:TieredStopAtLevel=1", "-Werror", "-cp", JARS.join(path.delimiter), "-d", "out"];
    mustRun(build, KOTLINC, [...options, "Sdk.kt", "Before.kt", "After.kt"]);

    const library = path.join(HOME, "lib/kotlin-stdlib.jar");
    const start = (name, resources) =>
      run(build, "java", ["-cp", ["out", resources, library, ...JARS].join(path.delimiter), name], {
        JAVA_TOOL_OPTIONS: undefined,
      });
    const before = start("acme.BeforeKt", "before");
    expect(before.stdout).toMatch(/^text 2\n[^]*logged\nchild\n/);
    expect(start("fixed.AfterKt", path.join(root, "src/main/resources"))).toEqual({
      status: 0,
      stdout: REPLY,
      stderr: before.stdout.replace(`child\n${REPLY}`, ""),
    });
  },
);
