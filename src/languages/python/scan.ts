import type { Scan } from "../../analysis/codebase.js";
import { JSON_RPC, maySpeakMcp, namesMcp, tellsMethodsApart } from "../../catalog/protocol.js";
import { COMMAND_LIBRARY_IMPORT } from "../../catalog/python/command-lines.js";
import { HTTP_START, PROVIDER_CALL, type Sign, SIGNS, START } from "../../catalog/python/servers.js";
import { directivesHintedIn } from "../../ir/directives.js";
import { inlineMetadataIn } from "./metadata.js";
import { BY_PATH, specifierOf } from "./specifiers.js";

const FROM_IMPORT = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|.*)/gm;
const IMPORT = /^[ \t]*import[ \t]+([\w., \t]+)/gm;
/** A console script in pyproject.toml. */
const SCRIPT = /=[ \t]*["']([\w.]+):[\w.]+["']/g;

/** A module that a JSON config may run. */
const MODULE_PATH = /[^\s"=]{1,300}\.py\b/g;

/** `"notes.cli.serve"`, `"serve:main"` or `".serve"` */
const DOTTED_NAME = /["'](\w{0,80}(?:[.:]\w{1,80}){1,12})["']/g;

const IMPORTED_ROOT = /^[ \t]*(?:from|import)[ \t]+(\.|(?!sys\b)\w+)/gm;

const ANCHOR_HINT =
  /stdio_server|FastMCP|MCPServer|create_proxy|run_stdio_async|(?:mcp|server|srv|app)\w{0,40}(?:\(.{0,200}\))?\.run(?:_async)?\b|\.run(?:_async)?\(\s*(?:transport\b|["']stdio)/i;
const SDK_IMPORT = /^[ \t]*(?:from|import)[ \t]+(?:fast|fastapi_)?mcp\b/m;
const READS_LINES = /\bin sys\.stdin\b|\bsys\.stdin(?:\.buffer)?\.readline\b/;
/** Many modules carry a hashbang out of habit, so only this marks a program. */
const MAIN_TEST = /\b__name__\s*==|==\s*__name__\b/;

export function scan(text: string): Scan {
  const answersMethods = tellsMethodsApart(text);
  const readsStdinAs = stdinFormOf(text, answersMethods);
  return {
    specifiers: /^\s*\{/.test(text) ? modulePathsIn(text) : specifiersIn(text),
    mayAnchor: readsStdinAs !== undefined || ANCHOR_HINT.test(text),
    maySpawn: false,
    usesTransport: SDK_IMPORT.test(text) || answersMethods || (/\bsys\.stdin\b/.test(text) && JSON_RPC.test(text)),
    isProgram: MAIN_TEST.test(text),
    answersMethods,
    readsStdinAs,
    isPlainRpc: readsStdinAs === "loop" && !namesMcp(text),
    directives: directivesHintedIn(text),
    commandLine: COMMAND_LIBRARY_IMPORT.test(text) ? { namedModules: modulesNamedIn(text) } : undefined,
    traits: traitsOf(text),
  };
}

/** All that the resolver takes from a source's text. */
export type Traits = Record<Sign | "changesPath" | "hasOtherStart", boolean> &
  Record<"importedRoots" | "metadata" | "providedFolders", string>;

export function traitsOf(text: string): Traits {
  return {
    usesSecondSdk: SIGNS.usesSecondSdk.test(text),
    namesServerClass: SIGNS.namesServerClass.test(text),
    namesTransport: SIGNS.namesTransport.test(text),
    changesPath: text.includes("sys.path"),
    hasOtherStart: MAIN_TEST.test(text) || HTTP_START.test(text),
    metadata: inlineMetadataIn(text),
    providedFolders: providedFoldersIn(text).join("\n"),
    importedRoots: [...new Set(Array.from(text.matchAll(IMPORTED_ROOT), ([, name]) => name))].join(" "),
  };
}

/** Of each path, the pieces that are spelt out. With none, it is the file's own folder. */
function providedFoldersIn(text: string): string[] {
  const piecesOf = (code: string): string[] =>
    Array.from(code.matchAll(/["']([^"'\n]+)["']/g), ([, piece = ""]) => piece);
  return Array.from(text.matchAll(PROVIDER_CALL), ([, code = ""]) => {
    const name = /^(?:(?:str|Path)\()?([\w.]+)\)?\s*(?:,|$)/.exec(code)?.[1];
    const value = name ? (new RegExp(String.raw`^[ \t]*${name}\b[^=\n]*=(.*)`, "m").exec(text)?.[1] ?? "") : code;
    return piecesOf(value).join("/") || (value.includes("__file__") ? "." : "");
  }).filter(Boolean);
}

function modulePathsIn(json: string): string[] {
  return Array.from(json.matchAll(MODULE_PATH), ([file]) => BY_PATH + file.replace(/\\+/g, "/"));
}

/** The last part may be a module too, or a function in one. */
function modulesNamedIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(DOTTED_NAME), ([, name = ""]) => name.split(/[.:]/).slice(-2)).flat())];
}

function stdinFormOf(text: string, answersMethods: boolean): Scan["readsStdinAs"] {
  const reads = /\bsys\.stdin\b|\bimport\b.{0,200}\bstdin\b/.test(text) || (answersMethods && /\binput\(\)/.test(text));
  if (reads && answersMethods && READS_LINES.test(text)) return "loop";
  // A server that is written by hand often has a class named `MCPServer` too.
  if (!reads || (SDK_IMPORT.test(text) && (answersMethods ? START : ANCHOR_HINT).test(text))) return undefined;
  return answersMethods || (maySpeakMcp(text) && !/\binput\(|\bPopen\(/.test(text)) ? "loop" : "stdin";
}

/** `sys` is left out, since a fix adds it. */
function specifiersIn(text: string): string[] {
  const firstWords = (list: string): string[] =>
    list
      .replace(/#.*/g, "")
      .split(",")
      .flatMap((item) => /[\w.]+/.exec(item) ?? []);
  const specifiers = [
    ...Array.from(text.matchAll(IMPORT), ([, list = ""]) => firstWords(list).map(specifierOf)),
    ...Array.from(text.matchAll(FROM_IMPORT), ([, from = "", list = ""]) => {
      const base = specifierOf(from);
      return [base, ...firstWords(list).map((name) => `${base}/${name}`)];
    }),
    /^\[(?:project|tool\.poetry)\b/m.test(text)
      ? Array.from(text.matchAll(SCRIPT), ([, name = ""]) => specifierOf(name))
      : [],
  ];
  return [...new Set(specifiers.flat())].filter((specifier) => specifier !== "sys");
}
