import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import jsonRpc from "./json-rpc.cjs";
import { settleWrites } from "./python-writes.js";

export type TraceEvent =
  /** A Node or Python process began. Processes that share a stdout have the same number for it. */
  | { type: "start"; stdout: number }
  /** It wrote its first message. */
  | { type: "serve" }
  /** It is about to write something else. Text that Python may buffer has a stream, and an offset in that. */
  | { type: "write"; text: string; stack: string; stream?: string; offset?: number; isHeld?: boolean }
  /** Such a stream has passed on all that lies before this offset. */
  | { type: "flush"; stream: string; offset: number }
  /** It is about to give its stdout to a child. */
  | { type: "spawn"; id: string; command: string; stack: string }
  | { type: "exit"; id: string }
  /** It started a child in a process group of its own. */
  | { type: "detach"; group: number };

export type TraceRecord = TraceEvent & { pid: number; time: number };

const PRELOAD = fileURLToPath(new URL("../probe/preload.cjs", import.meta.url));
const PYTHON_PRELOAD = fileURLToPath(new URL("../probe/sitecustomize.py", import.meta.url));

/**
 * The file that the preloads append to. Its length is the clock that the probe and the server share: an event is
 * recorded before it happens, so the record of whatever the probe has read lies before `now()`.
 */
export class Trace {
  readonly #folder = fs.mkdtempSync(path.join(os.tmpdir(), "mcp-stdio-probe-"));
  readonly #file = path.join(this.#folder, "trace.jsonl");
  readonly #descriptor = fs.openSync(this.#file, "w");

  constructor() {
    // Python caches a module beside it, and this package's folder is not the place for that.
    fs.copyFileSync(PYTHON_PRELOAD, path.join(this.#folder, path.basename(PYTHON_PRELOAD)));
  }

  /** The environment, with what makes Node and Python processes record themselves. */
  environment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
    const preload = `--require "${PRELOAD.replace(/["\\]/g, "\\$&")}"`;
    return {
      ...env,
      NODE_OPTIONS: `${preload} ${env.NODE_OPTIONS ?? ""}`.trim(),
      PYTHONPATH: [this.#folder, env.PYTHONPATH].filter(Boolean).join(path.delimiter),
      MCP_STDIO_TRACE: this.#file,
    };
  }

  now(): number {
    return fs.fstatSync(this.#descriptor).size;
  }

  read(): TraceRecord[] {
    const records: TraceRecord[] = [];
    let time = 0;
    for (const line of fs.readFileSync(this.#file, "utf8").split("\n")) {
      // The last line is empty, or cut short by a kill.
      const record = jsonRpc.parseJson(line) as TraceRecord | undefined;
      if (record) records.push({ ...record, time });
      time += Buffer.byteLength(line) + 1;
    }
    return settleWrites(records);
  }

  remove(): void {
    fs.closeSync(this.#descriptor);
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
}
