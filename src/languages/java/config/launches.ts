import * as spring from "../../../catalog/spring.js";
import type { Range } from "../../tree-sitter/nodes.js";
import type { Document, Setting } from "./documents.js";
import type { JavaModule } from "./module.js";

/** One way of starting a Spring application so that it serves stdio. */
export interface Launch {
  /** What turns stdio on: a setting, or else the starter in the build file. */
  cause: { file: string; range: Range; setting?: Setting };
  profiles: string[];
  /** The documents in force, from the lowest precedence to the highest. */
  documents: Document[];
}

export function stdioLaunchesOf({ documents, build }: JavaModule): Launch[] {
  const launchOf = (cause: Launch["cause"]): Launch => {
    const common = documents.filter(({ profile }) => profile === undefined);
    const named = cause.setting?.document.profile ?? settingOf({ documents: common }, spring.ACTIVE_PROFILES)?.value;
    const profiles = named === undefined ? ["default"] : named.split(/[\s,|&()]+/).filter((name) => /^\w/.test(name));
    const own = (document: Document): boolean =>
      document.profile !== undefined && (document === cause.setting?.document || isActive(document.profile, profiles));
    const launch = { cause, profiles, documents: [...common, ...documents.filter(own)] };
    // The usual profile may choose HTTP; without it the common settings still serve stdio.
    const isOverridden = cause.setting && !isTrue(settingOf(launch, spring.STDIO));
    return isOverridden && !cause.setting?.document.profile ? { cause, profiles: [], documents: common } : launch;
  };

  const switches = documents.flatMap((document) => document.get(spring.STDIO) ?? []).filter(isTrue);
  const launches = switches
    .map((setting) => launchOf({ file: setting.document.file, range: setting.range, setting }))
    .filter((launch) => isTrue(settingOf(launch, spring.STDIO)));

  const starter = spring.WEB_STARTER.test(build.text) ? null : spring.PLAIN_STARTER.exec(build.text);
  if (launches.length === 0 && starter && build.file)
    launches.push(launchOf({ file: build.file, range: [starter.index, starter.index + starter[0].length] }));
  return launches.filter((launch) => !/^false$/i.test(settingOf(launch, spring.ENABLED)?.value ?? ""));
}

export function settingOf({ documents }: Pick<Launch, "documents">, key: string): Setting | undefined {
  return documents.findLast((document) => document.get(key))?.get(key);
}

/** For a list or an expression of profiles, such as `stdio & !debug`. Brackets are not weighed. */
export function isActive(expression: string, profiles: readonly string[]): boolean {
  return expression
    .replace(/[\s()]/g, "")
    .split(/[,|]/)
    .some((all) => all.split("&").every((name) => profiles.includes(name.replace("!", "")) !== name.startsWith("!")));
}

function isTrue(setting: Setting | undefined): boolean {
  return /^true$/i.test(setting?.value ?? "");
}

export function isQuiet(launch: Launch, { key, quiet, alternatives }: spring.Noise): boolean {
  return [[key, quiet] as const, ...alternatives].some(([name, pattern]) => {
    const setting = settingOf(launch, name);
    return setting !== undefined && pattern.test(setting.value);
  });
}
