import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import { DEFAULT_LOGGERS, LOGBACK, MAY_SERVE } from "../../catalog/jvm/loggers.js";
import { APPLICATION, OWN_TRANSPORT } from "../../catalog/jvm/spring.js";
import { START_UP_LINE } from "../../catalog/kotlin/loggers.js";
import { askEngine, inspectOnce } from "../../worker/client.js";
import type { FileKey } from "../../worker/protocol.js";
import { findLoggerOutput, isDefaultLoggerFile, loggerFilesOf } from "./appenders.js";
import { isLeftAlone, isLoggedTo } from "./default-loggers.js";
import { redirectsSystemOut, type Server, serversOf, startsSpring } from "./servers.js";
import { type Launch, ownLaunchOf, stdioLaunchesOf } from "../../languages/jvm/config/launches.js";
import { type Files, JvmModule, moduleFolderOf, modulesUsing } from "../../languages/jvm/config/module.js";
import type { KotlinInspection } from "../../languages/kotlin/load.js";
import type { StartUpLine } from "../../languages/kotlin/loggers.js";
import { findSpringNoise } from "./noise.js";
import { jvm } from "../../languages/index.js";
import { type EditCheck, editCheckOf } from "../../formats/edit-check.js";
import type { Inspection, Located } from "../../findings/located.js";
import { openDisk } from "../../workspace/disk.js";
import { listFiles } from "../../workspace/listing.js";
import type { Remedy } from "../../findings/finding.js";
import { fileKeyOf, setupOf } from "../../eslint/file-key.js";
import { fixOf, judge } from "../../eslint/judge.js";
import { locationOf } from "../../eslint/located.js";
import { labelOf } from "../../workspace/root.js";

type Context<Id extends string> = Readonly<TSESLint.RuleContext<Id | "serving" | "remedy", readonly unknown[]>>;

export function reportSpringNoise(context: Context<never>): void {
  const key = fileKeyOf(context, jvm.name);
  const { root, file, text } = key;
  if (isTest(root, file)) return;
  const files = { root, disk: openDisk() };
  const findings = modulesUsing(files, file).flatMap((folder) => {
    const module = new JvmModule(files, folder, key);
    const switched = stdioLaunchesOf(module);
    return (switched.length > 0 ? switched : ownLaunchesOf(files, module, key))
      .filter(({ cause }) => cause.file === file)
      .flatMap((launch) => findSpringNoise(module, launch, switched.length === 0));
  });
  // The modules of one parent may all lack the same settings.
  const distinct = new Map(findings.map((finding) => [`${finding.range[0]} ${finding.fact}`, finding]));
  const isExact = editCheckOf(file, text);
  for (const finding of distinct.values()) report(context, finding, "serving", isExact);
}

function ownLaunchesOf(files: Files, module: JvmModule, key: FileKey): Launch[] {
  const launch = module.hasCode(OWN_TRANSPORT) && module.hasCode(APPLICATION) ? ownLaunchOf(module) : undefined;
  if (launch?.cause.file !== key.file) return [];
  const servers = serversOf(files, key).filter((server) => server.module.folder === module.folder);
  return servers.some((server) => startsSpring(server, key)) ? [launch] : [];
}

/** In a build file: the loggers that it brings to a server which never sets them up. Spring does, once it starts. */
export function reportDefaultLoggers(context: Context<never>): void {
  const key = fileKeyOf(context, jvm.name);
  if (isTest(key.root, key.file)) return;
  const files = { root: key.root, disk: openDisk() };
  if (!modulesUsing(files, key.file).some((folder) => new JvmModule(files, folder, key).hasCode(MAY_SERVE))) return;
  const servers = serversOf(files, key);
  for (const logger of DEFAULT_LOGGERS) {
    const places = servers.flatMap((server) => {
      const { module } = server;
      const place = module.dependenciesOn(logger.broughtBy).findLast(({ file }) => file === key.file);
      const isLoud =
        place &&
        // A library leaves logging to its application.
        jvm.scan(module.read(server.entry), server.entry).isProgram &&
        isLeftAlone(logger, module, classPathOf(files, module, servers)) &&
        isLoggedTo(logger, module) &&
        stdioLaunchesOf(module).length === 0 &&
        !startsSpring(server, key) &&
        !redirectsSystemOut(server, key);
      return isLoud ? place : [];
    });
    const fact = `This brings ${logger.name}, which has no config file and so writes to stdout`;
    for (const { range } of places.slice(0, 1))
      report(context, { range, fact, action: logger.action, remedies: [] }, "serving", () => true);
  }
}

/** In a source: what is logged before Spring starts, where logback has no file of its own. */
export function reportEarlyLogs(context: Context<never>): void {
  const key = fileKeyOf(context, jvm.name);
  const found = (inspectOnce(jvm.name, key.file, key.text) as Inspection).loggers ?? [];
  const logs = judge(
    context,
    jvm.name,
    found.map((each) => ({ ...each, needsServer: true })),
    ({ range }) => range[0],
  );
  if (logs.length === 0) return;
  const files = { root: key.root, disk: openDisk() };
  const module = new JvmModule(files, moduleFolderOf(files, key.file), key);
  if (!isLeftAlone(LOGBACK, module, classPathOf(files, module, serversOf(files, key)))) return;
  for (const [finding] of logs) report(context, finding, "serving", () => true);
}

