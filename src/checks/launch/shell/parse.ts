import { parse, type ParsedScript } from "unbash";
import type { Passage } from "../passage.js";
import { type Captures, capturesOf } from "./captures.js";

export interface Parsed {
  /** The text that the tree's offsets refer to. */
  source: Passage;
  script: ParsedScript;
  captures: Captures;
}

/** A checkout on Windows may end lines with CRLF, which a shell would take for part of the last word. */
export function parseScript(written: Passage): Parsed {
  const text = written.value;
  const source = text.includes("\r\n") ? written.inner([0, text.length], text.replaceAll("\r\n", "\n")) : written;
  const script = parse(source.value);
  return { source, script, captures: capturesOf(script) };
}
