import { expect, test } from "vitest";
import { expectReports } from "../polyglot/support.ts";
import { classes, pom, RESOURCES, SERVE, SPRING_APP } from "./support.ts";

const QUIET = "spring.main.banner-mode=off\nlogging.threshold.console=OFF";

test("handlers, implementations and initialisers are reported, with the route", async () => {
  const messages = await expectReports({
    ...classes({
      "acme.Server": `import acme.tools.*;
class Server {
  public static void main(String[] args) {
    Tool tool = new Search();
    var transport = ${SERVE}
    McpServer.sync(transport).toolCall(schema, (exchange, request) -> tool.call()).build();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      System.out.println("bye"); // fix
    }));
  }
}`,
      "acme.tools.Tool": "public interface Tool { void call(); }",
      "acme.tools.Search": `public class Search implements Tool {
  static { System.out.println("loaded"); } // report
  Search() { System.out.println("made"); } // fix
  void dump() { System.out.println("unused"); }
  public static void main(String[] args) { System.out.println("a self-test"); }
  public void call() { System.out.println("searching"); } // fix
}`,
      "acme.tools.Unused": 'class Unused implements Tool { public void call() { System.out.println("a"); } }',
    }),
    "src/test/java/acme/ServerTest.java": `class ServerTest { void t() { ${SERVE} System.out.println("a"); } }`,
  });
  expect(messages.at(-1).message).toBe(
    "System.out.println writes to stdout while a request is handled (src/main/java/acme/Server.java -> main -> call), where only MCP messages may go. Use System.err.",
  );
});

test("help, other subcommands and the HTTP transport are silent", () =>
  expectReports(
    classes({
      "acme.Server": `class Server {
  static final String VERSION = "1.0";
  public static void main(String[] args) {
    if (Cli.handleFlags(args)) System.exit(0);
    if (System.console() != null) System.out.println("welcome");
    switch (args[0]) {
      case "list" -> System.out.println("notes");
      case "http" -> { System.out.println("listening"); HttpServletSseServerTransportProvider.builder(); }
      default -> { Cli.greet(); ${SERVE} }
    }
  }
}`,
      "acme.Cli": `class Cli {
  static boolean handleFlags(String[] args) {
    for (String arg : args) if ("-v".equals(arg)) { System.out.println(Server.VERSION); return true; }
    return false;
  }
  static void greet() { System.out.println("starting"); } // fix
}`,
    }),
  ));

test("a start that fails is reported, but usage is not", () =>
  expectReports(
    classes({
      "acme.Server": `class Server {
  public static void main(String[] args) {
    if (args.length == 0) { System.out.println("Name a folder"); System.exit(1); }
    try { connect(); } catch (IOException error) {
      System.out.println("Cannot connect"); // report
      System.exit(1);
    }
    ${SERVE}
  }
}`,
    }),
  ));

test("picocli: only the command that serves runs", () =>
  expectReports(
    classes({
      "acme.Cli": `@Command(subcommands = { Serve.class, Show.class }) class Cli {
  public static void main(String[] args) { System.exit(new CommandLine(new Cli()).execute(args)); }
}`,
      "acme.Serve": `@Command(name = "serve") class Serve implements Runnable {
  public void run() { System.out.println("starting"); ${SERVE} } // fix
}`,
      "acme.Show":
        '@Command(name = "show") class Show implements Runnable { public void run() { System.out.println("a"); } }',
    }),
  ));

test("a loop of its own keeps its replies", () =>
  expectReports(
    classes({
      "acme.Server": `class Server {
  public static void main(String[] args) {
    var reader = new BufferedReader(new InputStreamReader(System.in));
    System.out.println("Listening"); // fix
    for (String line; (line = reader.readLine()) != null; )
      if ("tools/list".equals(methodOf(line))) System.out.println(mapper.writeValueAsString(tools));
      else System.out.printf("{\\"id\\":%s}%n", id);
  }
}`,
    }),
  ));

