import { channelsOf } from "./console.js";
import {
  argument,
  GIVEN,
  type Leak,
  members,
  MISSING,
  OBJECT,
  option,
  passStderr,
  STDERR_CONSOLE,
  STDOUT,
  STREAM_ONLY,
  type Switch,
} from "../leak.js";
import { EFFECT_LOGGER } from "./effect.js";
import { PINO_STDOUT_TARGETS } from "./loggers.js";

const NEST_FACTORY = {
  apis: members("@nestjs/core.NestFactory", "create createApplicationContext createMicroservice"),
  optionsAt: { from: 1 },
};
const OVERRIDE_LOGGER: Switch = { apis: ["@nestjs/common.Logger.overrideLogger"] };
const NO_NEST_LOGGER = { action: "Pass logger: false.", key: "logger", set: "false", effect: "silent" } as const;

/** Where the application chooses a logger, that choice is judged instead of each call. */
const NEST_CALL = {
  package: "@nestjs/common",
  stoppedBy: STREAM_ONLY,
  switches: [
    OVERRIDE_LOGGER,
    { ...NEST_FACTORY, when: [option("logger", GIVEN)] },
    { apis: NEST_FACTORY.apis.map((api) => `${api}().useLogger`) },
  ],
  cures: [{ action: "Give NestFactory logger: false, or a logger that writes to stderr.", effect: "silent" }],
} as const;

const NEST_CONSOLE = { package: "@nestjs/common", apis: ["@nestjs/common.ConsoleLogger"], optionsAt: { from: 0 } };

const FASTIFY = { package: "fastify", apis: ["fastify", "fastify.fastify"], writes: "listening" } as const;

const CONSOLE_EXPORTER = {
  writes: "later",
  stoppedBy: channelsOf("dir"),
  cures: [{ action: "Use another exporter, or redirect the whole console.", effect: "same" }],
} as const;

const DIAG_METHODS = ["error", "warn", "info", "debug", "verbose"].map((level) => `${level}: console.error`);

