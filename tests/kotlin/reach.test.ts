/** Which Kotlin code runs while a server serves. */
import { test } from "vitest";
import { pom } from "../java/support.ts";
import { expectReports, main, SDK, SERVE } from "./support.ts";

const LOUD = '{ println("a") } // fix';
const QUIET = '{ println("a") }';
const CLIKT = "import com.github.ajalt.clikt.core.*";

test.each(
  Object.entries({
    "top-level functions of the package, and imported ones": {
      ...main("near(); go(); far(); acme.deep.spelt()", "", "import acme.util.start as go\nimport acme.more.*"),
      "acme/Any.kt": `fun near() ${LOUD}\nfun unused() ${QUIET}`,
      "acme/Other.kt": `private fun near() ${QUIET}`,
      "acme/util/Util.kt": `fun start() ${LOUD}\nfun near() ${QUIET}`,
      "acme/more/More.kt": `fun far() ${LOUD}`,
      "acme/deep/Deep.kt": `fun spelt() ${LOUD}`,
    },
    "extensions, by the type of their receiver": {
      ...main('Server().register(); Note().show(); Page().save(); "a".loud; with(Note()) { keep() }'),
      "acme/Tools.kt": `fun Server.register() { addTool("a", "b") { work() } }\nprivate fun work() ${LOUD}`,
      "acme/Note.kt": `class Note\nfun Note.show() ${LOUD}\nfun Note.save() ${QUIET}\nfun Note.keep() ${LOUD}`,
      "acme/Page.kt": `class Page {\nfun save() ${LOUD}\n}\nfun Page.show() ${QUIET}\nval String.loud get() = run ${LOUD}`,
    },
    "objects, companions and constructors": {
      ...main("Registry.load(); Store.open(); Child(1); Mode.A.go()"),
      "acme/Model.kt": `object Registry : Base() {
  fun load() = inherited()
  fun unused() ${QUIET}
}
open class Base {
  fun inherited() ${LOUD}
}
class Store private constructor(val isLoud: Boolean) {
  init { if (isLoud) println("a") } // fix
  init { if (!isLoud) println("a") }
  companion object { fun open() = Store(true) }
}
open class Parent(n: Int) {
  init ${LOUD}
}
class Child : Parent {
  constructor(n: Int) : super(n) ${LOUD}
  constructor(a: Int, b: Int) : super(a) ${QUIET}
}
enum class Mode {
  A {
    override fun go() ${LOUD}
  },
  B {
    override fun go() ${QUIET}
  };
  abstract fun go()
}`,
    },
    "default, named and trailing arguments": main(
      `say(); say(isLoud = true, text = "a")
retry ${LOUD}
retry(name = "a") ${LOUD}
skip ${QUIET}
pick(1, isLoud = true)`,
      `fun say(text: String = "a", isLoud: Boolean = false, isWild: Boolean = false) {
  if (isLoud) println(text) // fix
  if (isWild) println(text)
}
fun retry(times: Int = 3, name: String = "", block: () -> Unit) = block()
fun skip(before: () -> Unit = {}, after: () -> Unit) = before()
fun pick(n: Int) ${QUIET}
fun pick(n: Int, m: Int = 0, isLoud: Boolean) ${LOUD}`,
    ),
    "lambdas with receivers": {
      ...main("build { first() }; applied { second() }; passed { this.third() }"),
      "acme/Dsl.kt": `class Builder {
  fun first() ${LOUD}
  fun second() ${LOUD}
  fun third() ${LOUD}
  fun unused() ${QUIET}
}
fun build(block: Builder.() -> Unit) = Builder().block()
fun applied(block: suspend Builder.() -> Unit) = Builder().apply(block)
fun passed(block: Builder.() -> Unit) = block(Builder())`,
    },
    "scope functions": main(
      `val options = Options().apply { isLoud = true }.also { it.check() }
options.name?.let ${QUIET}
options.run { if (isLoud) println("a") } // fix
options.copy(isWild = true).let { if (it.isWild) println("a") } // fix
runCatching { options.check() }.onFailure ${LOUD}
Handle().use { }
args.forEach { if (it == "list") { println("a"); return } }
run { return@run; println("a") }`,
      `data class Options(var isLoud: Boolean = false, val isWild: Boolean = false, val name: String? = null) {
  fun check() ${LOUD}
}
class Handle : AutoCloseable {
  override fun close() ${LOUD}
}`,
    ),
    coroutines: main(
      `runBlocking {
  launch ${LOUD}
  withContext(Dispatchers.IO) ${LOUD}
}
CoroutineScope(Job()).async ${LOUD}
Runtime.getRuntime().addShutdownHook(Thread { bye() })`,
      `fun bye() ${LOUD}`,
      "import kotlinx.coroutines.*",
    ),
    "properties, delegation and references": main(
      `val notes = Notes(); notes.size; notes.cache; notes.title = "a"
Wrapper(Real()).save(); listOf(1).map(::shown); listOf(Real()).forEach(Real::load)
Action { println("a") }.go() // fix
for ((_, tool) in mapOf("a" to Real())) tool.visit()
(listOf(Real()) + emptyList()).first { true }.find()`,
      `class Notes {
  val size: Int get() { println("a"); return 1 } // fix
  val cache by lazy ${LOUD}
  val unread by lazy ${QUIET}
  var title = ""
    set(value) { println(value); field = value } // fix
}
fun interface Action { fun go() }
interface Store { fun save() }
class Wrapper(real: Store) : Store by real {
  companion object {}
}
class Real : Store {
  override fun save() ${LOUD}
  fun load() ${LOUD}
  fun visit() ${LOUD}
  fun find() ${LOUD}
}
fun shown(n: Int) ${LOUD}`,
    ),
    "a choice of mode by when": {
      "acme/Main.kt": `${SDK}
fun main(args: Array<String>) {
  if (!args.isEmpty() && "--help" in args) return println("a")
  when (val command = args.firstOrNull() ?: "--stdio") {
    "--stdio" -> { println("a"); ${SERVE} } // fix
    "--sse", "--http" -> println("a")
    else -> println("Unknown: $command")
  }
}`,
    },
    "clikt's subcommands, and the root that runs before them": {
      "acme/Main.kt": `${CLIKT}
fun main(args: Array<String>) = Root().subcommands(Mcp(), Show()).main(args)
class Root : CliktCommand() {
  override fun run() = echo("a") // report
}
abstract class Base : CliktCommand()
class Show : Base() {
  override fun run() { echo("a"); shared() }
}
fun shared() = println("a") // report`,
      "acme/Mcp.kt": `${SDK}\n${CLIKT}
class Mcp : Base() {
  private val http by option().flag()
  override fun run() {
    if (http) return echo("a")
    echo("a") // fix
    echo("a", err = true)
    shared()
    ${SERVE}
  }
}`,
    },
    "picocli's subcommands": {
      "acme/Main.kt": `${SDK}\nimport picocli.CommandLine
@CommandLine.Command(name = "app", subcommands = [Mcp::class, Show::class])
class App
fun main(args: Array<String>) {
  val line = CommandLine(App())
  line.execute(*args)
  if (line.isVersionHelpRequested) println("a")
}
@CommandLine.Command(name = "mcp")
private class Mcp : Runnable {
  override fun run() { println("a"); ${SERVE} } // fix
}
@CommandLine.Command(name = "show")
private class Show : Runnable {
  override fun run() ${QUIET}
}`,
    },
    "Java's SDK": {
      "acme/Main.kt": `import io.modelcontextprotocol.server.transport.StdioServerTransportProvider
object Main {
  @JvmStatic fun main(args: Array<String>) {
    McpServer.sync(StdioServerTransportProvider()).tool(tool) { _, _ -> println("a") }.build() // fix
  }
  fun unused() ${QUIET}
}`,
    },
    "Spring AI": {
      "pom.xml": pom(["spring-ai-starter-mcp-server"]),
      "src/main/resources/application.properties":
        "spring.ai.mcp.server.stdio=true\nspring.main.banner-mode=off\nlogging.pattern.console=",
      "acme/App.kt": `@SpringBootApplication class App
private val log = LoggerFactory.getLogger("a")
fun main(args: Array<String>) { runApplication<App>(*args); log.info("a") }`,
      "acme/tools/Tools.kt": `@Service class Tools(private val store: Store) {
  @Tool(description = "Adds (one)") suspend fun add() = store.save()
  @Suppress("unused") fun unused() ${QUIET}
}
interface Store { fun save() }
@Component @Profile("http") class Web {
  init ${QUIET}
}`,
      "acme/tools/Disk.java":
        '@Component class Disk implements Store {\npublic void save() { System.out.println("a"); } // fix\n}',
    },
    Quarkus: {
      "pom.xml": pom(["quarkus-mcp-server-stdio"]),
      "src/main/resources/application.properties": "quarkus.mcp.server.stdio.null-system-out=false",
      "acme/Tools.kt": `import io.quarkiverse.mcp.server.Tool\nclass Tools {\n@Tool fun add() ${LOUD}\nfun unused() ${QUIET}\n}`,
    },
    "a start that fails": main(
      `if (token == null) {
  println("No token") // report
  exitProcess(1)
}
val home = System.getenv("HOME") ?: run {
  println("No home") // report
  exitProcess(1)
}
try { connect() } catch (error: Exception) {
  println("No answer") // report
  throw error
}
if (isWrong()) {
  println("Usage: notes")
  exitProcess(2)
}`,
    ),
    "factories, aliases, results and maps": main(
      `Store().save(); build { first() }
open().getOrThrow().second(); open().fold({ it.third() }, { })
val named = listOf(Part()).associate { it.name to it }
named.getOrElse(args[0]) { return }.fourth(); mutableMapOf<String, Part>().getOrPut("a") { Part() }.fifth()`,
      `interface Store { fun save() }
fun Store(): Store = object : Store {
  override fun save() ${LOUD}
}
typealias Block = Part.() -> Unit
fun build(block: Block) = Part().block()
fun open() = Result.success(Part())
class Part {
${["first", "second", "third", "fourth", "fifth"].map((name) => `fun ${name}() ${LOUD}`).join("\n")}
}`,
    ),
    Koog: {
      "acme/Main.kt":
        'import ai.koog.agents.mcp.server.*\nfun main() {\nprintln("a") // fix\nstartStdioMcpServer(tools)\n}\nfun unused() = println("a")',
    },
    "the tools that a container puts in a list": main(
      "module { single { Add() }; single { Tools(getAll()).load() } }",
      `class Tools(private val all: List<Tool>) { fun load() = all.forEach { it.run() } }
interface Tool { fun run() }
class Add : Tool {
  override fun run() ${LOUD}
}`,
      "import org.koin.dsl.*",
    ),
    "the JVM's body of a function for many platforms": {
      ...main("log()"),
      "src/commonMain/kotlin/acme/Log.kt": "package acme\nexpect fun log()",
      "src/jvmMain/kotlin/acme/Log.kt": `package acme\nactual fun log() ${LOUD}`,
      "src/jsMain/kotlin/acme/Log.kt": `package acme\nactual fun log() ${QUIET}`,
    },
    "a loop of its own": {
      "acme/Main.kt": `fun main() {
  println("Ready to serve") // fix
  while (true) {
    val line = readlnOrNull() ?: break
    val reply = """{"jsonrpc":"2.0","result":\${answer(line)}}"""
    println(reply)
    println("""{"jsonrpc":"2.0","id":$line}""")
  }
}`,
    },
    "Kotlin calls Java": {
      ...main("Legacy.start(); Legacy().work()"),
      "acme/Legacy.java": `public class Legacy {
  static void start() { System.out.println("a"); } // fix
  void work() { System.out.println("a"); } // fix
  void unused() { System.out.println("a"); }
}`,
    },
    "Java calls Kotlin": {
      "acme/Server.java": `import io.modelcontextprotocol.server.transport.*; import acme.util.*;
class Server { public static void main(String[] args) {
  HelpersKt.help(); Registry.INSTANCE.load(); Note.Companion.make().getPage().show(); Named.call();
  new StdioServerTransportProvider();
} }`,
      "acme/util/Helpers.kt": `fun help() ${LOUD}
fun unused() ${QUIET}
object Registry {
  fun load() ${LOUD}
}
class Note(val page: Page) { companion object { fun make() = Note(Page()) } }
class Page {
  fun show() ${LOUD}
}`,
      "src/main/kotlin/acme/util/other.kt": `@file:JvmName("Named")\npackage acme.util\nfun call() ${LOUD}`,
    },
    "tests, build scripts and other programs": {
      ...main(""),
      "acme/Tool.kt": `fun main() ${QUIET}`,
      "src/test/kotlin/acme/MainTest.kt": `package acme\nclass MainTest { @Test fun runs() ${QUIET} }`,
      "build.gradle.kts": 'println("a")',
    },
    "the two comments": main(
      `// mcp-stdio: not-serving
println("a")
hidden()`,
      `// mcp-stdio: not-serving
@Suppress("a")
fun hidden() ${QUIET}
// mcp-stdio: serving
fun reflected() ${LOUD}`,
    ),
    "a caught exception has its declared type": main(
      "try { read() } catch (error: Missing) { error.tell() }",
      `class Missing : Exception() {\nfun tell() ${LOUD}\n}\nclass Other : Exception() {\nfun tell() ${QUIET}\n}`,
    ),
    "a map may lack a key, and a list has no null": main(`val names = mutableMapOf("a" to "b")
val key = "a"
val found = names[args[0]]
if (found == null) println("a") // fix
names[key] ?: println("a")
val flags = listOf(true)
if (!flags[args.size]) println("a")
val hooks = mutableMapOf<String, () -> Unit>()
hooks[key] = ${LOUD}
hooks[key]?.invoke()`),
    "lambdas in collections": main(`val hooks = mutableListOf<() -> Unit>()
hooks += ${LOUD}
hooks.forEach { it() }
val unused = mutableListOf<() -> Unit>()
unused += ${QUIET}
val loud = ${LOUD}
for ((name, run) in mapOf("a" to loud)) run()`),
    "what the grammar lacks": main(
      `val text = $$"""$a $\${work("}")} /* """ /* a /* nested */ " */
suspend { }
val path = "a"
get(path, path)
try { }
catch (a: A) { }
catch (b: B) { }
var open = true; open = false
when (args) {
  is Array<*> if check() -> {}
}
typed<Flags>(1) ${LOUD}
if (!Flags().isOn()) println("a")`,
      `context(log: Log)
fun work(text: String) ${LOUD}
fun check() ${LOUD}
fun <T> typed(n: Int, block: () -> Unit) = block()
class Flags { fun isOn() = true }`,
    ),
  }),
)("%s", (_, files) => expectReports(files));