/** In a Kotlin source: the loggers that print, and the start of a kotlin-logging that announces itself. */
export function reportKotlinLoggers(context: Context<never>): void {
  const key = fileKeyOf(context, jvm.name);
  const { printers, startUpLines } = inspectOnce(jvm.name, key.file, key.text) as KotlinInspection;
  const found = [...printers, ...startUpLines.filter((line) => isPrinted(line, key))];
  for (const [finding] of judge(context, jvm.name, found, ({ range }) => range[0]))
    report(context, finding, "serving", () => true);
}

function isPrinted({ isBeforeMain }: StartUpLine, key: FileKey): boolean {
  const files = { root: key.root, disk: openDisk() };
  const module = new JvmModule(files, moduleFolderOf(files, key.file), key);
  const { broughtBy, turnedOffBy } = START_UP_LINE;
  if (!broughtBy.some(({ artifact, since }) => module.hasAtLeast(artifact, since))) return false;
  // The program may lie in another module than its transport.
  const programs = serversOf(files, key).flatMap((server) => (server.module.uses(module) ? server.module : []));
  return ![module, ...programs].some(
    (each) =>
      each.builds.some(({ file }) => turnedOffBy.test(each.read(file))) || (!isBeforeMain && each.hasCode(turnedOffBy)),
  );
}

export function reportAppenders(context: Context<"noServer" | "outside" | "malformed">): void {
  const key = fileKeyOf(context, jvm.name);
  const files = { root: key.root, disk: openDisk() };
  const module = new JvmModule(files, moduleFolderOf(files, key.file), key);
  const launches = stdioLaunchesOf(module);
  const appenders = findLoggerOutput(key.text, module, launches);
  if (Array.isArray(appenders) && appenders.length === 0) return;

  const isRead =
    !isTest(key.root, key.file) &&
    (launches.length > 0
      ? launches.some((launch) => loggerFilesOf(module, launch).includes(key.file))
      : isDefaultLoggerFile(key.file));
  const servers = isRead ? serversOf(files, key).filter((server) => server.module.uses(module)) : [];
  const isServing = isRead && launches.length + servers.length > 0;
  const messageId = isServing ? "serving" : messageWithoutServer(context, key, isRead);
  if (!messageId) return;
  if (!Array.isArray(appenders)) {
    const data = { problem: appenders.message.split(" (line")[0] };
    return context.report({ loc: { line: appenders.line, column: appenders.column }, messageId: "malformed", data });
  }
  const isRedirected = servers.length > 0 && servers.every((server) => redirectsSystemOut(server, key));
  const isExact = editCheckOf(key.file, key.text);
  for (const appender of appenders)
    if (!(isRedirected && appender.followsSystemOut)) report(context, appender, messageId, isExact);
}

function isTest(root: string, file: string): boolean {
  return jvm.roleOf?.(labelOf(root, file)) === "test";
}

/** All but tests, and the files of another module with a server. What depends on what is not always in sight. */
function classPathOf(files: Files, module: JvmModule, servers: readonly Server[]): string[] {
  const others = new Set(servers.flatMap((server) => (module.uses(server.module) ? [] : server.module.folder)));
  const configs = listFiles(files.disk, files.root).filter((file) =>
    DEFAULT_LOGGERS.some(({ config }) => config.test(path.basename(file))),
  );
  return configs.filter((file) => !isTest(files.root, file) && !others.has(moduleFolderOf(files, file)));
}

/** As the `scope` setting has it for code. */
function messageWithoutServer(
  context: Context<never>,
  key: FileKey,
  isRead: boolean,
): "noServer" | "outside" | undefined {
  const { scope } = setupOf(context);
  if (scope !== "auto") return scope === "all" ? "outside" : undefined;
  return isRead && !askEngine("verdicts", key, []).hasTransport ? "noServer" : undefined;
}

/** The fix, and the suggestion, is the first of its kind that changes nothing else in the file. */
function report<Id extends string>(
  context: Context<Id>,
  { range, fact, action, remedies }: Located,
  messageId: Id | "serving",
  isExact: EditCheck,
): void {
  const first = (isAutomatic: boolean): Remedy | undefined =>
    remedies.find(({ isSafe, edits }) => (isSafe && messageId !== "outside") === isAutomatic && isExact(edits));
  const [automatic, suggested] = [first(true), first(false)];
  context.report({
    loc: locationOf(context, range),
    messageId,
    data: { fact, action },
    fix: automatic && fixOf(automatic.edits),
    suggest: suggested && [
      { messageId: "remedy", data: { description: suggested.description }, fix: fixOf(suggested.edits) },
    ],
  });
}
