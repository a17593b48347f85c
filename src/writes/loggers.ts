import { type Logger, type LoggerOption, LOGGERS } from "../catalog/loggers.js";
import type { Call } from "../syntax/nodes.js";
import { setOption } from "./edits.js";
import type { LintedFile } from "./linted-file.js";
import { judgePino } from "./pino.js";
import { judgeWinstonConsole } from "./winston.js";
import type { Remedy, Write } from "./write.js";

/** Text that any file with a known logger holds. */
export const LOGGER_HINT = new RegExp(LOGGERS.flatMap(({ apis }) => apis.map((api) => api.split(".")[0])).join("|"));

const JUDGES = { pino: judgePino, "winston-console": judgeWinstonConsole };

export function findStdoutLoggers(file: LintedFile): Write[] {
  return LOGGERS.flatMap((logger) =>
    file.calls((api) => logger.apis.includes(api)).flatMap(({ node }) => judge(file, node, logger) ?? []),
  );
}

function judge(file: LintedFile, call: Call, { name, form, stoppedBy }: Logger): Write | undefined {
  if (call.arguments.some(({ type }) => type === "SpreadElement")) return undefined;
  const remedy = typeof form === "string" ? JUDGES[form](file, call) : judgeOption(file, call, form);
  if (!remedy) return undefined;
  return {
    node: call,
    fact: `${name} is set up to write to stdout`,
    action: remedy.description,
    stoppedBy,
    writesLater: true,
    remedies: remedy.edits.length > 0 ? [remedy] : [],
  };
}

function judgeOption(
  file: LintedFile,
  call: Call,
  { argument, key, leaking = [], unless = [], clean, silences }: LoggerOption,
): Remedy | undefined {
  const { values } = file;
  const index = Math.max(argument, call.arguments.length - 1);
  const options = call.arguments[index];
  if (unless.some((other) => values.found(options, [other]).length > 0)) return undefined;
  const leaks = values.lookup(options, [key]).some((option) => {
    if (option.kind !== "found") return option.kind === "missing";
    return (values.elementsOf(option.value) ?? [option.value]).some((value) =>
      leaking.includes(values.constantOf(value)),
    );
  });
  return leaks
    ? { description: `Pass ${key}: ${clean}.`, edits: [setOption(file, call, index, key, clean)], isSafe: !silences }
    : undefined;
}