test("a loop may know its methods by constants, and a client with a prompt is no loop", () =>
  expectReports(
    classes({
      "acme.Server": "class Server { void main() { new Loop(System.in, System.out).run(new Router()); } }",
      "acme.Loop": `class Loop {
  private final Scanner lines;
  Loop(InputStream in, PrintStream out) { lines = new Scanner(in); }
  void run(Router router) { router.route(lines.nextLine()); }
}`,
      "acme.Router": `class Router { void route(String method) {
  switch (method) { case Methods.TOOLS_LIST: System.out.println("listing"); } // fix
} }`,
      "acme.Prompt": `class Prompt { void main() {
  System.out.println("Ask:");
  send((HttpURLConnection) url.openConnection(), "jsonrpc", new Scanner(System.in));
} }`,
    }),
  ));

test("a transport of the project's own keeps its messages", () =>
  expectReports(
    classes({
      "acme.Server":
        "class Server { public static void main(String[] a) { McpServer.sync(new QuickStdioServerTransport()); } }",
      "acme.QuickStdioServerTransport": `import io.modelcontextprotocol.spec.McpServerTransport;
class QuickStdioServerTransport implements McpServerTransport {
  @Override public void sendMessage(String message) {
    System.out.println("sending"); // fix
    System.out.println(message);
  }
}`,
    }),
  ));

const COMPONENTS = (mark) => ({
  ...SPRING_APP,
  "acme.notes.Notes": `import org.springframework.ai.tool.annotation.Tool;
@Service class Notes {
  @PostConstruct void open() { System.out.println("opening"); } ${mark}
  @Tool String save() { System.out.println("saving"); } ${mark}
  @Scheduled(fixedRate = 1) void sweep() { System.out.println("sweeping"); } ${mark}
  void unused() { System.out.println("unused"); }
}`,
  "acme.Beans": `@Configuration class Beans {
  @Bean CommandLineRunner greet() { return args -> System.out.println("hello"); } ${mark}
  @Bean @Profile({ "http", "sse" }) Object port() { System.out.println("port"); }
  @Bean @ConditionalOnWebApplication Object filter() { System.out.println("filter"); }
  @Bean @ConditionalOnProperty(name = "spring.ai.mcp.server.stdio", havingValue = "false")
  Object cors() { System.out.println("cors"); }
}`,
  "acme.Step": "interface Step { void apply(); }",
  "acme.Trim": `@Component class Trim implements Step { public void apply() { System.out.println("trim"); } } ${mark}`,
  "acme.Runner": `import org.springframework.boot.CommandLineRunner;
@Component class Runner implements CommandLineRunner { public void run(String... args) { steps.forEach(Step::apply); } }`,
  "acme.Health": '@RestController class Health { @GetMapping String get() { System.out.println("get"); } }',
  "other.Unscanned": '@Component class Unscanned { Unscanned() { System.out.println("made"); } }',
});

test.each([
  ["a property", "spring-ai-starter-mcp-server-webmvc", "spring.ai.mcp.server.stdio=true", "// fix"],
  ["the plain starter", "spring-ai-starter-mcp-server", "", "// fix"],
  ["nothing", "spring-ai-starter-mcp-server-webmvc", "", ""],
])("Spring's components run though nothing names them, with stdio turned on by %s", (_, starter, setting, mark) =>
  expectReports({
    ...classes(COMPONENTS(mark)),
    "pom.xml": pom([starter]),
    [`${RESOURCES}/application.properties`]: `${QUIET}\n${setting}`,
  }),
);

test("Spring's stdio may be turned on in code", () =>
  expectReports({
    ...classes({
      ...COMPONENTS("// fix"),
      "acme.App": `@SpringBootApplication class App { public static void main(String[] args) {
  System.setProperty("spring.ai.mcp.server.stdio", "true");
  new SpringApplicationBuilder(App.class).run(args);
} }`,
    }),
    "pom.xml": pom(["spring-ai-starter-mcp-server-webflux"]),
  }));

test.each([
  ["", ""],
  ["quarkus.mcp.server.stdio.null-system-out=false", "// fix"],
])("Quarkus, named in a parent build, covers System.out but no child: %j", (setting, mark) =>
  expectReports({
    "pom.xml": pom(["quarkus-mcp-server-stdio"], "<packaging>pom</packaging>"),
    "notes/pom.xml": pom([]),
    [`notes/${RESOURCES}/application.properties`]: setting,
    ...classes(
      {
        "acme.Notes": `import io.quarkiverse.mcp.server.Tool;
class Notes {
  @Tool void build() {
    System.out.println("building"); ${mark}
    new ProcessBuilder("make").inheritIO().start(); // report
  }
}`,
      },
      "notes/",
    ),
  }),
);
