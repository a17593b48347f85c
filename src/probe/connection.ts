import { findGlued } from "./glued.js";
import jsonRpc from "./json-rpc.cjs";
import { type Line, LineSplitter, MAX_LINE_BYTES } from "./lines.js";
import { ProbeError } from "./probe-error.js";
import type { Phase } from "./report.js";
import type { ServerProcess } from "./server-process.js";
import { describeStray, excerpt, Strays, type TimedStep } from "./strays.js";
import { within } from "./within.js";

export interface Message {
  id?: unknown;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code?: unknown; message: string };
}

interface Request {
  method: string;
  resolve: (reply: Message) => void;
  isAnswered?: boolean;
  /** Takes back the claim that the reply was lost. */
  retract?: () => void;
}

const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

/** A JSON-RPC client that keeps what other clients throw away. */
export class Connection {
  readonly strays: Strays;
  step: TimedStep = { phase: "startup", request: null, began: 0 };
  readonly #requests = new Map<unknown, Request>();
  readonly #sentMethods = new Set<string>();
  readonly #lines = new LineSplitter(
    () => this.step,
    (line) => this.#read(line),
  );

  constructor(
    private readonly server: ServerProcess,
    private readonly now: () => number,
  ) {
    this.strays = new Strays(now);
    server.onOutput((chunk) => this.#lines.push(chunk));
  }

  begin(phase: Phase, request: string | null = null): void {
    this.step = { phase, request, began: this.now() };
  }

  notify(method: string): void {
    this.#send({ method });
  }

  /** The reply, or undefined if none comes in time. Throws when the server is gone. */
  async request(method: string, params: object, milliseconds: number): Promise<Message | undefined> {
    const id = this.#requests.size + 1;
    const reply = new Promise<Message>((resolve) => this.#requests.set(id, { method, resolve }));
    this.#send({ id, method, params });
    const outcome = await within(milliseconds, Promise.race([reply, this.server.gone]));
    if (typeof outcome === "string") throw new ProbeError(outcome);
    return outcome;
  }

  /** Accounts for output that no line break followed. */
  finish(): void {
    this.#lines.flush();
  }

  #send(message: Message): void {
    if (message.method) this.#sentMethods.add(message.method);
    this.server.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }

  #read({ text, bytes, mark: step }: Line<TimedStep>): void {
    const isWhole = bytes <= MAX_LINE_BYTES && text.endsWith("\n");
    const message = isWhole ? jsonRpc.parseMessage(text) : undefined;
    if (message) return this.#receive(message);

    const glued = isWhole ? findGlued(text) : undefined;
    const lost = glued && this.#describeNew(glued.message);
    if (!glued || !lost) return void this.strays.add(step, text, bytes);

    const messageBytes = Buffer.byteLength(text) - Buffer.byteLength(glued.stray);
    const sighting = this.strays.add(step, glued.stray, bytes - messageBytes, lost);
    this.#receive(glued.message);
    // If the reply comes again on a line of its own, this line was a log that quoted it.
    const request = glued.message.method === undefined && this.#requests.get(glued.message.id);
    if (request && sighting) {
      const log = describeStray(text, bytes);
      request.retract = () => (sighting.stray = log);
    }
  }

  /** Names a message, unless it only repeats what either side has said, as a log of the traffic does. */
  #describeNew({ id, method }: Message): string | undefined {
    if (method !== undefined) return this.#sentMethods.has(method) ? undefined : `the message ${excerpt(method)}`;
    const request = this.#requests.get(id);
    return request && !request.isAnswered ? `the reply to ${request.method}` : undefined;
  }

  #receive(message: Message): void {
    const { id, method } = message;
    const request = this.#requests.get(id);
    if (method === undefined && request) {
      request.retract?.();
      request.isAnswered = true;
      request.resolve(message);
    } else if (method !== undefined && id !== undefined && !this.server.isBackedUp) {
      // The probe declares no capabilities, but a server that asks anyway must not be left waiting.
      if (method === "ping") this.#send({ id, result: {} });
      else if (method !== request?.method) this.#send({ id, error: METHOD_NOT_FOUND });
    }
  }
}
