import * as spring from "../../../catalog/spring.js";
import type { Edit } from "../../../writes/write.js";
import type { Located } from "../../tree-sitter/findings.js";
import { loggerFilesOf } from "./appenders.js";
import type { Document } from "./documents.js";
import { isQuiet, type Launch, settingOf, stdioLaunchesOf } from "./launches.js";
import type { JavaModule } from "./module.js";

/** What Spring still prints in the module's launches that this file turns to stdio. */
export function findSpringNoise(module: JavaModule, file: string): Located[] {
  return stdioLaunchesOf(module)
    .filter(({ cause }) => cause.file === file)
    .flatMap((launch) => {
      const noises = [spring.BANNER, ...(usesSpringConsole(module, launch) ? [spring.CONSOLE_LOG] : [])];
      const left = noises.filter((noise) => !isQuiet(launch, noise) && !module.hasCode(noise.inCode));
      return findingsOf(launch, left, !isSharedWithHttp(module, launch));
    });
}

/** A wrong value beside the switch is changed. Anything else is added there, so that other profiles keep theirs. */
function findingsOf(launch: Launch, noises: readonly spring.Noise[], isSafe: boolean): Located[] {
  const { range, setting: cause } = launch.cause;
  const missing = noises.filter(({ key }) => !cause?.document.get(key));
  const wrong = noises.flatMap((noise) => {
    const setting = cause?.document.get(noise.key);
    if (!setting) return [];
    const edit = setting.document.replacing(setting, noise.value);
    return findingOf([noise], setting.range, [edit], isSafe && !setting.isPlaceholder);
  });
  if (missing.length === 0) return wrong;
  // What is added would lose to a profile that sets it too.
  const later = launch.documents.slice(launch.documents.findIndex((document) => document === cause?.document));
  const isOverridden = missing.some(({ key }) => later.some((document) => document.get(key)));
  return [
    findingOf(missing, range, isOverridden ? undefined : cause?.document.adding(missing, cause), isSafe),
    ...wrong,
  ];
}

function findingOf(
  noises: readonly spring.Noise[],
  range: Located["range"],
  edits: Edit[] | undefined,
  isSafe: boolean,
): Located {
  const action = `Set ${noises.map(({ key, value }) => `${key}=${value}`).join(" and ")}.`;
  return {
    range,
    fact: `Spring writes its ${noises.map(({ name }) => name).join(" and its ")} to stdout`,
    action,
    remedies: edits ? [{ description: action, edits, isSafe }] : [],
  };
}

/** Then a deployment on HTTP reads the same settings, and would lose its log with them. */
function isSharedWithHttp({ documents }: JavaModule, { cause: { setting } }: Launch): boolean {
  if (setting?.isPlaceholder) return true;
  const isOff = (document: Document): boolean => /^false$/i.test(document.get(spring.STDIO)?.value ?? "");
  return setting?.document.profile === undefined && documents.some(isOff);
}

/** A logger file of the project's own replaces Spring's console appender, unless it includes that. */
function usesSpringConsole(module: JavaModule, launch: Launch): boolean {
  const levels = launch.documents.flatMap(({ settings }) =>
    [...settings.keys()].filter((key) => key.startsWith("logging.level.")),
  );
  const isAllOff = ["logging.level.root", ...levels].every((key) =>
    spring.CONSOLE_LOG.quiet.test(settingOf(launch, key)?.value ?? ""),
  );
  if (isAllOff) return false;
  const own = loggerFilesOf(module, launch).map((file) => module.read(file).replace(/<!--[^]*?(?:-->|$)/g, ""));
  if (own.length === 0) return settingOf(launch, spring.LOGGING_CONFIG) === undefined;
  return own.some(
    (xml) => spring.SPRING_BASE.test(xml) || (spring.SPRING_APPENDER.test(xml) && /\bref=["']CONSOLE["']/.test(xml)),
  );
}
