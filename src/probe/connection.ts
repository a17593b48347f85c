import { setTimeout as sleep } from "node:timers/promises";
import { field } from "./fields.js";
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

/** The one revision in which a line may hold several messages. */
const BATCHING_REVISION = "2025-03-26";
/** Output that comes just after a reply, as a buffered logger's does, belongs to that request. */
const SETTLE_MS = 50;
const METHOD_NOT_FOUND = { code: -32601, message: "Method not found" };

/** A JSON-RPC client that keeps what other clients throw away. */
export class Connection {
  readonly strays: Strays;
  step: TimedStep = { phase: "startup", request: null, began: 0 };
  readonly #steps = [this.step];
  #allowsBatches = false;
  readonly #requests = new Map<unknown, Request>();
  readonly #sentMethods = new Set<string>();
  readonly #lines = new LineSplitter(
    () => this.step,
    (line) => this.#read(line),
  );

  constructor(
    private readonly server: ServerProcess,
    private readonly now: () => number,
    readonly timeoutSeconds: number,
  ) {
    this.strays = new Strays(now);
    server.onOutput((chunk) => this.#lines.push(chunk));
  }

  begin(phase: Phase, request: string | null = null): void {
    this.step = { phase, request, began: this.now() };
    this.#steps.push(this.step);
  }

  stepAt(time: number): TimedStep {
    return this.#steps.findLast(({ began }) => began <= time) ?? this.step;
  }

  notify(method: string): void {
    this.#send({ method });
  }

  /** Sends a request. Its reply may never come, so wait for it with `patiently`. */
  request(method: string, params: object): Promise<Message> {
    const id = this.#requests.size + 1;
    const reply = new Promise<Message>((resolve) => this.#requests.set(id, { method, resolve }));
    this.#send({ id, method, params });
    return reply;
  }

  /** The reply, or undefined if none comes in time. Throws when the server is gone. */
  async patiently(reply: Promise<Message>, milliseconds: number): Promise<Message | undefined> {
    const outcome = await within(milliseconds, Promise.race([reply, this.server.gone]));
    if (typeof outcome === "string") throw new ProbeError(`${outcome} before it answered.`);
    return outcome;
  }

  /** The reply. Throws if none comes in time. */
  async ask(method: string, params: object): Promise<Message> {
    const reply = await this.patiently(this.request(method, params), this.timeoutSeconds * 1000);
    if (!reply) throw new ProbeError(`The server did not answer ${method} within ${this.timeoutSeconds} s.`);
    await sleep(SETTLE_MS);
    return reply;
  }

  /** Only listens. Throws when the server is gone. */
  async wait(seconds: number): Promise<void> {
    this.begin("wait");
    const end = await within(seconds * 1000, this.server.gone);
    if (end !== undefined) throw new ProbeError(`${end} before the wait was over.`);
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
    const value = isWhole ? jsonRpc.parseLine(text) : undefined;
    if (jsonRpc.isMessage(value)) return this.#receive(value);
    if (jsonRpc.isAttempt(value) || jsonRpc.isBatch(value)) {
      if (!(this.#allowsBatches && Array.isArray(value))) this.strays.add(step, text, bytes);
      // A client would wait in vain for a faulty reply. The probe takes it, and goes on.
      return [value].flat().forEach((message) => this.#receive(message));
    }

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
      if (request.method === "initialize")
        this.#allowsBatches = field(message.result, "protocolVersion") === BATCHING_REVISION;
      request.resolve(message);
    } else if (method !== undefined && id !== undefined && !this.server.isBackedUp) {
      // The probe invites no requests, but a server that asks anyway must not be left waiting.
      if (method === "ping") this.#send({ id, result: {} });
      else if (method !== request?.method) this.#send({ id, error: METHOD_NOT_FOUND });
    }
  }
}
