import jsonRpc from "./json-rpc.cjs";
import type { TraceRecord } from "./trace.js";

type Write = Extract<TraceRecord, { type: "write" }>;

/**
 * Makes Python's records what Node's preload would have written. `print` writes in parts, and Python leaves it to the
 * probe to say what a message is.
 */
export function settleWrites(records: readonly TraceRecord[]): TraceRecord[] {
  const passed = new Map<string, number>();
  const latest = new Map<string, Write>();
  const joined: TraceRecord[] = [];
  for (const record of records) {
    if (record.type === "flush") passed.set(record.stream, record.offset);
    else if (record.type !== "write" || record.stream === undefined) joined.push(record);
    else {
      const open = latest.get(record.stream);
      if (open && continues(open, record)) open.text += record.text;
      else joined.push(latest.set(record.stream, { ...record }).get(record.stream) as Write);
    }
  }
  return joined.map((record) => {
    if (record.type !== "write") return record;
    const { pid, time, text, stream, offset = 0 } = record;
    if (jsonRpc.parseMessage(text)) return { type: "serve", pid, time };
    return { ...record, isHeld: stream !== undefined && offset >= (passed.get(stream) ?? 0) };
  });
}

function continues(open: Write, next: Write): boolean {
  return (next.text === "\n" || next.stack === open.stack) && !open.text.endsWith("\n");
}
