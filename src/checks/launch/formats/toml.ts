import { parse, TomlError } from "smol-toml";
import type { Passage } from "../passage.js";
import { COMMAS, type Data, listedWord, MAX_DATA_DEPTH, type Word } from "../words.js";
import { Malformed } from "./malformed.js";

const STRING = String.raw`"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`;
/** A comment, a table's header, or a string and what would make it a key. */
const TOKEN = new RegExp(String.raw`#.*|^[ \t]*\[+[ \t]*[a-z_][^\n#]*|(${STRING})([ \t]*[=.])?`, "gim");

/** The parser gives no positions, so each string is swapped for its number, and found again by that. */
export function readToml(source: Passage): Data[] {
  check(source.value);
  const words: Word[] = [];
  const numbered = source.value.replace(TOKEN, (token, text: string | undefined, keyEnd: unknown, at: number) => {
    if (text === undefined || keyEnd) return token;
    return `"${words.push(listedWord(source, [at, at + text.length], parse(`v = ${text}`).v as string, COMMAS)) - 1}"`;
  });
  const dataOf = (value: unknown, depth = 0): Data => {
    if (depth > MAX_DATA_DEPTH) return [];
    if (typeof value === "string") return words[Number(value)] ?? [];
    if (Array.isArray(value)) return value.map((inner) => dataOf(inner, depth + 1));
    return new Map(Object.entries(value as object).map(([key, inner]) => [key, dataOf(inner, depth + 1)]));
  };
  return [dataOf(parse(numbered))];
}

function check(text: string): void {
  try {
    parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const before = text.split("\n", error.line - 1).reduce((length, line) => length + line.length + 1, 0);
    throw new Malformed(error.message.split("\n")[0] as string, before + error.column - 1);
  }
}
