/** Effect's server and its logger. A module is spelt as a member of the package, or as a path in it. */
import type { Behaviour } from "../behaviour.js";
import { argument, type Leak, members, type Switch } from "../leak.js";
import { channelsOf } from "./console.js";

/** The server moves the log of what it runs, but not that of the layers beside it. */
const IN_SERVER = "Effect's server";

const AI = String.raw`^(?:@effect/ai|effect/(?:unstable/)?ai)[./]`;

export const EFFECT_START = /(?:layer|run)Stdio/;

export const EFFECT_CALLS: readonly Behaviour[] = [
  {
    api: new RegExp(String.raw`${AI}McpServer\.${EFFECT_START.source}$`),
    serves: { form: "transport", covers: [{ channels: [IN_SERVER] }] },
  },
  { api: new RegExp(String.raw`${AI}McpServer\.layerHttp\w*$`), servesHttp: true },
  {
    api: new RegExp(String.raw`${AI}(?:Toolkit\b.*\.toLayer|McpServer\.(?:prompt|resource))$`),
    role: "request",
    opens: true,
  },
];

function inModule(module: string, names: string): string[] {
  return [`effect.${module}`, `effect/${module}`].flatMap((owner) => members(owner, names));
}

const SWITCHES: readonly Switch[] = [
  // Whoever chooses the loggers has the say in where they write.
  { apis: inModule("Logger", "layer remove replace replaceEffect replaceScoped minimumLogLevel withMinimumLogLevel") },
  { apis: inModule("Effect", "withLogger") },
  ...[0, 1].map((index) => ({
    apis: [...inModule("Layer", "succeed"), ...inModule("Effect", "provideService")],
    when: [argument(index, /\.(?:LogToStderr|MinimumLogLevel|CurrentLoggers)$/)],
  })),
  { apis: ["@effect/ai.McpServer.layerStdio", "@effect/ai/McpServer.layerStdio"] },
];

export const EFFECT_CONSOLE: Leak = {
  name: "Effect's Console",
  package: "effect",
  apis: inModule("Console", "log"),
  stoppedBy: channelsOf("log"),
  cures: [{ action: "Use Console.error.", effect: "same" }],
};

export const EFFECT_LOGGER: Leak = {
  name: "Effect's default logger",
  package: "effect",
  apis: inModule("Effect", "log logInfo logWarning logError logFatal"),
  writes: "later",
  isLazy: true,
  stoppedBy: channelsOf("log"),
  stoppedFirstBy: [IN_SERVER],
  switches: SWITCHES,
  cures: [{ action: "Provide Logger.LogToStderr, or in Effect 3 replace the default logger.", effect: "same" }],
};
