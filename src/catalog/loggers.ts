import { BELOW_CONSOLE, CHANNELS } from "./console.js";

/** A logger that one option makes quiet, or sends to stderr. */
export interface LoggerOption {
  argument: number;
  key: string;
  /** The option's literal values, or elements of its list, that leak. Leaving it out always does. */
  leaking?: readonly unknown[];
  /** Options whose presence means that the program takes logging over itself. */
  unless?: readonly string[];
  clean: string;
  /** The clean form drops the output instead of moving it. */
  silences?: boolean;
}

/** A call that sets up a logger. APIs are spelt as `Origin.api` spells them. */
export interface Logger {
  name: string;
  apis: readonly string[];
  /** The redirects that keep it off stdout. */
  stoppedBy: readonly string[];
  /** An option, or the name of a judge for a logger that one option cannot describe. */
  form: LoggerOption | "pino" | "winston-console";
}

export const LOGGERS: readonly Logger[] = [
  { name: "pino", apis: ["pino"], stoppedBy: [], form: "pino" },
  {
    name: "winston's Console transport",
    apis: ["winston.transports.Console"],
    stoppedBy: [CHANNELS.replaced("_stdout"), ...BELOW_CONSOLE],
    form: "winston-console",
  },
  {
    name: "Nest's logger",
    apis: ["create", "createApplicationContext", "createMicroservice"].map(
      (name) => `@nestjs/core.NestFactory.${name}`,
    ),
    stoppedBy: [CHANNELS.stream],
    form: {
      argument: 1,
      key: "logger",
      leaking: ["log", "warn", "debug", "verbose"],
      unless: ["bufferLogs"],
      clean: "false",
      silences: true,
    },
  },
];

/** pino's transports that write to descriptor 1 unless given a `destination`. */
export const PINO_STDOUT_TARGETS: ReadonlySet<unknown> = new Set(["pino-pretty", "pino/file"]);

/** winston's default levels, most severe first. */
export const WINSTON_LEVELS: readonly string[] = ["error", "warn", "info", "http", "verbose", "debug", "silly"];
