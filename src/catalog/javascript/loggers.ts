import { BELOW_CONSOLE, CHANNELS, channelsOf } from "./console.js";
import {
  argument,
  type Cure,
  GIVEN,
  type Leak,
  members,
  MISSING,
  option,
  passStderr,
  STDERR_CONSOLE,
  STDOUT,
  STREAM_ONLY,
  UNKNOWN,
} from "../leak.js";

/** pino's transports that write to descriptor 1 unless given a `destination`. */
export const PINO_STDOUT_TARGETS: readonly string[] = ["pino-pretty", "pino/file"];

/** winston's default levels, most severe first. */
export const WINSTON_LEVELS: readonly string[] = ["error", "warn", "info", "http", "verbose", "debug", "silly"];

/** Few programs log at these, so they need not be listed unless the file that sets up the logger does. */
export const WINSTON_RARE_LEVELS: readonly string[] = ["http", "verbose", "silly"];

const WINSTON_CONSOLE = {
  package: "winston",
  apis: ["winston.transports.Console"],
  judge: "winston",
  writes: "later",
  cures: [{ action: "List every level in stderrLevels.", effect: "same" }],
} as const;

const BUNYAN = {
  package: "bunyan",
  apis: ["bunyan", "bunyan.createLogger"],
  writes: "later",
  stoppedBy: STREAM_ONLY,
  cures: [passStderr("stream")],
} as const;

const LOG4JS = {
  package: "log4js",
  apis: ["log4js.configure"],
  judge: "log4js",
  cures: [{ action: 'Use type: "stderr".', effect: "same" }],
} as const;

const TSLOG = { package: "tslog", apis: ["tslog.Logger"], writes: "later" } as const;
const HIDE_TSLOG: Cure = {
  action: 'Pass type: "hidden", and attach a transport that writes to stderr.',
  key: "type",
  set: '"hidden"',
  effect: "silent",
};

