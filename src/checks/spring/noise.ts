import { LOGBACK } from "../../catalog/jvm/loggers.js";
import * as spring from "../../catalog/jvm/spring.js";
import type { Remedy } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import { loggerFilesOf } from "./appenders.js";
import type { Document } from "../../languages/jvm/config/documents.js";
import { isHeeded, isQuiet, type Launch, settingOf } from "../../languages/jvm/config/launches.js";
import type { JvmModule } from "../../languages/jvm/config/module.js";

const KEEP_LOG =
  "That loses the log: to keep it, set logging.file.name too, or instead give logback a ConsoleAppender on stderr with <target>System.err</target>.";
const SILENCE_OLD_LOG = `Spring Boot knows ${spring.CONSOLE_LOG.key} only from ${spring.CONSOLE_LOG.since}. ${LOGBACK.action}`;

/** What Spring still prints in a launch. One that `isOwn` makes its transport itself, and its settings may serve HTTP too. */
export function findSpringNoise(module: JvmModule, launch: Launch, isOwn: boolean): Located[] {
  const noises = [
    spring.BANNER,
    ...(usesSpringConsole(module, launch) ? [spring.CONSOLE_LOG] : []),
    ...spring.LIBRARY_NOISES.filter(({ artifact }) => !artifact || module.dependsOn(artifact)),
  ];
  const left = noises.filter(
    (noise) =>
      !isQuiet(module, launch, noise) &&
      !(noise.inCode && module.hasCode(noise.inCode)) &&
      !(isOwn && !launch.cause.setting && isOnCommandLine(module, noise)),
  );
  const curable = left.filter((noise) => isHeeded(module, noise));
  const isSafe = !isOwn && !isSharedWithHttp(module, launch);
  return [
    ...findingsOf(launch, curable, isSafe, hasLogFile(module, launch)),
    ...left
      .filter((noise) => !curable.includes(noise))
      .map((noise) => ({ range: launch.cause.range, fact: factOf([noise]), action: SILENCE_OLD_LOG, remedies: [] })),
  ];
}

/** Where only the command line can choose stdio, the README or the config that shows it may silence the noise there too. */
function isOnCommandLine({ resources, read }: JvmModule, noise: spring.Noise): boolean {
  const flags = [noise, ...(noise.alternatives ?? [])].flatMap(({ key }) => [`-D${key}=`, `--${key}=`]);
  return resources.some((file) => /\.(?:md|json|sh)$/i.test(file) && flags.some((flag) => read(file).includes(flag)));
}

function factOf(noises: readonly spring.Noise[]): string {
  return `Spring writes its ${[...new Set(noises.map(({ name }) => name))].join(" and its ")} to stdout`;
}

/** A wrong value beside the switch is changed. Anything else is added there, so that other profiles keep theirs. */
function findingsOf(launch: Launch, noises: readonly spring.Noise[], isSafe: boolean, keepsLog: boolean): Located[] {
  const { range, setting: cause } = launch.cause;
  const losesLog = (noise: spring.Noise): boolean => !keepsLog && noise === spring.CONSOLE_LOG;
  const isHarmless = (noise: spring.Noise): boolean => !losesLog(noise) && !noise.isOptIn;
  const findingOf = (group: readonly spring.Noise[], range: Located["range"], remedies: Remedy[]): Located => ({
    range,
    fact: factOf(group),
    action: group.some(losesLog) ? `${describe(group)} ${KEEP_LOG}` : describe(group),
    remedies,
  });
  const wrong = noises.flatMap((noise) => {
    const setting = cause?.document.get(noise.key);
    if (!setting) return [];
    const edits = [setting.document.replacing(setting, noise)];
    const remedy = {
      description: describe([noise]),
      edits,
      isSafe: isSafe && !setting.isPlaceholder && isHarmless(noise),
    };
    return findingOf([noise], setting.range, [remedy]);
  });
  const missing = noises.filter(({ key }) => !cause?.document.get(key));
  if (missing.length === 0) return wrong;
  const automatic = isSafe ? missing.filter(isHarmless) : [];
  const suggested = automatic.length < missing.length ? missing : [];
  return [
    findingOf(missing, range, [...additions(launch, automatic, true), ...additions(launch, suggested, false)]),
    ...wrong,
  ];
}

/** The ways of adding these settings beside the switch, the neatest first. */
function additions(
  { cause: { setting: cause }, documents }: Launch,
  noises: readonly spring.Noise[],
  isSafe: boolean,
): Remedy[] {
  if (!cause || noises.length === 0) return [];
  // What is added would lose to a profile that sets it too.
  const later = documents.slice(documents.indexOf(cause.document));
  if (noises.some(({ key }) => later.some((document) => document.get(key)))) return [];
  return cause.document.adding(noises, cause).map((edits) => ({ description: describe(noises), edits, isSafe }));
}

function describe(noises: readonly spring.Noise[]): string {
  return `Set ${noises.map(({ key, value }) => `${key}=${value}`).join(" and ")}.`;
}

/** Whether the log also goes to a file. A logger file of the project's own has Spring's only if it includes that. */
function hasLogFile(module: JvmModule, launch: Launch): boolean {
  const own = loggerTextsOf(module, launch);
  return (
    spring.LOG_FILES.some((key) => settingOf(launch, key)?.value) &&
    !spring.CONSOLE_LOG.quiet.test(settingOf(launch, spring.FILE_THRESHOLD)?.value ?? "") &&
    (own.length === 0 || own.some((xml) => usesAppender(xml, spring.SPRING_FILE_APPENDER, "FILE")))
  );
}

/** Then a deployment on HTTP reads the same settings, and would lose its log with them. */
function isSharedWithHttp({ documents }: JvmModule, { cause: { setting } }: Launch): boolean {
  if (setting?.isPlaceholder) return true;
  const isOff = (document: Document): boolean => spring.FALSE.test(document.get(spring.STDIO)?.value ?? "");
  return setting?.document.profile === undefined && documents.some(isOff);
}

/** A logger file of the project's own replaces Spring's console appender, unless it includes that. */
function usesSpringConsole(module: JvmModule, launch: Launch): boolean {
  const levels = launch.documents.flatMap(({ settings }) =>
    [...settings.keys()].filter((key) => key.startsWith("logging.level.")),
  );
  const isAllOff = ["logging.level.root", ...levels].every((key) =>
    spring.CONSOLE_LOG.quiet.test(settingOf(launch, key)?.value ?? ""),
  );
  if (isAllOff) return false;
  const own = loggerTextsOf(module, launch);
  if (own.length === 0) return settingOf(launch, spring.LOGGING_CONFIG) === undefined;
  return own.some((xml) => usesAppender(xml, spring.SPRING_APPENDER, "CONSOLE"));
}

function loggerTextsOf(module: JvmModule, launch: Launch): string[] {
  return loggerFilesOf(module, launch).map((file) => module.read(file).replace(/<!--[^]*?(?:-->|$)/g, ""));
}

/** Whether a logback file logs to one of Spring's own appenders. */
function usesAppender(xml: string, include: RegExp, name: string): boolean {
  return spring.SPRING_BASE.test(xml) || (include.test(xml) && new RegExp(`\\bref=["']${name}["']`).test(xml));
}
