import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import { SYSTEM_OUT } from "../../catalog/java/runtime.js";
import { askEngine } from "../../worker/client.js";
import type { FileKey } from "../../worker/protocol.js";
import { findAppenders, isDefaultLoggerFile, loggerFilesOf } from "./appenders.js";
import { stdioLaunchesOf } from "../../languages/java/config/launches.js";
import { type Files, JavaModule, moduleFolderOf, modulesUsing } from "../../languages/java/config/module.js";
import { findSpringNoise } from "./noise.js";
import { java } from "../../languages/java/index.js";
import { type EditCheck, editCheckOf } from "../../formats/edit-check.js";
import type { Located } from "../../findings/located.js";
import { openDisk } from "../../workspace/disk.js";
import type { Remedy } from "../../findings/finding.js";
import { fileKeyOf, setupOf } from "../../eslint/file-key.js";
import { fixOf } from "../../eslint/judge.js";
import { locationOf } from "../../eslint/located.js";

type Context<Id extends string> = Readonly<TSESLint.RuleContext<Id | "serving" | "remedy", readonly unknown[]>>;

export function reportSpringNoise(context: Context<never>): void {
  const { root, file, text } = fileKeyOf(context, java.name);
  if (isTest(root, file)) return;
  const files = { root, disk: openDisk() };
  const findings = modulesUsing(files, file).flatMap((folder) =>
    findSpringNoise(new JavaModule(files, folder, { file, text }), file),
  );
  // The modules of one parent may all lack the same settings.
  const distinct = new Map(findings.map((finding) => [`${finding.range[0]} ${finding.fact}`, finding]));
  const isExact = editCheckOf(file, text);
  for (const finding of distinct.values()) report(context, finding, "serving", isExact);
}

export function reportAppenders(context: Context<"noServer" | "outside" | "malformed">): void {
  const key = fileKeyOf(context, java.name);
  const files = { root: key.root, disk: openDisk() };
  const module = new JavaModule(files, moduleFolderOf(files, key.file), key);
  const launches = stdioLaunchesOf(module);
  const appenders = findAppenders(key.text, launches);
  if (Array.isArray(appenders) && appenders.length === 0) return;

  const isRead =
    !isTest(key.root, key.file) &&
    (launches.length > 0
      ? launches.some((launch) => loggerFilesOf(module, launch).includes(key.file))
      : isDefaultLoggerFile(key.file));
  const servers = isRead ? serversUsing(files, key, module) : [];
  const isServing = isRead && launches.length + servers.length > 0;
  const messageId = isServing ? "serving" : messageWithoutServer(context, key, isRead);
  if (!messageId) return;
  if (!Array.isArray(appenders)) {
    const data = { problem: appenders.message.split(" (line")[0] };
    return context.report({ loc: { line: appenders.line, column: appenders.column }, messageId: "malformed", data });
  }
  const isRedirected = servers.length > 0 && servers.every((file) => redirectsSystemOut(files, key, file));
  const isExact = editCheckOf(key.file, key.text);
  for (const appender of appenders)
    if (!(isRedirected && appender.followsSystemOut)) report(context, appender, messageId, isExact);
}

function isTest(root: string, file: string): boolean {
  return java.roleOf?.(path.relative(root, file).replaceAll(path.sep, "/")) === "test";
}

/** The entries of the stdio servers that have the module on their class path. */
function serversUsing(files: Files, { root, entries }: FileKey, module: JavaModule): string[] {
  return askEngine("servers", { root, entries }, java.name)
    .map((entry) => path.join(root, entry))
    .filter((file) => new JavaModule(files, moduleFolderOf(files, file)).uses(module));
}

/** The end of an entry's text is where its `main` is called. */
function redirectsSystemOut({ disk }: Files, key: FileKey, file: string): boolean {
  const text = disk.text(file) ?? "";
  const question = { at: text.length, stoppedBy: [SYSTEM_OUT], writesLater: true };
  const [verdict] = askEngine("verdicts", { ...key, file, text }, [question]).verdicts;
  return verdict?.kind === "outside" && verdict.reason === "redirected";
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
