import { WINSTON_LEVELS, WINSTON_RARE_LEVELS } from "../../../../catalog/javascript/loggers.js";
import { ASKS_FOR_STDIO } from "../../../../catalog/names.js";
import { type Call, contains, isCall, keyOf, type Node } from "../../syntax/nodes.js";
import { literalOf } from "../../syntax/values.js";
import { setOptions } from "../edits.js";
import type { LintedFile } from "../linted-file.js";
import type { Judgement } from "./judgement.js";

/** `new transports.Console(options)` writes each level to stdout unless the options list it. */
export function judgeWinston(file: LintedFile, call: Node): Judgement | undefined {
  if (!isCall(call)) return undefined;
  const { values } = file;
  const [options] = call.arguments;
  const logger = loggerOptionsOf(file, call);
  if (
    [options, logger].some((owner) =>
      values
        .lookup(owner, ["silent"])
        .every((silent) => silent.kind === "found" && holdsWhileServing(file, silent.value)),
    )
  )
    return undefined;

  const [onStderr, asWarnings] = [
    listedLevels(file, options, "stderrLevels"),
    listedLevels(file, options, "consoleWarnLevels"),
  ];
  if (!onStderr || !asWarnings) return undefined;
  const listed = [...onStderr, ...asWarnings];
  const [custom] = values.found(logger, ["levels"]);
  const levels = custom ? customLevels(file, custom) : WINSTON_LEVELS;
  if (!levels) {
    const edits = setOptions(file, call, 0, { stderrLevels: `Object.keys(${file.textOf(custom as Node)})` });
    return listed.length === 0 ? { edits, isSafe: false } : undefined;
  }

  const thresholds = [options, logger].map((owner) => values.found(owner, ["level"])).find((found) => found.length > 0);
  const lowest = Math.max(
    ...(thresholds ?? [undefined]).map((level) => levels.indexOf(String(level ? literalOf(level) : "info"))),
  );
  const enabled = lowest < 0 ? levels : levels.slice(0, lowest + 1);
  const isUsed = (level: string): boolean => !WINSTON_RARE_LEVELS.includes(level) || file.text.includes(`.${level}(`);
  if (enabled.filter(isUsed).every((level) => listed.includes(level))) return undefined;
  const all = [...new Set([...onStderr, ...levels.filter((level) => !asWarnings.includes(level))])];
  const list = `[${all.map((level) => JSON.stringify(level)).join(", ")}]`;
  return { edits: setOptions(file, call, 0, { stderrLevels: list }), isSafe: true };
}

function holdsWhileServing(file: LintedFile, flag: Node): boolean {
  return literalOf(flag) === true || ASKS_FOR_STDIO.test(file.textOf(flag));
}

/** The options of the logger that the transport is for: the one around it, else the file's only one. */
function loggerOptionsOf(file: LintedFile, transport: Call): Node | undefined {
  const loggers = file
    .calls((api) => api === "winston.createLogger" || api === "winston.configure")
    .map(({ node }) => node);
  return (loggers.find((logger) => contains(logger, transport)) ?? (loggers.length === 1 ? loggers[0] : undefined))
    ?.arguments[0];
}

/** The levels that an option lists whichever way it goes; none if that cannot be known. */
function listedLevels({ values }: LintedFile, options: Node | undefined, key: string): string[] | undefined {
  const lists = values.lookup(options, [key]).map((option) => {
    if (option.kind !== "found") return option.kind === "missing" ? [] : undefined;
    const names = values.elementsOf(option.value)?.map((level) => values.constantOf(level));
    return names?.every((name) => typeof name === "string") ? names : undefined;
  });
  return lists.every((list) => list !== undefined)
    ? lists.reduce((shared, list) => shared.filter((level) => list.includes(level)))
    : undefined;
}

/** Most severe first. */
function customLevels({ values }: LintedFile, levels: Node): readonly string[] | undefined {
  if (values.apiOf(levels) === "winston.config.npm.levels") return WINSTON_LEVELS;
  if (levels.type !== "ObjectExpression") return undefined;
  const ranked = levels.properties.map((level) =>
    level.type === "Property" ? ([keyOf(level), values.constantOf(level.value)] as const) : [],
  );
  const isKnown = ranked.every(([name, rank]) => name !== undefined && typeof rank === "number");
  return isKnown ? ranked.sort((a, b) => Number(a[1]) - Number(b[1])).map(([name]) => name as string) : undefined;
}
