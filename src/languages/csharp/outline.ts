/** What a file declares and imports, read without parsing. The resolver needs this of every file. */
import { SCANNED_TYPE, TOOL_HINT } from "../../catalog/csharp/runtime.js";

export interface Declared {
  name: string;
  /** The namespace and the types around it, with dots. */
  container: string;
  /** How many type parameters it has. */
  arity: number;
  /** The words after its name, among which are its bases. */
  bases: string[];
}

export interface Outline {
  types: Declared[];
  /** The names of its extension methods. */
  extensions: string[];
  usings: string[];
  globalUsings: string[];
  /** The types whose implementations it looks for by reflection. */
  scanned: string[];
  hasTools: boolean;
  isProgram: boolean;
}

const LITERAL = /("{3,})[^]*?(?:\1|$)|@\$?"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|^[ \t]*#.*/gm;
const USING = /\b(global\s+)?using\s+(?:static\s+)?(?:global::)?([\w.]+)\s*;/g;
const TYPE = String.raw`(?:class|struct|interface|enum|record(?:\s+(?:class|struct))?)\s+(?!(?:where|in|is|as|with)\b)`;
const STRUCTURE = new RegExp(
  String.raw`[{};]|\bnamespace\s+([\w.]+)|\b${TYPE}@?([\p{L}\w]+)(<[^<>{};]*>)?([^{};]*)`,
  "gu",
);
const EXTENSION = /\b(\w+)\s*(?:<[\w\s,]*>\s*)?\(\s*(?:\[[^[\]]*\]\s*)?(?:ref\s+)?this\s+(?!is\b|as\b)\w/g;
const EXTENSION_BLOCK = /\bextension\s*(?:<[\w\s,]*>)?\(/;
const METHOD = /\b([A-Z]\w*)\s*(?:<[\w\s,]*>)?\(/g;
const MAIN = /\bstatic\s+(?:\w+\s+){0,2}[\w.<>]+\s+Main\s*\(/;
const HEADER = /\b(?:(?:global\s+)?using\s+(?:static\s+)?(?:\w+\s*=)?\s*[\w.:]+(?:<[^;]*>)?|extern\s+alias\s+\w+)\s*;/g;
const DECLARATION_START = new RegExp(
  String.raw`^\s*(?:$|\[|(?:namespace|public|internal|file|delegate)\b|(?:(?:static|sealed|abstract|partial|readonly|unsafe|ref)\s+)*${TYPE})`,
);

/** For a text without comments. */
export function outlineOf(text: string): Outline {
  const code = text.replace(LITERAL, " ");
  const usings = [...code.matchAll(USING)];
  const namesIn = (pattern: RegExp): string[] => [
    ...new Set(Array.from(code.matchAll(pattern), (match) => match.slice(1).join(""))),
  ];
  return {
    types: typesIn(code),
    extensions: namesIn(EXTENSION_BLOCK.test(code) ? METHOD : EXTENSION),
    usings: usings.map(([, , name]) => name as string),
    globalUsings: usings.flatMap(([, isGlobal, name]) => (isGlobal ? (name as string) : [])),
    scanned: namesIn(SCANNED_TYPE),
    hasTools: TOOL_HINT.test(code),
    isProgram: MAIN.test(code) || !DECLARATION_START.test(code.replace(HEADER, "")),
  };
}

function typesIn(code: string): Declared[] {
  const types: Declared[] = [];
  const open = [""];
  let pending: { name: string; isNamespace: boolean } | undefined;
  for (const [token, namespace, name, parameters, rest] of code.matchAll(STRUCTURE)) {
    const container = open.at(-1) ?? "";
    const own = namespace ?? name;
    if (name) types.push({ name, container, arity: parameters?.split(",").length ?? 0, bases: basesIn(rest) });
    if (token === "{" || (token === ";" && pending?.isNamespace)) open.push(pending?.name ?? container);
    else if (token === "}") open.pop();
    pending = own ? { name: container ? `${container}.${own}` : own, isNamespace: !name } : undefined;
  }
  return types;
}

function basesIn(header = ""): string[] {
  return header.includes(":") ? (header.slice(header.indexOf(":")).match(/\w+/g) ?? []) : [];
}
