/** Strings and paths, as far as they name a module, a script or a method. */
import path from "node:path";
import { AFFIX_TEST, CONTAINS, ENDS_WITH, EQUALS, SAME_WORD, SPLIT } from "../catalog/collections.js";
import { ADDRESS_NAME, snakeCase } from "../catalog/names.js";
import { MESSAGE_HEADER } from "../ir/expressions.js";
import type { Expression } from "../ir/ir.js";
import { ANY_KEY } from "./apis.js";
import { allOf, argumentAt, argumentsOf, fill } from "./arguments.js";
import type { CallSite } from "./calls.js";
import type { PathPattern } from "./codebase.js";
import type { Frame } from "./frame.js";
import { contains, equals } from "./guards.js";
import {
  ABOUT_ADDRESS,
  DATA,
  dataFrom,
  isClosure,
  literal,
  NONE,
  pattern,
  TEXT,
  textOf,
  UNKNOWN,
  type Value,
  type Values,
  wordsOf,
} from "./values.js";
import { union, unionOf } from "./sets.js";

/** With more combinations than this, the side with more values counts as unknown. */
const MAX_COMBINATIONS = 64;
const MAX_LENGTH = 400;

/** Words for people, as opposed to what may be a message of the protocol. */
export function isPlainText(value: Value): boolean {
  const text = textOf(value);
  return value.only === TEXT || (/^\s*[^\s*{]|^\*.*[^\s*]/s.test(text) && !MESSAGE_HEADER.test(text));
}

export function isScriptPath(value: Value): boolean {
  return value.kind === "api" && value.is("script");
}

/** `left + right`. The script's path, a JSON text and a list stay what they are. */
export function concatenated(left: Values, right: Values): Values {
  const isKept = (value: Value): boolean =>
    value.kind === "object" || isScriptPath(value) || (value.kind === "api" && value.is("json"));
  const both = union(left, right);
  if (both.includes(TEXT[0] as Value)) return TEXT;
  if (both.some(isKept)) return both.filter(isKept);
  const isText = (value: Value): boolean =>
    value.kind === "pattern" || (value.kind === "literal" && typeof value.value === "string");
  return both.some(isText) ? combined([left, right], (a, b) => a + b) : dataFrom(both);
}

export function combined(parts: readonly Values[], join: (left: string, right: string) => string): Values {
  const textsOf = (values: Values): string[] =>
    values.length === 1 ? values.map(textOf) : [...new Set(values.map(textOf))];
  let texts = textsOf(parts[0] ?? NONE);
  for (const part of parts.slice(1)) {
    let next = textsOf(part);
    if (texts.length * next.length > MAX_COMBINATIONS)
      [texts, next] = texts.length > next.length ? [["*"], next] : [texts, ["*"]];
    const joined: string[] = [];
    for (const text of texts) for (const piece of next) joined.push(join(text, piece));
    texts = joined;
  }
  const values = unionOf(texts, (text) =>
    text.length > MAX_LENGTH ? TEXT : /^\*+$/.test(text) ? dataFrom(...parts) : pattern(text),
  );
  return values.length > 0 ? values : dataFrom(...parts);
}

/** A method of a string, or of a word from the environment or the command line. None for any other receiver. */
export function callOnText(site: CallSite, receiver: Value): Values | undefined {
  const { frame, name, args, form } = site;
  const isInput = receiver.kind === "api" && receiver.input !== undefined;
  const isString = receiver.kind === "pattern" || (receiver.kind === "literal" && receiver.value != null);
  if ((!isInput && !isString && receiver.kind !== "unknown") || form === "optional") return undefined;

  if (isString && allOf(args).some(isClosure)) return undefined;
  const argument = argumentAt(args, 0);
  // A test of the script's path asks whether this file is the program.
  if (ENDS_WITH.test(name) && (isScriptPath(receiver) || argument.some(isScriptPath)))
    return literal(frame.activation.top.isMain);
  const compare = EQUALS.test(name) ? equals : CONTAINS.test(name) ? contains : undefined;
  if (compare) {
    const { instruction } = frame;
    const written: Expression = (instruction.kind === "call" && instruction.arguments[0]?.value) || { kind: "unknown" };
    const subject = { expression: site.receiver ?? written, values: receiver.only };
    return compare(frame, subject, { expression: written, values: argument });
  }
  const computed = isExactText(receiver) && callOnConstant(site, textOf(receiver));
  if (computed) return computed;
  if (SAME_WORD.test(name) && args.positional.length === 0)
    return receiver.kind === "literal" ? literal(cased(String(receiver.value), name)) : receiver.only;
  if (isString && ADDRESS_NAME.test(snakeCase(name))) return ABOUT_ADDRESS;
  if (isString) return /^(?:replace\w*|format\w*)$/.test(name) ? withHoles(receiver) : dataFrom(allOf(args));
  if (receiver.kind !== "api" || frame.program.apis.behavioursOf(receiver.member(name), name).length > 0)
    return undefined;
  if (name === "slice" || name === "copy") return receiver.member(`${name}(${argument.map(textOf).join()})`).only;
  if (name === "get" || name === "getOrDefault") return undefined;
  return /^(?:shift|pop|at|find|split)$/.test(name) && receiver.input === "argv"
    ? receiver.member(ANY_KEY).only
    : undefined;
}

/** A path stands for a file, and is spelt otherwise once the program is built and installed. */
function isExactText(value: Value): boolean {
  return value.kind === "literal" && !/[\\/]/.test(textOf(value));
}

function callOnConstant(site: CallSite, text: string): Values | undefined {
  const { name, args } = site;
  const [word, other] = wordsOf(argumentAt(args, 0)) ?? [];
  if (!word || other !== undefined) return undefined;
  if (AFFIX_TEST.test(name) && args.positional.length === 1) return literal(hasAffix(text, name, word));
  return SPLIT.test(name) ? halvesOf(site, text, word) : undefined;
}

/** `"notes.jobs:status"` names a module and a function in it. None unless the text falls into two parts. */
function halvesOf({ frame, name, args }: CallSite, text: string, separator: string): Values | undefined {
  const isLastOnly = name === "rpartition" || (name === "rsplit" && argumentAt(args, 1) === literal(1));
  const at = text.lastIndexOf(separator);
  if (at < 0 || (!isLastOnly && text.indexOf(separator) !== at)) return undefined;
  const parts = [text.slice(0, at), ...(name.endsWith("split") ? [] : [separator]), text.slice(at + separator.length)];
  const list = frame.make("list");
  fill(frame, list, argumentsOf(...parts.map(literal)));
  return list.only;
}

function hasAffix(text: string, method: string, affix: string): boolean {
  return method.startsWith("starts") ? text.startsWith(affix) : text.endsWith(affix);
}

/** What is left of a string once `startsWith` or `endsWith` has said yes. */
export function withAffix(value: Value, method: string, affix: string): Values {
  const text = textOf(value);
  if (isExactText(value)) return hasAffix(text, method, affix) ? value.only : NONE;
  const isOpen = value.kind === "pattern" || value.only === DATA || value.only === UNKNOWN;
  if (!isOpen || !hasAffix(text, method, "*")) return value.only;
  return pattern(method.startsWith("starts") ? affix + text : text + affix);
}

function cased(text: string, method: string): string {
  return /lower|casefold/i.test(method) ? text.toLowerCase() : /upper/i.test(method) ? text.toUpperCase() : text.trim();
}

/** Of a path that is formatted, or in which something is replaced, the folder is still known. */
function withHoles(value: Value): Values {
  const text = textOf(value);
  return pattern(/[{%]/.test(text) ? text.replace(/\{\w*\}|%\w/g, "*") : text.replace(/[^/]*$/, "*"));
}

export function joinedPath(parts: readonly Values[]): Values {
  const script = parts.flat().filter(isScriptPath);
  if (script.length > 0) return script;
  return combined(parts, (left, right) =>
    right.startsWith("/") && left === "*" ? right : normalised(`${left}/${right}`),
  );
}

/** `..` after an unknown piece leads to an unknown folder. */
function normalised(text: string): string {
  const tidy = path.posix.normalize(text);
  return text.startsWith("*") && !tidy.startsWith("*")
    ? `*/${tidy}`
    : text.startsWith("./") && !tidy.startsWith(".")
      ? `./${tidy}`
      : tidy;
}

/** The files that the values can name, for `Codebase.matching`. A specifier, unlike a path, is relative to its file. */
export function pathPatternsOf({ file }: Frame, values: Values, isSpecifier = false): PathPattern[] {
  const patterns = values.flatMap((value) => {
    const text = textOf(value).replace(/^file:\/*(?=\/)/, "");
    if (text.startsWith("/*")) return [];
    if (path.isAbsolute(text)) return `./${path.relative(path.dirname(file), text).replaceAll(path.sep, "/")}`;
    if (isSpecifier && text.startsWith(".")) return text;
    const tail = path.posix.normalize(text).replace(/^(?:file:)?(?:[*.]*\/)+/, "");
    // Without a known folder or file name it would match the whole project.
    return /^[^*]/.test(tail) && /[/.]/.test(tail) ? tail : [];
  });
  return [...new Set(patterns)];
}
