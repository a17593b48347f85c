/** Reads a file's package, imports and declarations without parsing it. */
import path from "node:path";
import { type Import, Imports } from "../jvm/imports.js";
import type { Declaration, Head } from "../jvm/outline.js";
import { masked } from "./mask.js";

const PACKAGE = /^[ \t]*package[ \t]+([\w.`]+)/m;
const IMPORT = /\bimport[ \t]+([\p{L}\d_.`]+?)(\.\*|[ \t]+as[ \t]+(\w+))?(?![\p{L}\d_.`])/gu;
const JVM_NAME = /@file:\s*JvmName\(\s*"(\w+)"/;

const NAME = String.raw`[\p{L}_\x60][\p{L}\d_\x60]*`;
const GENERICS = String.raw`<[^={}\n]{0,200}?>`;
const TOKEN = new RegExp(
  [
    String.raw`[{}()]|\b(?<printer>Print(?:Writer|Stream))\.(?=\()|(?<!::)\b(?<keyword>class|(?:fun +)?interface|object|typealias)\b *(?<type>${NAME})?`,
    String.raw`\bfun\s(?<before>[^={}]{0,200}?)(?<called>${NAME})\s*\(`,
    String.raw`\bva[lr]\s+(?:${GENERICS}\s*)?(?<owner>[\w.]+(?:${GENERICS})?\??\.)?(?<read>${NAME})`,
  ].join("|"),
  "gu",
);
const WITH_RECEIVER = /[^=]{0,200}=[^(\n]*\.\(/y;
/** What a file only `expect`s is declared again for each platform. */
const HIDDEN = /(?<=\b(?:private|expect)(?: +[a-z]+){0,4} +)/y;

/** The scan and the outline both ask, and the outline asks again after every change of it. */
const known = new Map<string, { text: string; head: Head }>();

export function headOf(text: string, file: string, code?: string): Head {
  if (known.get(file)?.text !== text)
    known.set(file, { text, head: readHead(code ?? masked(text), facadeOf(text, file)) });
  return known.get(file)?.head as Head;
}

/** The class in which Java finds the file's functions. */
export function facadeOf(text: string, file: string): string {
  return JVM_NAME.exec(text)?.[1] ?? `${path.parse(file).name.replace(/^./, (first) => first.toUpperCase())}Kt`;
}

/** The text is masked. */
export function importsIn(code: string): Imports {
  const imports = Array.from(code.matchAll(IMPORT), ([, name = "", suffix, alias]): Import => ({
    name: unquoted(name),
    alias,
    brings: suffix !== ".*" ? "one" : /\.\p{Lu}/u.test(name) ? "members" : "package",
  }));
  return new Imports(packageIn(code), imports);
}

export function unquoted(name: string): string {
  return name.replaceAll("`", "");
}

function packageIn(code: string): string {
  return unquoted(PACKAGE.exec(code)?.[1] ?? "");
}

function readHead(code: string, facade: string): Head {
  const head: Head = { package: packageIn(code), declarations: [{ name: facade, kind: "type" }], members: [] };
  /** For each open bracket, whether it holds the members of a class. */
  const brackets: boolean[] = [];
  /** The depth at which a class has begun, and its body has not. */
  let header: number | undefined;
  let lastFunction = "";
  for (const { 0: token, index, groups = {} } of code.matchAll(TOKEN)) {
    const depth = brackets.length;
    const declaration = declarationOf(groups);
    const isHidden = Object.assign(HIDDEN, { lastIndex: index }).test(code);
    lastFunction = groups.called ?? lastFunction;
    if (groups.keyword === "typealias" && Object.assign(WITH_RECEIVER, { lastIndex: index }).test(code))
      head.members.push({ name: groups.type ?? "", kind: "receiving" });
    if (groups.printer) head.members.push({ name: lastFunction, kind: "printing" });
    if (declaration && depth === 0 && !isHidden) head.declarations.push(declaration);
    if (declaration && brackets.at(-1) && !isHidden) head.members.push(declaration);

    if (token === "}" || token === ")") brackets.pop();
    else if (/[{(]$/.test(token)) brackets.push(token.length === 1 && header === depth);
    if (groups.keyword) header = depth;
    else if (header !== undefined && (brackets.length < header || (header === depth && token !== "(")))
      header = undefined;
  }
  return head;
}

function declarationOf({
  keyword,
  type,
  before,
  called,
  owner,
  read,
}: Record<string, string | undefined>): Declaration | undefined {
  if (type) return { name: unquoted(type), kind: keyword?.startsWith("fun") ? "functional" : "type" };
  if (called) return { name: unquoted(called), kind: before?.endsWith(".") ? "extension" : "function" };
  return read ? { name: unquoted(read), kind: owner ? "extension-property" : "property" } : undefined;
}
