import { test } from "vitest";
import { expectMarkedReports, IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { testRule } from "../support/rule-tester.ts";

const withPino = (code) => code && `import pino from "pino"; import pretty from "pino-pretty"; ${code}`;
const withWinston = (code) => code && `import { createLogger, transports } from "winston"; ${code}`;
const ALL_LEVELS = '["error", "warn", "info", "http", "verbose", "debug", "silly"]';

testRule("require-stderr-logger", {
  valid: [
    ...[
      "pino({}, process.stderr); pino(pino.destination(2)); pino({}, pino.destination({ dest: 2 }));",
      'pino({}, pino.destination("server.log")); pino(pretty({ destination: 2 }));',
      'pino({ transport: { target: "pino-pretty", options: { destination: 2 } } });',
      'pino({ transport: { target: "pino-loki" } });',
      'pino({ level: "silent" }); pino({ enabled: false });',
      "pino(options); pino({ ...options }); pino({}, stream);",
      "pino({}, pino.destination(isStdio ? 2 : 1));",
      'const options = {}; options.transport = { target: "pino-loki" }; pino(options);',
      'const options = {}; if (isStdio) options.transport = { target: "pino-loki" }; pino(options);',
      "const options = {}; if (isDev) options.transport = a; else options.transport = b; pino(options);",
      "const options = {}; Object.assign(options, more); pino(options);",
    ].map(withPino),
    ...[
      'createLogger({ transports: [new transports.File({ filename: "server.log" })] });',
      'createLogger({ transports: [new transports.Console({ stderrLevels: ["error", "warn", "info"] })] });',
      'createLogger({ level: "warn", transports: [new transports.Console({ stderrLevels: ["error"], consoleWarnLevels: ["warn"] })] });',
      "new transports.Console({ stderrLevels: Object.keys(levels) }); new transports.Console({ silent: true });",
      'const isQuiet = mode === "stdio"; new transports.Console({ silent: isQuiet });',
    ].map(withWinston),
    'import { NestFactory } from "@nestjs/core"; await NestFactory.createApplicationContext(App, { logger: ["error"] });',
  ],
  invalid: [
    ...[
      ["pino();", "pino({}, process.stderr);"],
      ['pino({ level: "info" });', 'pino({ level: "info" }, process.stderr);'],
      ["pino(({ destination: 2 }));", "pino(({ destination: 2 }), process.stderr);"],
      ["pino({}, process.stdout);", "pino({}, process.stderr);"],
      ["pino(pino.destination());", "pino(pino.destination(2));"],
      ["pino(pino.destination({ sync: false }));", "pino(pino.destination({ sync: false, dest: 2 }));"],
      ["pino(pretty());", "pino(pretty({ destination: 2 }));"],
      [
        'pino({ transport: { target: "pino-pretty" } }, process.stderr);',
        'pino({ transport: { target: "pino-pretty", options: { destination: 2 } } }, process.stderr);',
      ],
      [
        'const options = { transport: { targets: [{ target: "pino/file", options: {} }] } }; pino(options);',
        'const options = { transport: { targets: [{ target: "pino/file", options: { destination: 2 } }] } }; pino(options);',
      ],
      [
        'const options = {}; if (isDev) { options.transport = { target: "pino-pretty" }; } pino(options);',
        'const options = {}; if (isDev) { options.transport = { target: "pino-pretty", options: { destination: 2 } }; } pino(options, process.stderr);',
      ],
      [
        "pino({}, pino.multistream([{ stream: process.stdout }]));",
        "pino({}, pino.multistream([{ stream: process.stderr }]));",
      ],
    ].map((texts) => texts.map(withPino)),
    ...[
      ["new transports.Console();", `new transports.Console({ stderrLevels: ${ALL_LEVELS} });`],
      [
        'new transports.Console({ stderrLevels: ["error"] });',
        `new transports.Console({ stderrLevels: ${ALL_LEVELS} });`,
      ],
      [
        'createLogger({ level, transports: new transports.Console({ stderrLevels: ["error", "warn", "info"] }) });',
        `createLogger({ level, transports: new transports.Console({ stderrLevels: ${ALL_LEVELS} }) });`,
      ],
      [
        'createLogger({ levels: { loud: 1, fatal: 0 }, level: "loud", transports: new transports.Console });',
        'createLogger({ levels: { loud: 1, fatal: 0 }, level: "loud", transports: new transports.Console({ stderrLevels: ["fatal", "loud"] }) });',
      ],
    ].map((texts) => texts.map(withWinston)),
    [
      'import { NestFactory } from "@nestjs/core"; await NestFactory.createApplicationContext(App);',
      null,
      'import { NestFactory } from "@nestjs/core"; await NestFactory.createApplicationContext(App, { logger: false });',
    ],
  ],
});

test.each([
  ["work", " // report"],
  ["Effect.provide(work, Logger.replace(Logger.defaultLogger, Logger.none))", ""],
])("Effect's logger may be chosen in another file, after the log is described: %s", (program, mark) =>
  expectMarkedReports({
    "work.js": `import { Effect } from "effect"; export const work = Effect.log("hello");${mark}`,
    "server.js": `${IMPORT_TRANSPORT} import { Effect, Logger } from "effect"; import { work } from "./work.js";
      server.registerTool("work", {}, () => Effect.runPromise(${program})); ${SERVE}`,
  }),
);

test("Effect's server moves the log of its handlers, but not that of a layer beside it", () =>
  expectMarkedReports({
    "server.js": `import { Effect, Layer } from "effect"; import { McpServer, Toolkit } from "effect/ai";
      const handlers = Toolkit.make(tool).toLayer({ save: () => Effect.log("saving") });
      const greeting = Layer.effectDiscard(Effect.log("starting")); // report
      Layer.provide(Layer.merge(greeting, handlers), McpServer.layerStdio({}));`,
  }));
