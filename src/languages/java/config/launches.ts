import * as spring from "../../../catalog/java/spring.js";
import type { Range } from "../../../tree-sitter/nodes.js";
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

export function stdioLaunchesOf(module: JavaModule): Launch[] {
  const switched = module.documents.flatMap((document) => {
    const setting = document.get(spring.STDIO);
    return setting && isTrue(setting) ? (switchedLaunch(module.documents, setting) ?? []) : [];
  });
  return (switched.length > 0 ? switched : fallbackLaunches(module)).filter(
    (launch) => !spring.FALSE.test(settingOf(launch, spring.ENABLED)?.value ?? ""),
  );
}

function switchedLaunch(documents: readonly Document[], setting: Setting): Launch | undefined {
  const { file, profile } = setting.document;
  const cause = { file, range: setting.range, setting };
  // The usual profile may choose HTTP; without it the common settings still serve stdio.
  const choices = profile === undefined ? [usualProfiles(documents), []] : [namesIn(profile)];
  return choices
    .map((profiles) => launchOf(cause, documents, profiles))
    .find((launch) => isTrue(settingOf(launch, spring.STDIO)));
}

/** With no web starter, Spring AI falls back to stdio. A library's module leaves the choice to its application. */
function fallbackLaunches(module: JavaModule): Launch[] {
  const { documents, builds } = module;
  const build = builds.find(({ text }) => spring.PLAIN_STARTER.test(text));
  const starter = build && spring.PLAIN_STARTER.exec(build.text);
  if (!starter || module.dependsOn(spring.WEB_STARTER) || !module.hasCode(spring.APPLICATION)) return [];
  const meant = documents.flatMap(({ profile }) => namesIn(profile)).find((name) => spring.STDIO_PROFILE.test(name));
  const cause = { file: build.file, range: [starter.index, starter.index + starter[0].length] as Range };
  return [launchOf(cause, documents, meant === undefined ? usualProfiles(documents) : [meant])];
}

function launchOf(cause: Launch["cause"], documents: readonly Document[], chosen: readonly string[]): Launch {
  const common = commonOf(documents);
  const profiles = [...chosen, ...namesIn(settingOf(common, spring.INCLUDED_PROFILES)?.value)];
  const isOwn = (document: Document): boolean =>
    document.profile !== undefined && (document === cause.setting?.document || isActive(document.profile, profiles));
  return { cause, profiles, documents: [...common.documents, ...documents.filter(isOwn)] };
}

function usualProfiles(documents: readonly Document[]): string[] {
  const [active, fallback] = [spring.ACTIVE_PROFILES, spring.DEFAULT_PROFILES].map(
    (key) => settingOf(commonOf(documents), key)?.value,
  );
  return namesIn(active || fallback || "default");
}

function commonOf(documents: readonly Document[]): Pick<Launch, "documents"> {
  return { documents: documents.filter(({ profile }) => profile === undefined) };
}

/** The profiles that a list or an expression asks for. */
function namesIn(expression = ""): string[] {
  return expression.split(/[\s,|&()]+/).filter((name) => /^\w/.test(name));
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
  return spring.TRUE.test(setting?.value ?? "");
}

/** A placeholder with no default may be anything, and gets the benefit of the doubt. */
export function isQuiet(launch: Launch, { key, quiet, alternatives }: spring.Noise): boolean {
  return [[key, quiet] as const, ...alternatives].some(([name, pattern]) => {
    const setting = settingOf(launch, name);
    return setting !== undefined && (pattern.test(setting.value) || (name === key && setting.value.startsWith("${")));
  });
}
