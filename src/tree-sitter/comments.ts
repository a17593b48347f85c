import type { Comment } from "../ir/directives.js";

// Strings are matched too, so that a comment's mark inside one is passed over. What is left open runs to the end.
const ONE_LINE = String.raw`"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?`;
const QUOTED = String.raw`"""(?:\\[^]|[^])*?(?:"""|$)|${ONE_LINE}`;
const JAVA = new RegExp(String.raw`//(.*)|/\*([^]*?)(?:\*/|$)|${QUOTED}`, "g");
const PYTHON = new RegExp(String.raw`#(.*)|'''(?:\\[^]|[^])*?(?:'''|$)|${QUOTED}`, "g");
// A quote that no other follows closely starts a lifetime.
const RUST = /\/\/(.*)|\/\*([^]*?)(?:\*\/|$)|\b[bc]?r(#*)"[^]*?(?:"\3|$)|"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\])'/g;
const GO = new RegExp(String.raw`//(.*)|/\*([^]*?)(?:\*/|$)|\x60[^\x60]*\x60?|${ONE_LINE}`, "g");
// A raw string ends with as many quotes as it starts with. In a verbatim one, a backslash escapes nothing.
const CSHARP = new RegExp(
  String.raw`//(.*)|/\*([^]*?)(?:\*/|$)|#(?:region|error|warning)\b.*|("{3,})[^]*?(?:\3|$)|@\$?"(?:""|[^"])*"?|${ONE_LINE}`,
  "g",
);
const KOTLIN = new RegExp(
  String.raw`//(.*)|/\*([^]*?)(?:\*/|$)|"""[^]*?(?:"{3,}|$)|\x60[^\x60\n]*\x60|${ONE_LINE}`,
  "g",
);

export const findCSharpComments = (text: string): Comment[] => findComments(text, CSHARP);
export const findGoComments = (text: string): Comment[] => findComments(text, GO);
export const findKotlinComments = (text: string): Comment[] => findComments(text, KOTLIN);
export const findJavaComments = (text: string): Comment[] => findComments(text, JAVA);
export const findPythonComments = (text: string): Comment[] => findComments(text, PYTHON);
export const findRustComments = (text: string): Comment[] => findComments(text, RUST);

export const withoutCSharpComments = (text: string): string => withoutComments(text, CSHARP);
export const withoutGoComments = (text: string): string => withoutComments(text, GO);
export const withoutKotlinComments = (text: string): string => withoutComments(text, KOTLIN);
export const withoutJavaComments = (text: string): string => withoutComments(text, JAVA);
export const withoutRustComments = (text: string): string => withoutComments(text, RUST);

function withoutComments(text: string, tokens: RegExp): string {
  return text.replace(tokens, (token) => (token.startsWith("/") ? " " : token));
}

/** ESLint wants comments before it runs a rule, and cannot wait for the parser to load. */
function findComments(text: string, tokens: RegExp): Comment[] {
  return [...text.matchAll(tokens)].flatMap(({ 0: token, 1: line, 2: block, index }) => {
    const value = line ?? block;
    return value === undefined ? [] : { start: index, end: index + token.length, value };
  });
}
