/** What each rule of Kotlin reports, and how it fixes that. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { applyFix, createESLint, createProject, lint, REPOSITORY, writeFiles } from "../support/project.ts";
import { run, runCommand } from "../support/run.ts";
import { expectReports, main, MAIN, PRESETS, SDK, SERVE, sources } from "./support.ts";

const reportsOf = (files, options = PRESETS) => lint(createProject(sources(files)), options);

describe("prints", () => {
  test.each([
    ['println("a")', 'System.err.println("a")'],
    ["kotlin.io.print(1)", "System.err.print(1)"],
    ["args.forEach(::println)", "args.forEach(System.err::println)"],
    ['System.out.printf("a")', 'System.err.printf("a")'],
    ["Error().printStackTrace(System.out)", "Error().printStackTrace(System.err)"],
    ["val System = 1; println()", "val System = 1; java.lang.System.err.println()"],
    ['val out = System.out; out.println("a")', 'val out = System.out; System.err.println("a")'],
  ])("fixes %s", async (before, after) => {
    const [{ fix }, ...others] = await reportsOf(main(before));
    expect(applyFix(sources(main(before))[MAIN], fix)).toBe(sources(main(after))[MAIN]);
    expect(others).toEqual([]);
  });

  test.each([
    "println(null)",
    'println(message = "a")',
    'create().apply { println("a") }',
    'System.out.bufferedWriter().use { it.write("a") }',
    'System.setErr(create()); println("a")',
  ])("reports %s with no autofix", (work) => expectReports(main(`${work} // report`)));

  test.each([
    'System.err.println("a"); System.out.flush()',
    'PrintWriter("log").apply { println("a") }',
    'with(System.err) { println("a") }',
    'fun println(text: String) {}; println("a")',
    'fun PrintStream.say() = println("a"); System.err.say()',
  ])("is silent on %s", (work) => expectReports(main(work)));

  test("is silent where another file takes the name", () =>
    expectReports({
      ...main('println("a"); Child().go()', 'class Child : Base() { fun go() = print("a") }'),
      "acme/Log.kt":
        "fun println(text: String) = System.err.println(text)\nopen class Base { fun print(text: String) {} }",
    }));

  test("is silent in a lambda that another file runs on a writer", () =>
    expectReports({
      ...main('report { println("a") }'),
      "acme/Report.kt": 'fun report(block: PrintWriter.() -> Unit) = PrintWriter("log").use(block)',
    }));

  test("offers no System.err where there is no JVM", () =>
    expectReports({ "src/commonMain/kotlin/Main.kt": Object.values(main('println("a") // report'))[0] }));

  test("setOut covers later prints, and must leave the transport the real stream", async () => {
    const program = (body) => ({ "acme/Main.kt": `${SDK}\nfun main() {\n${body}\n}` });
    await expectReports(
      program(`println("a") // fix
val real = System.out
System.setOut(System.err)
println("a")
ProcessBuilder("ls").inheritIO().start() // report
StdioServerTransport(System.\`in\`.asSource(), real.asSink().buffered())`),
    );
    await expectReports(program(`System.setOut(System.err) // report\n${SERVE}`));
  });
});

test("children", () =>
  expectReports(
    main(`ProcessBuilder("ls").redirectOutput(ProcessBuilder.Redirect.INHERIT).start() // report
ProcessBuilder("ls").apply { inheritIO() }.start() // report
ProcessBuilder("ls").inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD).start()
ProcessBuilder("ls").start()`),
  ));

describe("kotlin-logging's start-up line", () => {
  const sdk = (version) => `dependencies { implementation("io.modelcontextprotocol:kotlin-sdk:${version}") }`;
  const catalog = `[versions]\nmcp = "0.12.0"
[libraries]\nmcp-server = { module = "io.modelcontextprotocol:kotlin-sdk-server", version.ref = "mcp" }`;

  test.each([
    { "build.gradle.kts": sdk("0.11.0") },
    { "build.gradle.kts": sdk("$mcp"), "gradle.properties": "mcp=0.14.0" },
    { "build.gradle.kts": `${sdk("0.9.0")}\nimplementation("io.github.oshai:kotlin-logging-jvm:8.0.01")` },
    { "build.gradle.kts": 'exclude("a/**")\nimplementation(libs.mcp.server)', "gradle/libs.versions.toml": catalog },
  ])("is reported at the SDK's first object with %j", (build) =>
    expectReports({ ...build, ...main("Server() // report") }),
  );

  test.each([
    [sdk("0.10.0"), ""],
    [sdk("$unknown"), ""],
    [sdk("0.14.0"), "KotlinLoggingConfiguration.logStartupMessage = false"],
    [`${sdk("0.14.0")}\njvmArgs("-Dkotlin-logging.logStartupMessage=false")`, ""],
  ])("is not with %j and %j", (build, work) => expectReports({ "build.gradle.kts": build, ...main(work) }));

  test.each([["= KotlinLogging.logger {} // report"], ["by lazy { KotlinLogging.logger {} }"]])(
    "comes before main with a logger %s",
    (value) =>
      expectReports({
        "build.gradle.kts": sdk("0.14.0"),
        ...main("KotlinLoggingConfiguration.logStartupMessage = false", `val log ${value}`),
      }),
  );
});

test("the loggers of libraries that print", () =>
  expectReports(
    main(
      `HttpClient { install(Logging) { logger = Logger.SIMPLE } } // report
startKoin { printLogger() } // report
transaction { addLogger(StdOutSqlLogger) } // report`,
      "fun unused() = startKoin { printLogger() }",
      "import io.ktor.client.plugins.logging.*\nimport org.koin.core.context.*\nimport org.jetbrains.exposed.sql.*",
    ),
  ));

test.each([[["kotlin"]], [["kotlin", "java"]]])("%j report a logback file once", async (presets) => {
  const logback = `<configuration><appender name="C" class="ch.qos.logback.core.ConsoleAppender"/>
<root><appender-ref ref="C"/></root></configuration>`;
  const reports = await reportsOf({ ...main(""), "src/main/resources/logback.xml": logback }, { presets });
  expect(reports).toMatchObject([{ ruleId: "mcp-stdio/java-require-stderr-logger", messageId: "serving" }]);
});

test("what is logged before Spring starts", async () => {
  const reports = await reportsOf({
    "build.gradle.kts": 'implementation("org.springframework.ai:spring-ai-starter-mcp-server")',
    "src/main/resources/application.yml":
      "spring: { ai.mcp.server.stdio: true, main.banner-mode: log }\nlogging.pattern.console: ''",
    "acme/App.kt": `@SpringBootApplication class App
val log = KotlinLogging.logger {}
fun main() {
  log.info { "a" }
  runApplication<App>()
}`,
  });
  expect(reports).toMatchObject([{ ruleId: "mcp-stdio/kotlin-require-stderr-logger", line: 4 }]);
});

describe("files", () => {
  const text = sources(main('val é = "😀"; println(é)\nprintln() // eslint-disable-line mcp-stdio/kotlin-no-stdout'))[
    MAIN
  ];

  test.each([
    ["a BOM", (plain) => `\uFEFF${plain}`],
    ["CRLF", (plain) => plain.replaceAll("\n", "\r\n")],
  ])("with %s give the same fix", async (_, saved) => {
    const [{ output }] = await createESLint(createProject({ [MAIN]: saved(text) }), {
      ...PRESETS,
      fix: true,
    }).lintFiles(MAIN);
    expect(output).toBe(saved(text.replace("println(é)", "System.err.println(é)")));
  });

  test("cut off anywhere, nothing crashes", async () => {
    const whole = sources(
      main('@A(1) val (a, b) = c?.d { when (it) { is E -> "${f(::g)}" } }', "class H(val i: J) : K() { init {} }"),
    )[MAIN];
    const eslint = createESLint(createProject({ [MAIN]: whole }), PRESETS);
    for (let end = 0; end < whole.length; end += 3) {
      const [{ fatalErrorCount }] = await eslint.lintText(`${whole.slice(0, end)}\nprintln()`, { filePath: MAIN });
      expect(fatalErrorCount).toBe(0);
    }
  });

  test("a new declaration changes what an unchanged file means", async () => {
    const root = createProject(sources({ ...main('"a".shout()'), "acme/More.kt": 'fun other() = println("a")' }));
    expect(await lint(root, PRESETS)).toEqual([]);
    writeFiles(root, sources({ "acme/More.kt": 'fun String.shout() = println("a")' }));
    expect(await lint(root, PRESETS)).toMatchObject([{ messageId: "serving" }]);
  });

  test.each([
    ["java", main('println("a")')],
    [
      "kotlin",
      {
        "acme/A.java":
          'class A { static void main() { System.out.println("a"); new StdioServerTransportProvider(); } }',
      },
    ],
  ])("the grammar of %s is not loaded where it has no files", (grammar, files) => {
    const copy = createProject({}, { installed: true });
    const filter = (file) => !file.endsWith(`tree-sitter-${grammar}.wasm.gz`);
    for (const name of ["dist", "package.json"])
      fs.cpSync(path.join(REPOSITORY, name), path.join(copy, name), { recursive: true, filter });
    const result = run(createProject(sources(files)), process.execPath, [
      path.join(copy, "dist/src/cli/main.js"),
      "check",
    ]);
    expect(result).toMatchObject({ status: 1, stdout: expect.stringContaining("writes to stdout at startup") });
  });

  test("the command explains a line, and names a file that does not parse", () => {
    const root = createProject(sources({ ...main("work()"), "acme/Work.kt": "fun work() { val = ) (" }));
    expect(runCommand(root, "explain", `${MAIN}:4`).stdout).toContain("runs while serving, at startup");
    expect(runCommand(root, "check")).toMatchObject({ status: 2, stderr: expect.stringContaining("Work.kt") });
  });
});
