import path from "node:path";
import { XmlElement, type XmlError } from "@rgrove/parse-xml";
import * as spring from "../../catalog/jvm/spring.js";
import { closure } from "../../util/collections.js";
import { type Edit, safe } from "../../findings/finding.js";
import { childrenOf, parseXmlRoot } from "../../formats/xml.js";
import { withDefaults } from "../../languages/jvm/config/documents.js";
import { isActive, isQuiet, type Launch, settingOf } from "../../languages/jvm/config/launches.js";
import type { JvmModule } from "../../languages/jvm/config/module.js";
import { type LoggerFinding, optionOf, startTagOf, withAttribute } from "./logger-xml.js";
import { findStatusOutput } from "./status.js";

/** The logger files that a launch reads: the one that it names, else those with the default names. */
export function loggerFilesOf({ resources }: JvmModule, launch?: Launch): string[] {
  const named = launch && settingOf(launch, spring.LOGGING_CONFIG)?.value.split(/[:/]/).at(-1);
  return resources.filter((file) => (named ? path.basename(file) === named : isDefaultLoggerFile(file)));
}

export function isDefaultLoggerFile(file: string): boolean {
  const match = spring.LOGGER_FILE.exec(path.basename(file));
  return match !== null && /^(?:spring|stdio|mcp|)$/.test(match[2] ?? "");
}

/** What a logger's file sends to stdout; or why the text is not XML. */
export function findLoggerOutput(
  text: string,
  module: JvmModule,
  launches: readonly Launch[],
): LoggerFinding[] | XmlError {
  const root = parseXmlRoot(text);
  if (!(root instanceof XmlElement)) return root ?? [];
  const elements = [...closure([root], (parent) => childrenOf(parent).filter((child) => isInForce(child, launches)))];
  return [...findStatusOutput(text, elements, module), ...findAppenders(text, elements, module, launches)];
}

/** The console appenders that some logger uses and that are not aimed at stderr. The first element is the root. */
function findAppenders(
  text: string,
  elements: readonly XmlElement[],
  module: JvmModule,
  launches: readonly Launch[],
): LoggerFinding[] {
  const used = new Set(
    elements
      .filter((element) => /^appender-?ref$/i.test(element.name) && !isOff(element, elements))
      .map((element) => optionOf(element, "ref")),
  );
  const properties = new Map(
    elements
      .filter(({ name }) => /^(?:property|variable|springProperty)$/i.test(name))
      .map((element) => [
        optionOf(element, "name"),
        optionOf(element, "value") ?? optionOf(element, "defaultValue") ?? element.text,
      ]),
  );

  return elements.flatMap((element) => {
    const isLogback = /\bConsoleAppender$/.test(element.attributes.class ?? "");
    const isLog4j = /^console$/i.test(element.name) || /^console$/i.test(element.attributes.type ?? "");
    // A file of appenders may be included by one that uses them.
    if (!(isLogback || isLog4j) || !(used.has(optionOf(element, "name")) || elements[0]?.name === "included"))
      return [];
    const given = optionOf(element, "target") ?? "";
    const target = withDefaults(properties.get(/^\$\{([\w.-]+)/.exec(given)?.[1] ?? "") ?? given).trim();
    const stderr = isLogback ? "System.err" : "SYSTEM_ERR";
    const source = text.slice(element.start, element.end);
    const obeysSpring = /CONSOLE_LOG_THRESHOLD/.test(source) && launches.length > 0;
    if (target.toLowerCase() === stderr.toLowerCase() || target.includes("${")) return [];
    if (obeysSpring && launches.every((launch) => isQuiet(module, launch, spring.CONSOLE_LOG))) return [];

    const action = `Set its target to ${stderr}.`;
    const tag = startTagOf(text, element);
    const edit = { ...retarget(text, element, tag, stderr, isLogback), change: { isKey: isTarget, value: stderr } };
    return {
      range: [element.start, element.start + tag.length],
      fact: "This console appender writes to stdout",
      action,
      remedies: [{ ...safe(action, edit), isSafe: !given.includes("${") }],
      followsSystemOut: isLogback || optionOf(element, "follow") === "true",
    };
  });
}

/** A logger that is off still passes on what a logger below it, with a level of its own, is given. */
function isOff(reference: XmlElement, elements: readonly XmlElement[]): boolean {
  const levelOf = (element: XmlElement): string => optionOf(element, "level")?.toLowerCase() ?? "";
  const isLoud = (element: XmlElement): boolean =>
    /^(?:async)?logger$/i.test(element.name) &&
    !/^(?:off)?$/.test(levelOf(element)) &&
    optionOf(element, "additivity") !== "false";
  return levelOf(reference) === "off" || (levelOf(reference.parent as XmlElement) === "off" && !elements.some(isLoud));
}

/** With no launch known, a profile is judged by its name. */
function isInForce({ name, attributes }: XmlElement, launches: readonly Launch[]): boolean {
  if (name.toLowerCase() !== "springprofile") return true;
  const expression = attributes.name ?? "";
  return launches.length > 0
    ? launches.some(({ profiles }) => isActive(expression, profiles))
    : !spring.OTHER_PROFILE.test(expression);
}

function retarget(text: string, element: XmlElement, tag: string, stderr: string, isLogback: boolean): Edit {
  const child = childrenOf(element).find(({ name }) => name.toLowerCase() === "target");
  if (child) return withText(text, child, stderr);
  const tagEnd = element.start + tag.length;
  if (isLogback) {
    const target = `<target>${stderr}</target>`;
    if (tag.endsWith("/>")) return { range: [tagEnd - 2, tagEnd], text: `>${target}</${element.name}>` };
    const indent = /^\r?\n[ \t]*/.exec(text.slice(tagEnd, element.end))?.[0] ?? "";
    return { range: [tagEnd, tagEnd], text: indent + target };
  }
  return withAttribute(text, element, "target", stderr);
}

/** Gives an element another text. Its attributes, comments and white space stay. */
function withText(text: string, element: XmlElement, value: string): Edit {
  const tag = startTagOf(text, element);
  const start = element.start + tag.length;
  if (tag.endsWith("/>")) return { range: [start - 2, start], text: `>${value}</${element.name}>` };
  const end = text.lastIndexOf("</", element.end - 1);
  let unplaced = value;
  const content = text
    .slice(start, end)
    .replace(/(<!--[^]*?-->)|<!\[CDATA\[[^]*?\]\]>|[^<\s]+/g, (_, comment?: string) => {
      if (comment) return comment;
      const piece = unplaced;
      unplaced = "";
      return piece;
    });
  return { range: [start, end], text: content + unplaced };
}

function isTarget(key: string): boolean {
  return /\.target(?:\[0\]\.#text)?$/i.test(key);
}
