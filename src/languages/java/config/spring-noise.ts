import path from "node:path";
import * as spring from "../../../catalog/spring.js";
import { listFiles } from "../../../project/listing.js";
import { type Edit, safe } from "../../../writes/write.js";
import { withoutJavaComments } from "../../tree-sitter/comments.js";
import type { Located } from "../../tree-sitter/findings.js";
import { loggerFilesOf } from "./appenders.js";
import { isQuiet, type Launch, settingOf, stdioLaunchesOf } from "./launches.js";
import { type Files, JavaModule, moduleFolderOf } from "./module.js";

/** What Spring still prints in the launches that this file turns to stdio. */
export function findSpringNoise(files: Files, file: string, text: string): Located[] {
  const module = new JavaModule(files, moduleFolderOf(files, file), { file, text });
  return stdioLaunchesOf(module)
    .filter(({ cause }) => cause.file === file)
    .flatMap((launch) => {
      const noises = [spring.BANNER, ...(usesSpringConsole(module, launch) ? [spring.CONSOLE_LOG] : [])];
      return findingsOf(
        launch,
        noises.filter((noise) => !isQuiet(launch, noise) && !isQuietInCode(files, module, noise)),
      );
    });
}

/** A wrong value beside the switch is changed. Anything else is added there, so that other profiles keep theirs. */
function findingsOf({ cause: { range, setting: cause } }: Launch, noises: readonly spring.Noise[]): Located[] {
  const missing = noises.filter(({ key }) => !cause?.document.get(key));
  const wrong = noises.flatMap((noise) => {
    const setting = cause?.document.get(noise.key);
    return setting ? findingOf([noise], setting.range, [setting.document.replacing(setting, noise.value)]) : [];
  });
  return missing.length === 0 ? wrong : [findingOf(missing, range, cause?.document.adding(missing, cause)), ...wrong];
}

function findingOf(noises: readonly spring.Noise[], range: Located["range"], edits: Edit[] | undefined): Located {
  const action = `Set ${noises.map(({ key, value }) => `${key}=${value}`).join(" and ")}.`;
  return {
    range,
    fact: `Spring writes its ${noises.map(({ name }) => name).join(" and its ")} to stdout`,
    action,
    remedies: edits ? [safe(action, ...edits)] : [],
  };
}

function isQuietInCode({ disk }: Files, { folder }: JavaModule, { inCode }: spring.Noise): boolean {
  return listFiles(disk, path.join(folder, "src/main")).some(
    (file) => /\.(?:java|kt)$/.test(file) && inCode.test(withoutJavaComments(disk.text(file) ?? "")),
  );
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
