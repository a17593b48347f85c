/** What a file imports and declares, read without a parser so that a large project is cheap to index. */

export interface Import {
  path: string;
  /** As it is written: a name, `.`, `_` or nothing. */
  alias: string | undefined;
}

export interface Outline {
  package: string;
  imports: Import[];
  /** Its functions, types, variables and constants. */
  names: string[];
  /** The types that it gives methods. */
  receivers: string[];
  hasVariables: boolean;
  /** No build takes it in, so it can only be run by itself. */
  isIgnored: boolean;
}

const NAME = String.raw`[\p{L}\p{N}_]+`;
const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[{}()]/g;
const FUNCTION = new RegExp(String.raw`^func\s*(?:\(\s*(?:${NAME}[\s*]+)?[\s*(]*(${NAME})|(${NAME}))`, "u");
const SPECIFICATION = new RegExp(String.raw`^${NAME}(?:\s*,\s*${NAME})*`, "u");
const IMPORT = /^([^\s"`]*)\s*["`](.*)["`]/;

export function outlineOf(text: string): Outline {
  const isIgnored = /^\/\/(?:go:build| \+build) ignore\b/m.test(text);
  const outline: Outline = { package: "", imports: [], names: [], receivers: [], hasVariables: false, isIgnored };
  /** The keyword before the parenthesis that is open. */
  let group: string | undefined;
  for (const line of topLevelOf(text).split(/\s*[;\n]\s*/)) {
    const [, keyword, opens, rest = ""] = /^\s*(?:(package|import|var|const|type)\b\s*(\(?)\s*)?(.*)/.exec(line) ?? [];
    const kind = keyword ?? group;
    if (keyword) group = opens ? keyword : undefined;
    const [, receiver, name] = FUNCTION.exec(rest) ?? [];
    const [, alias, path] = (kind === "import" && IMPORT.exec(rest)) || [];
    if (receiver) outline.receivers.push(receiver);
    else if (name) outline.names.push(name);
    else if (path) outline.imports.push({ path, alias: alias || undefined });
    else if (kind === "package") outline.package = rest.trim();
    else if (kind) outline.names.push(...(SPECIFICATION.exec(rest)?.[0].split(/\s*,\s*/) ?? []));
    outline.hasVariables ||= kind === "var" && rest.includes("=");
    if (rest.startsWith(")") || receiver || name) group = undefined;
  }
  return outline;
}

/** The text without comments, and without what stands in braces or in inner parentheses. */
function topLevelOf(text: string): string {
  const pieces: string[] = [];
  let [braces, parentheses, end] = [0, 0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const isShown = braces === 0 && parentheses < 2;
    if (isShown) pieces.push(text.slice(end, index), token.startsWith("/") ? " " : token.replaceAll("\n", " "));
    if (token === "{" || token === "}") braces = Math.max(0, braces + (token === "{" ? 1 : -1));
    if (token === "(" || token === ")") parentheses = Math.max(0, parentheses + (token === "(" ? 1 : -1));
    end = index + token.length;
  }
  return pieces.join("") + text.slice(end);
}

/** The name by which the file knows a package. Without an alias it is a guess from the path, as goimports makes it. */
export function nameOfImport({ path, alias }: Import): string {
  return alias ?? /(?:go-)?(\w+)[^/]*$/.exec(path.replace(/\/v(?:[2-9]|\d\d)$/, ""))?.[1] ?? "";
}

export function isProgram(outline: Outline): boolean {
  return outline.package === "main" && outline.names.includes("main");
}
