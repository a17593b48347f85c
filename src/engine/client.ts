import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Request, Requests, Response } from "./protocol.js";

/**
 * The engine runs in a thread of its own for the sake of its stack: oxc overflows an ordinary one on deeply nested
 * input, which kills the whole process. The memory is only reserved.
 */
export const STACK_MB = 2048;
const TIMEOUT_MS = 300_000;

interface Connection {
  worker: Worker;
  port: MessagePort;
  /** Set to 1 by the worker once it has answered. */
  signal: Int32Array;
}

let connection: Connection | undefined;

/** Calls the engine and waits for it, since ESLint rules are synchronous. */
export function askEngine<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): ReturnType<Requests[Method]> {
  const { worker, port, signal } = (connection ??= connect());
  Atomics.store(signal, 0, 0);
  port.postMessage({ method, args } satisfies Request);
  // The wake-up for the last answer may come only now, if that answer was seen without waiting.
  while (Atomics.wait(signal, 0, 0, TIMEOUT_MS) === "ok");

  const response = receiveMessageOnPort(port)?.message as Response | undefined;
  if (!response) {
    connection = undefined;
    void worker.terminate();
    throw new Error(`mcp-stdio: the analysis did not finish in ${TIMEOUT_MS / 1000} seconds.`);
  }
  if ("error" in response) throw new Error(`mcp-stdio: ${response.error}`);
  return response.value as ReturnType<Requests[Method]>;
}

/** Lets the engine start on something while the caller goes on. A failure shows when the result is asked for. */
export function notifyEngine<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): void {
  (connection ??= connect()).port.postMessage({ method, args, isNotice: true } satisfies Request);
}

let inspected: { key: readonly string[]; value: unknown } | undefined;

/** `inspect`, asked once for all the rules that look at one text. */
export function inspectOnce(...key: Parameters<Requests["inspect"]>): unknown {
  if (!inspected?.key.every((part, index) => part === key[index]))
    inspected = { key, value: askEngine("inspect", ...key) };
  return inspected.value;
}

function connect(): Connection {
  const { port1, port2 } = new MessageChannel();
  const signal = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL("./worker.js", import.meta.url), {
    workerData: { port: port2, signal },
    transferList: [port2],
    resourceLimits: { stackSizeMb: STACK_MB },
    // The host's flags, such as --input-type or a loader, are not meant for this thread.
    execArgv: [],
  });
  worker.unref();
  return { worker, port: port1, signal };
}
