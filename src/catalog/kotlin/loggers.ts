/** From version 8, kotlin-logging prints "kotlin-logging: initializing..." with `println` when it is first used. */
export const START_UP_LINE = {
  /** The package and the classes of the SDK that have a logger. */
  sdk: /\bio\.modelcontextprotocol\.kotlin\./,
  startedBy: /^(?:Server|StdioServerTransport)$/,
  /** Either of these puts that version on the class path. */
  broughtBy: [
    { artifact: /\bkotlin-sdk(?:-server|-core)?(?:-jvm)?(?![\w-])/, since: "0.11.0" },
    { artifact: /\bkotlin-logging(?:-jvm)?(?![\w-])/, since: "8.0.0" },
  ],
  /** Code, or a flag of the JVM in a build, that turns it off. */
  turnedOffBy: /logStartupMessage\W+false|KOTLIN_LOGGING_STARTUP_MESSAGE\W+false/,
  action:
    "Set KotlinLoggingConfiguration.logStartupMessage = false before any logger is made, or keep System.out for the transport and call System.setOut(System.err) first.",
};

/** The loggers of libraries that call `println`, by the names that choose them. */
export const PRINTING_LOGGERS = [
  { library: "Ktor", home: "io.ktor.client", name: "SIMPLE", action: "Use Logger.DEFAULT, with SLF4J on stderr." },
  { library: "Koin", home: "org.koin", name: "printLogger", action: "Use slf4jLogger(), with SLF4J on stderr." },
  {
    library: "Exposed",
    home: "org.jetbrains.exposed",
    name: "StdOutSqlLogger",
    action: "Use Slf4jSqlDebugLogger, with SLF4J on stderr.",
  },
];
