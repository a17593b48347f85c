import path from "node:path";
import * as spring from "../../../catalog/jvm/spring.js";
import { STDIO_VALUE } from "../../../catalog/names.js";
import type { Range } from "../../../tree-sitter/nodes.js";
import type { Document, Setting } from "./documents.js";
import type { JvmModule } from "./module.js";

/** One way of starting a Spring application so that it serves stdio. */
export interface Launch {
  /** What turns stdio on: a setting, or else the starter in the build file. */
  cause: { file: string; range: Range; setting?: Setting };
  profiles: string[];
  /** The documents in force, from the lowest precedence to the highest. */
  documents: Document[];
}

export function stdioLaunchesOf(module: JvmModule): Launch[] {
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
function fallbackLaunches(module: JvmModule): Launch[] {
  const [starter] = module.dependenciesOn(spring.PLAIN_STARTER);
  if (!starter || module.dependsOn(spring.WEB_STARTER) || !module.hasCode(spring.APPLICATION)) return [];
  return [launchOf(starter, module.documents, meantProfiles(module.documents, []))];
}

/**
 * For an application that makes the transport itself. No setting of Spring AI's shows where it is turned on, so the cause
 * is a setting with the value `stdio`, a cure that is commented out, or else Spring's line in the build.
 */
export function ownLaunchOf(module: JvmModule): Launch | undefined {
  const { documents } = module;
  const guards = module
    .sourcesWith(spring.OWN_TRANSPORT)
    .flatMap((file) => [...module.read(file).matchAll(spring.PROFILE_GUARD)]);
  const profiles = meantProfiles(
    documents,
    guards.flatMap(([, expression]) => namesIn(expression)),
  );
  const settings = documents.flatMap((document) => [...document.settings.values()]);
  const switches = settings.filter(({ value }) => STDIO_VALUE.test(value));
  const setting = switches.find(({ document }) => document.profile !== undefined) ?? switches[0];
  if (setting) {
    const { file, profile } = setting.document;
    return launchOf(
      { file, range: setting.range, setting },
      documents,
      profile === undefined ? profiles : namesIn(profile),
    );
  }
  const comments = module.resources.flatMap((file): Launch["cause"] | [] => {
    const comment = spring.APPLICATION_FILE.test(path.basename(file)) && spring.CURE_IN_COMMENT.exec(module.read(file));
    return comment ? { file, range: [comment.index, comment.index + comment[0].length] } : [];
  });
  const cause = comments[0] ?? module.dependenciesOn(spring.STARTER)[0];
  return cause && launchOf(cause, documents, profiles);
}

/** The profile that is named for stdio or that guards the transport, else the usual ones. */
function meantProfiles(documents: readonly Document[], guards: readonly string[]): string[] {
  const isMeant = (name: string): boolean =>
    spring.STDIO_PROFILE.test(name) || (guards.includes(name) && !spring.OTHER_PROFILE.test(name));
  const meant = documents.flatMap(({ profile }) => namesIn(profile)).find(isMeant);
  return meant === undefined ? usualProfiles(documents) : [meant];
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

/** A placeholder with no default may be anything, and gets the benefit of the doubt. So does an unknown version. */
export function isQuiet(module: JvmModule, launch: Launch, noise: spring.Noise): boolean {
  const own = settingOf(launch, noise.key);
  if (own ? own.value.startsWith("${") : noise.isOptIn) return true;
  return [noise, ...(noise.alternatives ?? [])].some((cure) => {
    const setting = settingOf(launch, cure.key);
    return setting !== undefined && cure.quiet.test(setting.value) && isHeeded(module, cure);
  });
}

export function isHeeded(module: JvmModule, { since }: spring.QuietSetting): boolean {
  return since === undefined || module.isOlder(spring.BOOT, since) !== true;
}
