import type { Source } from "./report.js";
import { withoutSecrets } from "./secrets.js";
import type { Command } from "./server-process.js";
import { Stacks } from "./stacks.js";
import type { Sighting } from "./strays.js";
import type { TraceRecord } from "./trace.js";

const MAX_PIECES = 50_000;
const MAX_CHILDREN = 5;
const MAX_COMMAND_LENGTH = 200;

/** The part of a write that lies on one line. */
interface Piece {
  text: string;
  stack: string;
  time: number;
  stream?: string;
  isHeld?: boolean;
}

export interface Origin {
  sources: Source[];
  /** The trace's time at which the text was written, if that may be long before it arrived. */
  written?: number;
}

/** Matches stray lines with the writes in the trace. Ask in the order of the output: a write explains only one line. */
export class Attribution {
  readonly #stacks: Stacks;
  readonly #secrets: string[];
  readonly #records: TraceRecord[];
  readonly #pieces = new Set<Piece>();
  readonly #exits = new Map<string, number>();
  readonly #firstStart: number | undefined;
  readonly #serverStart: number;

  constructor(records: TraceRecord[], { cwd, secrets }: Command) {
    this.#stacks = new Stacks(cwd);
    this.#secrets = secrets;
    const starts = records.filter((record) => record.type === "start");
    const stdouts = new Map(starts.map(({ pid, stdout }) => [pid, stdout]));
    const servers = records.filter(({ type }) => type === "serve").map(({ pid }) => pid);
    const served = new Set(servers.map((pid) => stdouts.get(pid)));
    // A child whose output the server captures writes to a stdout too, but not to ours.
    this.#records = records.filter(({ pid }) => served.size === 0 || served.has(stdouts.get(pid)));
    this.#firstStart = starts[0]?.time;
    this.#serverStart = starts.find(({ pid }) => pid === servers[0])?.time ?? Infinity;

    for (const record of this.#records) {
      if (record.type === "exit") this.#exits.set(record.id, record.time);
      if (record.type !== "write" || this.#pieces.size > MAX_PIECES) continue;
      for (const text of record.text.split(/(?<=\n)/)) this.#pieces.add({ ...record, text });
    }
  }

  originOf(sighting: Sighting): Origin {
    const { pieces, isExplained } = this.#takePieces(sighting);
    const stacks = new Set(pieces.map(({ stack }) => stack));
    const writes = [...stacks].map((stack) => this.#writeAt(stack));
    const sources = isExplained ? writes : [...this.#suspectsOf(sighting), ...writes];
    return {
      sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
      written: pieces[0]?.stream === undefined ? undefined : pieces[0].time,
    };
  }

  /** The text that the server wrote to stdout and Python never passed on. Ask after every line that did arrive. */
  held(): (Required<Origin> & { text: string })[] {
    // Without a server's stdout to compare with, the text may have been meant for a parent.
    if (this.#serverStart === Infinity) return [];
    return [...this.#pieces]
      .filter(({ isHeld }) => isHeld)
      .map(({ text, stack, time }) => ({ text, sources: [this.#writeAt(stack)], written: time }));
  }

  #writeAt(stack: string): Source {
    return { kind: "write", ...this.#stacks.callerOf(stack) };
  }

  /** One write that is the whole line; else those that it begins with, in their order, and one that it ends with. */
  #takePieces({ stray, seen }: Sighting): { pieces: Piece[]; isExplained: boolean } {
    const candidates = [...this.#pieces].filter(({ time }) => time < seen);
    const whole = candidates.find(({ text }) => text === stray.text);
    const pieces: Piece[] = [];
    let rest = stray.text;
    for (const piece of whole ? [whole] : candidates) {
      // The write is the longer one when the line was cut, or when it also held a message.
      if (rest === "" || !(rest.startsWith(piece.text) || piece.text.startsWith(rest))) continue;
      rest = rest.slice(piece.text.length);
      pieces.push(piece);
    }
    const last = candidates.find(({ text }) => text.trim() !== "" && rest.endsWith(text));
    if (last) pieces.push(last);
    for (const piece of pieces) this.#pieces.delete(piece);
    return { pieces, isExplained: rest === "" || rest === last?.text };
  }

  /** What is known of output that no recorded write explains. */
  #suspectsOf({ step, seen }: Sighting): Source[] {
    if (this.#firstStart === undefined) return [{ kind: "not-node" }];
    if (seen <= this.#firstStart) return [{ kind: "before-node" }];
    // Once the server runs, the children that launched it are no suspects.
    const since = this.#serverStart < seen ? this.#serverStart : 0;
    const children = this.#records
      .filter((record) => record.type === "spawn")
      .filter(({ id, time }) => time >= since && time < seen && (this.#exits.get(id) ?? Infinity) >= step.began)
      .slice(-MAX_CHILDREN)
      .map(({ command, stack }): Source => ({
        kind: "child",
        command: withoutSecrets(command, this.#secrets).slice(0, MAX_COMMAND_LENGTH),
        ...this.#stacks.callerOf(stack),
      }));
    return children.length > 0 ? children : [{ kind: "unknown" }];
  }
}
