import type { Comment } from "../ir/directives.js";

// Strings are matched too, so that a comment's mark inside one is passed over. What is left open runs to the end.
const QUOTED = String.raw`"""(?:\\[^]|[^])*?(?:"""|$)|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?`;
const JAVA = new RegExp(String.raw`//(.*)|/\*([^]*?)(?:\*/|$)|${QUOTED}`, "g");
const PYTHON = new RegExp(String.raw`#(.*)|'''(?:\\[^]|[^])*?(?:'''|$)|${QUOTED}`, "g");
// A quote that no other follows closely starts a lifetime.
const RUST = /\/\/(.*)|\/\*([^]*?)(?:\*\/|$)|\b[bc]?r(#*)"[^]*?(?:"\3|$)|"(?:\\[^]|[^"\\])*"?|'(?:\\.|[^'\\])'/g;

export const findJavaComments = (text: string): Comment[] => findComments(text, JAVA);
export const findPythonComments = (text: string): Comment[] => findComments(text, PYTHON);
export const findRustComments = (text: string): Comment[] => findComments(text, RUST);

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
