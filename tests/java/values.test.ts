import { expect, test } from "vitest";
import { expectReports } from "../polyglot/support.ts";
import { classes, pom, RESOURCES, SERVE, SPRING_APP } from "./support.ts";

/** A server whose `main` runs the statements, beside some other classes of its package. */
const server = (statements, others = {}) =>
  classes({
    "acme.Server": `import java.util.*;\nclass Server { public static void main(String[] args) {\n${statements}\n${SERVE} } }`,
    ...Object.fromEntries(Object.entries(others).map(([name, code]) => [`acme.${name}`, code])),
  });

test("an overload is chosen by the number and the kinds of its arguments, also from a base", () =>
  expectReports(
    server('new Log().say("a"); new Log().say(new Note()); new Log().say("a", "b");', {
      Note: "class Note {}",
      Table: "class Table {}",
      Base: `class Base {
  void say(String first, String second) { System.out.println("two"); } // fix
  void say() { System.out.println("none"); }
}`,
      Log: `class Log extends Base {
  void say(String text) { System.out.println("text"); } // fix
  void say(Note note) { System.out.println("note"); } // fix
  void say(Table table) { System.out.println("table"); }
  void say(int count) { System.out.println("count"); }
}`,
    }),
  ));

test("of two constructors that may both fit, neither hides what the other sets", () =>
  expectReports(
    server("new Log(Config.read()).say();", {
      Log: `class Log {
  final boolean isLoud;
  Log(java.io.File file) { isLoud = true; }
  Log(java.net.URI address) { isLoud = false; }
  void say() { if (isLoud) System.out.println("loud"); } // fix
}`,
    }),
  ));

test("constructors run those of their bases, and inner classes see the outer object", () =>
  expectReports(
    server("new Outer(true).new Inner().say(); new Outer.Nested() { void step() { Outer.shout(); } }.start();", {
      Base: `class Base {
  protected final boolean isLoud;
  Base(boolean isLoud) { this.isLoud = isLoud; }
}`,
      Outer: `class Outer extends Base {
  { System.out.println("made"); } // fix
  Outer(boolean isLoud) { this(isLoud, 1); }
  Outer(boolean isLoud, int count) { super(isLoud); }
  static void shout() { System.out.println("shout"); } // fix
  class Inner { void say() {
    if (isLoud) System.out.println("loud"); // fix
    else System.out.println("quiet");
  } }
  abstract static class Nested { abstract void step(); void start() { step(); } }
}`,
    }),
  ));

test("records and enums carry values", () =>
  expectReports(
    server("new Options(false, Level.LOW).show(); for (Step step : Step.values()) step.apply();", {
      Level: "enum Level { LOW, HIGH }",
      Options: `record Options(boolean isLoud, Level level) {
  Options { System.out.println("checked"); } // fix
  void show() {
    if (isLoud() || isLoud) System.out.println("loud");
    switch (level) {
      case LOW -> System.out.println("low"); // fix
      case HIGH -> System.out.println("high");
    }
  }
}`,
      Step: `enum Step {
  OPEN { void apply() { System.out.println("open"); } }, // fix
  CLOSE(() -> System.out.println("close")); // fix
  Runnable action;
  Step() {}
  Step(Runnable action) { this.action = action; }
  void apply() { action.run(); }
}`,
    }),
  ));

