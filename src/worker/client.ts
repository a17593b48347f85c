import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { inPackage } from "../util/package.js";
import { waitForEngine } from "./optimiser.js";
import { ANSWERED, type Line, type Request, type Requests, type Response, WAITING } from "./protocol.js";

const TIMEOUT_MS = 300_000;

interface Connection extends Line {
  supervisor: Worker;
}

let connection: Connection | undefined;
let ownEngine: Requests | undefined;

/** For a thread whose stack is deep enough to hold the engine itself. It must ask inside `withParsers`. */
export function hostEngine(engine: Requests): void {
  ownEngine = engine;
}

/** Calls the engine and waits for it, since ESLint rules are synchronous. */
export function askEngine<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): ReturnType<Requests[Method]> {
  if (ownEngine) return (ownEngine[method] as (...args: unknown[]) => ReturnType<Requests[Method]>)(...args);
  const { supervisor, port, obituary, signal } = (connection ??= connect());
  Atomics.compareExchange(signal, 0, ANSWERED, WAITING);
  port.postMessage({ method, args } satisfies Request);
  waitForEngine(() => {
    // The wake-up for the last answer may come only now, if that answer was seen without waiting.
    while (Atomics.wait(signal, 0, WAITING, TIMEOUT_MS) === "ok");
  });

  const response = receiveMessageOnPort(port)?.message as Response | undefined;
  if (!response) {
    connection = undefined;
    const cause = receiveMessageOnPort(obituary)?.message as string | undefined;
    void supervisor.terminate();
    throw new Error(
      `mcp-stdio: the analysis did not finish${cause ? `: ${cause}` : ` in ${TIMEOUT_MS / 1000} seconds`}.`,
    );
  }
  if ("error" in response) throw new Error(`mcp-stdio: ${response.error}`);
  return response.value as ReturnType<Requests[Method]>;
}

/** Lets the engine start on something while the caller goes on. A failure shows when the result is asked for. */
export function notifyEngine<Method extends keyof Requests>(
  method: Method,
  ...args: Parameters<Requests[Method]>
): void {
  if (ownEngine) return;
  const { port, backlog } = (connection ??= connect());
  Atomics.add(backlog, 0, 1);
  port.postMessage({ method, args, isNotice: true } satisfies Request);
}

export function isEngineBusy(): boolean {
  return !!connection && Atomics.load(connection.backlog, 0) > 0;
}

let inspected: { key: readonly string[]; value: unknown } | undefined;

/** `inspect`, asked once for all the rules that look at one text. */
export function inspectOnce(...key: Parameters<Requests["inspect"]>): unknown {
  if (!inspected?.key.every((part, index) => part === key[index]))
    inspected = { key, value: askEngine("inspect", ...key) };
  return inspected.value;
}

function connect(): Connection {
  const [requests, obituaries] = [new MessageChannel(), new MessageChannel()];
  const [signal, backlog] = [new Int32Array(new SharedArrayBuffer(4)), new Int32Array(new SharedArrayBuffer(4))];
  const supervisor = new Worker(inPackage("dist/src/worker/supervisor.cjs"), {
    workerData: { port: requests.port2, obituary: obituaries.port2, signal, backlog } satisfies Line,
    transferList: [requests.port2, obituaries.port2],
    // The host's flags, such as --input-type or a loader, are not meant for these threads.
    execArgv: [],
  });
  supervisor.unref();
  return { supervisor, port: requests.port1, obituary: obituaries.port1, signal, backlog };
}
