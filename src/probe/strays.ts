import jsonRpc from "./json-rpc.cjs";
import { MAX_LINE_BYTES } from "./lines.js";
import type { Step, Stray } from "./report.js";

const MAX_STRAYS_PER_STEP = 200;
const MAX_TEXT_LENGTH = 2000;

/** A step, with the trace's time at its start. */
export interface TimedStep extends Step {
  began: number;
}

export interface Sighting {
  stray: Stray;
  step: TimedStep;
  /** The trace's time when the line had been read. */
  seen: number;
}

/** Keeps the first stray lines of each step and counts the others, so that a flood in one hides nothing in the next. */
export class Strays {
  readonly sightings: Sighting[] = [];
  readonly omitted = { lines: 0, bytes: 0 };
  readonly #counts = new Map<TimedStep, number>();

  constructor(private readonly now: () => number) {}

  add(step: TimedStep, text: string, bytes: number, lost: string | null = null): Sighting | undefined {
    const count = this.#counts.get(step) ?? 0;
    // A lost message is the worst news, so it has room of its own.
    if (count >= MAX_STRAYS_PER_STEP * (lost ? 2 : 1)) {
      this.omitted.lines++;
      this.omitted.bytes += bytes;
      return undefined;
    }
    this.#counts.set(step, count + 1);
    const sighting = { stray: describeStray(text, bytes, lost), step, seen: this.now() };
    this.sightings.push(sighting);
    return sighting;
  }
}

export function describeStray(text: string, bytes: number, lost: string | null = null): Stray {
  return { kind: kindOf(text, bytes), text: excerpt(text), bytes, lost };
}

/** A copy of the start of a text. A slice would keep the whole in memory. */
export function excerpt(text: string): string {
  return Buffer.from(text.slice(0, MAX_TEXT_LENGTH)).toString();
}

function kindOf(text: string, bytes: number): Stray["kind"] {
  if (bytes > MAX_LINE_BYTES) return "oversized";
  if (/^[ \t\r\n]*$/.test(text)) return "blank";
  if (text.includes("\x1b")) return "escape";
  return jsonRpc.parseJson(text) === undefined ? "text" : "json";
}
