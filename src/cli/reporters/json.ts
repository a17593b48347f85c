import { printable } from "../../eslint/printable.js";
import type { Report } from "./reporter.js";
import { resultOf } from "./results.js";

/** ESLint's JSON. It keeps a file's name exactly, since its escapes can be read back. */
export function format({ files }: Report): string {
  return printable(JSON.stringify(files.map(resultOf)));
}