test.each([
  "List.of(new Job()).forEach(Job::start);",
  "Stream.of(1).map(each -> new Job()).findFirst().orElseThrow().start();",
  "Optional.<Job>empty().orElseGet(Job::new).start();",
  'Map.of("a", new Job()).forEach((name, job) -> job.start());',
  'var jobs = new HashMap<String, Job>(); jobs.put("a", new Job()); for (var pair : jobs.entrySet()) pair.getValue().start();',
  'if (new HashMap<String, String>().putIfAbsent("a", "b") == null) new Job().start();',
  "Job.all(new Job[] { new Job() });",
  "Object job = new Job(); if (job instanceof Job each) each.start();",
  "var job = switch (args.length) { case 0 -> new Job(); default -> { yield new Job(); } }; job.start();",
  "try (var job = new Job()) {}",
  "new Thread(new Job()).start();",
  "Executors.newCachedThreadPool().execute(new Job()::start);",
  "Job.class.getDeclaredConstructor().newInstance().start();",
  "var job = gson.fromJson(text, Job.class); job.start();",
])("a call is followed through %j", (statements) =>
  expectReports(
    server(statements, {
      Job: `class Job implements Runnable, AutoCloseable {
  static void all(Job... jobs) { for (var job : jobs) job.start(); }
  void start() { System.out.println("started"); } // fix
  void stop() { System.out.println("stopped"); }
  public void run() { start(); }
  public void close() { start(); }
}`,
    }),
  ),
);

test("a caught exception has its declared type", () =>
  expectReports(
    server("try { Config.read(); } catch (Missing | Broken error) { error.tell(); }", {
      Missing: 'class Missing extends Exception { void tell() { System.out.println("missing"); } } // fix',
      Broken: 'class Broken extends Exception { void tell() { System.out.println("broken"); } } // fix',
      Other: 'class Other extends Exception { void tell() { System.out.println("other"); } }',
    }),
  ));

test("a class may be named by a capital and a digit", () =>
  expectReports(
    server("S3.query();", { S3: 'class S3 { static void query() { System.out.println("query"); } } // fix' }),
  ));

test("a field that a library may set is not taken at its default", () =>
  expectReports(
    server("Settings settings = mapper.readValue(file, Settings.class); settings.show();", {
      Settings: `class Settings {
  private static final boolean TRACE = false;
  private boolean isVerbose = false;
  void show() {
    if (TRACE) System.out.println("trace");
    if (isVerbose) System.out.println("verbose"); // fix
  }
}`,
    }),
  ));

test("Lombok's constructors and getters are followed", () =>
  expectReports(
    server('new Task(() -> {\nSystem.out.println("ran"); // fix\n}).getWork().run();', {
      Task: "import lombok.*;\n@Getter @RequiredArgsConstructor class Task { private final Runnable work; }",
    }),
  ));

test("System.out is reported where it is handed to code that writes", async () => {
  const messages = await expectReports(
    server(
      `new Log(System.out).say(); // report
new Log(System.err).say();
new Log(System.out);
Log.shared.println("a");
new Log(Log.pick()).say();`,
      {
        Log: `class Log {
  static final java.io.PrintWriter shared = new java.io.PrintWriter(System.out); // report
  private final java.io.PrintStream to;
  Log(java.io.PrintStream to) { this.to = to; }
  static java.io.PrintStream pick() { return System.out; } // report
  void say() { to.println("a"); }
}`,
      },
    ),
  );
  expect(messages.map(({ message }) => message.split(" at startup")[0])).toEqual([
    "System.out is handed on here, and written to",
    "System.out is handed on here, and written to",
    "Log is given System.out, and can write to stdout",
  ]);
});

test("a stream that is handed on leads where System.out led when it was named", () =>
  expectReports(
    server(
      `var early = new Log(System.out); // report
System.setOut(log);
early.say(); new Log(System.out).say();`,
      { Log: 'record Log(java.io.PrintStream to) { void say() { to.println("a"); } }' },
    ),
  ));

test("the stream that is kept for the protocol may reach its writer by any way", () =>
  expectReports(
    server("new PipeTransport(Streams.real()).send(reply); Guard.lock().println(reply);", {
      Streams: "class Streams { static PrintStream real() { return System.out; } }",
      Guard: "class Guard { static PrintStream lock() { var real = System.out; System.setOut(log); return real; } }",
      PipeTransport: `class PipeTransport {
  private final OutputStream to;
  PipeTransport(OutputStream to) { this.to = to; }
  void send(byte[] message) { flush(message); }
  void flush(byte[] message) { to.write(message); }
}`,
    }),
  ));

