/** Reports the console targets in an NLog.config that a stdio server reads. */
import path from "node:path";
import { XmlElement } from "@rgrove/parse-xml";
import type { TSESLint } from "@typescript-eslint/utils";
import { NLOG } from "../../catalog/csharp/loggers.js";
import { PROJECT_FILE } from "../../catalog/csharp/runtime.js";
import { fileKeyOf } from "../../eslint/file-key.js";
import { fixOf } from "../../eslint/judge.js";
import { locationOf } from "../../eslint/located.js";
import { insert } from "../../findings/edits.js";
import type { Inspection } from "../../findings/located.js";
import { childrenOf, parseXmlRoot } from "../../formats/xml.js";
import { csharp } from "../../languages/csharp/index.js";
import { closure } from "../../util/collections.js";
import { askEngine, inspectOnce } from "../../worker/client.js";
import { openDisk } from "../../workspace/disk.js";
import { listFiles } from "../../workspace/listing.js";

const ACTION = 'Set stderr="true".';

export function reportTargets(context: Readonly<TSESLint.RuleContext<"setting", readonly unknown[]>>): void {
  const key = fileKeyOf(context, csharp.name);
  const targets = consoleTargetsIn(key.text);
  if (targets.length === 0) return;
  const disk = openDisk();
  const folder = path.dirname(key.file) + path.sep;
  const files = listFiles(disk, key.root).filter((file) => file.startsWith(folder));
  const verdicts = files
    .filter((file) => csharp.claims(file))
    .flatMap((file) => {
      const text = disk.text(file) ?? "";
      const { starts = [] } = NLOG.mention.test(text) ? (inspectOnce(csharp.name, file, text) as Inspection) : {};
      const questions = starts.map(({ at = 0, stoppedBy, writesLater }) => ({ at, stoppedBy, writesLater }));
      return questions.length > 0 ? askEngine("verdicts", { ...key, file, text }, questions).verdicts : [];
    });
  const serving = verdicts.filter((verdict) => verdict.kind === "serving");
  const isOld = files.some((file) => PROJECT_FILE.test(file) && NLOG.withoutStderr.test(disk.text(file) ?? ""));
  const mayFix = !isOld && serving.every(({ doubt }) => !doubt);
  for (const target of serving.length > 0 ? targets : []) {
    const nameEnd = target.start + "<".length + target.name.length;
    // A second attribute would not override one that says `false`.
    const edits = attributeOf(target, NLOG.option) === undefined ? [insert(nameEnd, ' stderr="true"')] : [];
    context.report({
      loc: locationOf(context, [target.start, nameEnd]),
      messageId: "setting",
      data: { fact: "This NLog target writes to stdout", action: ACTION },
      fix: mayFix && edits.length > 0 ? fixOf(edits) : undefined,
    });
  }
}

/** Those on stdout that a rule writes to, perhaps through a wrapper. */
function consoleTargetsIn(text: string): XmlElement[] {
  const root = parseXmlRoot(text);
  const elements = root instanceof XmlElement ? [...closure([root], childrenOf)] : [];
  const written = elements
    .filter((rule) => attributeOf(rule, /^enabled$/i) !== "false" && attributeOf(rule, /^minLevel$/i) !== "Off")
    .flatMap((rule) => attributeOf(rule, /^(?:write|append)To$/i)?.split(/\s*,\s*/) ?? []);
  const used = elements.filter(
    (target) => written.includes(attributeOf(target, /^name$/i) ?? "") && target.name !== "logger",
  );
  return [...closure(used, childrenOf)].filter(
    (target) =>
      NLOG.target.test(attributeOf(target, /(?:^|:)type$/i) ?? "") &&
      /^false$/i.test(attributeOf(target, NLOG.option) ?? "false") &&
      !childrenOf(target).some(({ name }) => NLOG.option.test(name)),
  );
}

function attributeOf({ attributes }: XmlElement, name: RegExp): string | undefined {
  return Object.entries(attributes).find(([key]) => name.test(key))?.[1];
}