/** Logging libraries. Those of application frameworks are in app-loggers.ts. */
export const LOGGERS: readonly Leak[] = [
  {
    name: "pino",
    package: "pino",
    apis: ["pino"],
    judge: "pino",
    stoppedBy: [],
    cures: [{ action: "Give it a stderr destination.", effect: "same" }],
  },
  {
    ...WINSTON_CONSOLE,
    name: "winston's Console transport",
    unless: [option("forceConsole", true), option("log", GIVEN)],
    stoppedBy: [CHANNELS.replaced("_stdout"), ...BELOW_CONSOLE],
  },
  {
    ...WINSTON_CONSOLE,
    name: "winston's Console transport with forceConsole",
    when: [option("forceConsole", true)],
    writes: undefined,
    stoppedBy: channelsOf("log"),
  },
  {
    name: "winston's Stream transport",
    package: "winston",
    apis: ["winston.transports.Stream"],
    when: [option("stream", STDOUT)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    cures: [passStderr("stream")],
  },
  { ...BUNYAN, name: "bunyan", when: [option("stream", MISSING, STDOUT), option("streams", MISSING)] },
  { ...BUNYAN, name: "One of bunyan's streams", when: [option("streams.[].stream", STDOUT)] },
  {
    ...LOG4JS,
    name: "log4js's stdout appender",
    when: [option("appenders.[].type", "stdout")],
    writes: "later",
    stoppedBy: STREAM_ONLY,
  },
  {
    ...LOG4JS,
    name: "log4js's console appender",
    when: [option("appenders.[].type", "console")],
    stoppedBy: channelsOf("log"),
  },
  {
    name: "log4js with a level but no configuration",
    package: "log4js",
    apis: ["log4js.getLogger().level"],
    trigger: "assignment",
    unless: [argument(0, "off", "OFF")],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    switches: [{ apis: ["log4js.configure"] }],
    cures: [{ action: 'Configure an appender of type "stderr".', effect: "same" }],
  },
  {
    name: "consola's default logger",
    package: "consola",
    apis: members("consola", "log info success fail ready start box"),
    stoppedBy: STREAM_ONLY,
    switches: [
      { apis: members("consola", "options.stdout options.reporters setReporters pauseLogs") },
      { apis: ["consola.level"], unless: [argument(0, 3, 4, 5)] },
    ],
    cures: [
      {
        action: "Set its options.stdout to process.stderr.",
        before: ".options.stdout = process.stderr",
        effect: "similar",
      },
    ],
  },
  {
    name: "createConsola",
    package: "consola",
    apis: ["consola.createConsola"],
    when: [option("stdout", MISSING, STDOUT), option("reporters", MISSING)],
    unless: [option("level", 0, 1)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    switches: [{ apis: members("consola.createConsola()", "options.stdout setReporters") }],
    cures: [passStderr("stdout")],
  },
  {
    name: "loglevel below the warn level",
    package: "loglevel",
    apis: ["loglevel", "loglevel.getLogger()"].flatMap((log) => members(log, "setLevel setDefaultLevel enableAll")),
    when: [argument(0, MISSING, "trace", "debug", "info", "TRACE", "DEBUG", "INFO", /\.levels\.(?:TRACE|DEBUG|INFO)$/)],
    stoppedBy: channelsOf("info"),
    switches: [{ apis: ["loglevel.methodFactory", "loglevel.getLogger().methodFactory"] }],
    cures: [
      { action: "Set its methodFactory first.", before: ".methodFactory = () => console.error", effect: "similar" },
    ],
  },
  {
    name: "signale's default logger",
    package: "signale",
    apis: members("signale", "await complete debug error fatal info log note pending start success warn watch"),
    stoppedBy: STREAM_ONLY,
    switches: [{ apis: ["signale.disable"] }],
    cures: [{ action: "Use new Signale({ stream: process.stderr }).", effect: "same" }],
  },
  {
    name: "Signale",
    package: "signale",
    apis: ["signale.Signale"],
    when: [option("stream", MISSING, STDOUT)],
    unless: [option("disabled", true)],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    cures: [passStderr("stream")],
  },
  {
    ...TSLOG,
    name: "tslog",
    when: [option("pretty.levelMethod", MISSING), option("type", MISSING, "pretty")],
    unless: [option("overwrite", GIVEN)],
    stoppedBy: channelsOf("log"),
    cures: [
      {
        action: "Print every level with console.error.",
        set: '{ "*": console.error }',
        effect: "same",
        versions: ">=5",
      },
      HIDE_TSLOG,
    ],
  },
  {
    ...TSLOG,
    name: "tslog 4's JSON output",
    versions: "<5",
    when: [option("type", "json")],
    unless: [option("overwrite", GIVEN)],
    stoppedBy: channelsOf("log"),
    cures: [HIDE_TSLOG],
  },
  {
    ...TSLOG,
    name: "tslog's JSON output",
    versions: ">=5",
    when: [option("type", "json")],
    stoppedBy: STREAM_ONLY,
    cures: [HIDE_TSLOG],
  },
  {
    name: "LogLayer's ConsoleTransport",
    package: "loglayer",
    apis: ["loglayer.ConsoleTransport"],
    when: [option("logger", /^console$/)],
    unless: [option("level", "warn", "error", "fatal"), option("enabled", false)],
    writes: "later",
    stoppedBy: channelsOf("info"),
    cures: [{ action: "Give it a logger that writes to stderr.", set: STDERR_CONSOLE, effect: "same" }],
  },
  {
    name: "LogTape's console sink",
    package: "@logtape/logtape",
    apis: ["@logtape/logtape.getConsoleSink"],
    when: [option("console", MISSING, /^console$/), option("levelMap", MISSING)],
    writes: "later",
    stoppedBy: channelsOf("info"),
    cures: [{ action: "Give it a console that writes to stderr.", set: STDERR_CONSOLE, effect: "same" }],
  },
  {
    name: "LogTape's notice about its meta logger",
    package: "@logtape/logtape",
    apis: members("@logtape/logtape", "configure configureSync"),
    when: [option("loggers", GIVEN)],
    unless: [option("loggers.[].category", "logtape", UNKNOWN), option("loggers.[].category.[]", "logtape", MISSING)],
    stoppedBy: channelsOf("info"),
    cures: [
      {
        action: 'Configure the category ["logtape", "meta"].',
        set: (loggers) => `[...${loggers}, { category: ["logtape", "meta"], sinks: [] }]`,
        effect: "silent",
      },
    ],
  },
  {
    name: "roarr, once switched on,",
    package: "roarr",
    apis: ["process.env.ROARR_LOG"],
    trigger: "assignment",
    when: [argument(0, "true")],
    writes: "later",
    stoppedBy: STREAM_ONLY,
    switches: [{ apis: ["process.env.ROARR_STREAM"] }],
    cures: [{ action: 'Set process.env.ROARR_STREAM to "STDERR" too.', effect: "same" }],
  },
];
