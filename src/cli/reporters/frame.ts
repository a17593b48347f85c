import { styleText } from "node:util";
import { codeFrameColumns } from "@babel/code-frame";
import stringWidth from "string-width";
import { printable } from "../../eslint/printable.js";
import type { Placed } from "./placed.js";

const CUT = "...";

/** The problem's first line, underlined. Of a long line it shows about `room` characters, around the problem. */
export function frameOf(
  { code, line, column, endLine, endColumn = column }: Placed,
  room: number,
  colour: "red" | "yellow",
): string[] {
  const [start, end] = [column - 1, endLine === undefined || endLine === line ? endColumn - 1 : code.length];
  const indent = Math.min(Math.max(code.search(/\S/), 0), start);
  const from = code.length - indent > room ? Math.max(indent, start - Math.floor(room / 3)) : indent;
  const to = from + room;
  const shown = (a: number, b: number): string => printable(code.slice(a, Math.min(b, to)).replaceAll("\t", " "));
  const before = (from > indent ? CUT : "") + shown(from, start);
  const marked = shown(start, end);
  const after = shown(end, to) + (code.length > to ? CUT : "");

  // The library counts characters where a terminal counts cells, so a line of wide ones is padded for it.
  const [first, last] = [stringWidth(before), stringWidth(before + marked)];
  const source = "\n".repeat(line - 1) + (before + marked + after).padEnd(last);
  const place = { start: { line, column: first + 1 }, end: { line, column: last + 1 } };
  const [text = "", underline = ""] = codeFrameColumns(source, place, { linesAbove: 0, linesBelow: 0 }).split("\n");
  const dimGutter = (row: string): string =>
    row.replace(/^.(.*?\|)/, (_, gutter: string) => ` ${styleText("dim", gutter)}`);
  return [dimGutter(text.trimEnd()), dimGutter(underline.replace(/\^+/, (carets) => styleText(colour, carets)))];
}