test("a child's output is judged by the value that it is given", () =>
  expectReports(
    server("Child.run(ProcessBuilder.Redirect.INHERIT); Child.quietly(ProcessBuilder.Redirect.DISCARD);", {
      Child: `class Child {
  static void run(ProcessBuilder.Redirect to) { new ProcessBuilder("ls").redirectOutput(to).start(); } // report
  static void quietly(ProcessBuilder.Redirect to) { new ProcessBuilder("ls").redirectOutput(to).start(); }
}`,
    }),
  ));

const PICOCLI = {
  "acme.Serve": `@Command(name = "mcp") class Serve implements Callable<Integer> {
  @Option(names = "--dry-run") boolean isDry;
  @Option(names = "--verbose") boolean isVerbose;
  public Integer call() {
    if (isDry) { System.out.println("dry"); return 0; }
    Report.show();
    Report.status(isDry);
    if (isVerbose) System.out.println("verbose"); // fix
    ${SERVE}
    return 0;
  }
}`,
  "acme.Export": `@Command(name = "export") class Export implements Runnable {
  public void run() { System.out.println("exported"); Report.show(); }
  @Command void all() { System.out.println("all"); }
}`,
  "acme.Report": `class Report {
  static void show() { System.out.println("report"); } // report
  static void status(boolean isDry) { if (isDry) System.out.println("nothing is saved"); }
}`,
};

test.each([
  ["an annotation", "@Command(subcommands = { Serve.class, Export.class })", ""],
  ["objects", "@Command", '.addSubcommand("mcp", new Serve()).addSubcommand(new Export())'],
  ["classes", "@Command", '.addSubcommand("mcp", Serve.class).addSubcommand(Export.class)'],
])("picocli's commands, registered by %s, exclude each other", (_, annotation, calls) =>
  expectReports(
    classes({
      ...PICOCLI,
      "acme.Cli": `${annotation} class Cli implements Runnable {
  public void run() { System.out.println("Name a command"); }
  public static void main(String[] args) { System.exit(new CommandLine(new Cli())${calls}.execute(args)); }
}`,
    }),
  ),
);

test("a branch that reads a constant of the main class does not take the fixes from the rest", () =>
  expectReports(
    classes({
      "acme.Server": `class Server {
  static final String VERSION = "1";
  public static void main(String[] args) {
    if (List.of(args).contains("--version")) { About.show(); return; }
    System.out.println("starting"); // fix
    ${SERVE}
  }
}`,
      "acme.About": "class About { static void show() { System.out.println(Server.VERSION); } }",
    }),
  ));

test("Spring injects by type, and fills annotated fields", () =>
  expectReports({
    "pom.xml": pom(["spring-ai-starter-mcp-server"]),
    [`${RESOURCES}/application.properties`]: "spring.main.banner-mode=off\nlogging.threshold.console=OFF",
    ...classes({
      ...SPRING_APP,
      "acme.Store": "interface Store { void save(); }",
      "acme.Files": `@Repository class Files implements Store {
  @Value("\${debug}") boolean isDebug;
  public void save() { if (isDebug) System.out.println("saved"); } // fix
}`,
      "acme.Export": '@Service class Export { public void save() { System.out.println("exported"); } }',
      "acme.Notes": "@Service class Notes { @Autowired Store store; @Tool void add() { store.save(); } }",
    }),
  }));

test("Quarkus covers what its beans print as they are made", () =>
  expectReports({
    "pom.xml": pom(["quarkus-mcp-server-stdio"]),
    ...classes({
      "acme.Notes": "class Notes { @Inject Store store; @Tool void add() {} }",
      "acme.Store": '@ApplicationScoped class Store { Store() { System.out.println("made"); } }',
    }),
  }));
