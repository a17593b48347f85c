import type { Scan } from "../../reach/codebase.js";
import { specifierOf } from "./specifiers.js";

const FROM_IMPORT = /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|.*)/gm;
const IMPORT = /^[ \t]*import[ \t]+([\w., \t]+)/gm;
/** A console script in pyproject.toml. */
const SCRIPT = /=[ \t]*["']([\w.]+):[\w.]+["']/g;

const ANCHOR_HINT =
  /(?<!subprocess|asyncio|uvicorn)\.run(?:_\w*async)?\(|stdio_server|FastMCP|MCPServer|ServerTransport|SessionManager|_app\(|run_stdio_async|\bstdin\b|\binput\(\)/;
const TRANSPORT =
  /^[ \t]*(?:from|import)[ \t]+(?:fast|fastapi_)?mcp\b|(?:==|case) *["']tools\/list["']|["']tools\/list["'] *:/m;

export function scan(text: string): Scan {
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
  return {
    specifiers: [...new Set(specifiers.flat())],
    mayAnchor: ANCHOR_HINT.test(text),
    maySpawn: false,
    usesTransport: TRANSPORT.test(text) || (/\bsys\.stdin\b/.test(text) && /jsonrpc/i.test(text)),
    // Many modules carry a hashbang out of habit; asking for `__main__` is what marks a program.
    hasHashbang: false,
  };
}