/** The loggers that application frameworks and other libraries bring with them. */
export const APP_LOGGERS: readonly Leak[] = [
  {
    ...NEST_FACTORY,
    name: "Nest's default logger",
    package: "@nestjs/core",
    when: [option("logger", MISSING)],
    unless: [option("bufferLogs", true)],
    stoppedBy: STREAM_ONLY,
    switches: [OVERRIDE_LOGGER],
    cures: [NO_NEST_LOGGER],
  },
  {
    ...NEST_FACTORY,
    name: "Nest's logger, at these levels,",
    package: "@nestjs/core",
    when: [option("logger.[]", "log", "warn", "debug", "verbose")],
    unless: [option("bufferLogs", true)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    cures: [NO_NEST_LOGGER],
  },
  {
    ...NEST_CONSOLE,
    name: "Nest's ConsoleLogger",
    unless: [option("forceConsole", GIVEN), option("logLevels", GIVEN)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    cures: [{ action: 'Use a subclass that passes "stderr" to printMessages.', effect: "same" }],
  },
  {
    ...NEST_CONSOLE,
    name: "Nest's ConsoleLogger with forceConsole",
    when: [option("forceConsole", true)],
    unless: [option("logLevels", GIVEN)],
    stoppedBy: channelsOf("log"),
    cures: [{ action: "Redirect the console first.", effect: "same" }],
  },
  {
    ...NEST_CALL,
    name: "Nest's Logger",
    apis: ["Logger", "Logger()"].flatMap((logger) => members(`@nestjs/common.${logger}`, "log warn debug verbose")),
  },
  {
    ...NEST_CALL,
    name: "Nest's Logger.fatal",
    versions: "<12",
    apis: members("@nestjs/common", "Logger.fatal Logger().fatal"),
  },
  {
    ...FASTIFY,
    name: "fastify's default logger",
    when: [option("logger", true)],
    stoppedBy: STREAM_ONLY,
    cures: [{ action: "Pass logger: { stream: process.stderr }.", set: "{ stream: process.stderr }", effect: "same" }],
  },
  {
    ...FASTIFY,
    name: "fastify's logger",
    when: [option("logger.stream", MISSING, STDOUT), option("logger", OBJECT)],
    unless: [option("logger.file", GIVEN), option("logger.transport", GIVEN), option("logger.level", "silent")],
    stoppedBy: STREAM_ONLY,
    cures: [passStderr("stream")],
  },
  {
    ...FASTIFY,
    name: "fastify's log transport",
    when: [
      option("logger.transport.options.destination", MISSING, STDOUT),
      option("logger.transport.target", ...PINO_STDOUT_TARGETS),
    ],
    stoppedBy: [],
    cures: [{ action: "Pass destination: 2.", set: "2", effect: "same" }],
  },
  {
    name: "morgan",
    package: "morgan",
    apis: ["morgan"],
    optionsAt: 1,
    when: [option("stream", MISSING, STDOUT)],
    unless: [argument(0, OBJECT)],
    writes: "listening",
    stoppedBy: STREAM_ONLY,
    cures: [passStderr("stream")],
  },
  {
    ...CONSOLE_EXPORTER,
    name: "OpenTelemetry's ConsoleSpanExporter",
    package: "@opentelemetry/sdk-trace-base",
    apis: ["base", "node"].map((flavour) => `@opentelemetry/sdk-trace-${flavour}.ConsoleSpanExporter`),
  },
  ...Object.entries({ metrics: "ConsoleMetricExporter", logs: "ConsoleLogRecordExporter" }).map(
    ([signal, exporter]): Leak => ({
      ...CONSOLE_EXPORTER,
      name: `OpenTelemetry's ${exporter}`,
      package: `@opentelemetry/sdk-${signal}`,
      apis: [`@opentelemetry/sdk-${signal}.${exporter}`],
    }),
  ),
  {
    name: "OpenTelemetry's DiagConsoleLogger",
    package: "@opentelemetry/api",
    apis: ["@opentelemetry/api.diag.setLogger"],
    when: [
      argument(0, /\.DiagConsoleLogger\(\)$/),
      argument(1, MISSING, /\.DiagLogLevel\.(?:INFO|DEBUG|VERBOSE|ALL)$/),
    ],
    stoppedBy: channelsOf("info"),
    cures: [
      { action: "Use a logger made of console.error.", set: `{ ${DIAG_METHODS.join(", ")} }`, effect: "similar" },
    ],
  },
  {
    name: "Sequelize's query log",
    package: "sequelize",
    apis: ["sequelize", "sequelize.Sequelize"],
    optionsAt: { from: 0 },
    when: [option("logging", MISSING, true)],
    writes: "later",
    stoppedBy: channelsOf("log"),
    cures: [{ action: "Log queries with console.error.", set: "(sql) => console.error(sql)", effect: "similar" }],
  },
  {
    name: "FastMCP, with roots disabled,",
    package: "fastmcp",
    apis: ["fastmcp.FastMCP"],
    when: [option("logger", MISSING, /^console$/), option("roots.enabled", false)],
    writes: "later",
    stoppedBy: channelsOf("debug"),
    cures: [{ action: "Give it a logger that writes to stderr.", set: STDERR_CONSOLE, effect: "similar" }],
  },
  {
    name: "Mastra's default logger",
    package: "@mastra/core",
    apis: ["@mastra/core.Mastra", "@mastra/core/mastra.Mastra"],
    when: [option("logger", MISSING), option("mcpServers", GIVEN)],
    writes: "later",
    stoppedBy: channelsOf("info"),
    cures: [{ action: "Pass logger: false, or a logger that writes to stderr.", set: "false", effect: "silent" }],
  },
  {
    name: "Mastra's ConsoleLogger",
    package: "@mastra/core",
    apis: ["@mastra/core/logger.ConsoleLogger"],
    when: [option("level", "info", "debug", /\.LogLevel\.(?:INFO|DEBUG)$/)],
    writes: "later",
    stoppedBy: channelsOf("info"),
    cures: [{ action: 'Pass level: "error".', set: '"error"', effect: "silent" }],
  },
  {
    name: "Mastra's PinoLogger",
    package: "@mastra/loggers",
    apis: ["@mastra/loggers.PinoLogger"],
    when: [option("overrideDefaultTransports", MISSING, false)],
    unless: [option("level", "silent", /\.LogLevel\.NONE$/)],
    writes: "later",
    stoppedBy: [],
    cures: [
      {
        action: "Pass overrideDefaultTransports: true and transports: { default: process.stderr }.",
        effect: "similar",
      },
    ],
  },
  EFFECT_LOGGER,
  {
    name: "GramJS's default logger",
    package: "telegram",
    apis: ["telegram.TelegramClient", "telegram/index.js.TelegramClient"],
    optionsAt: 3,
    when: [option("baseLogger", MISSING)],
    stoppedBy: channelsOf("log"),
    cures: [{ action: "Pass a baseLogger whose log method writes to stderr.", effect: "same" }],
  },
];
