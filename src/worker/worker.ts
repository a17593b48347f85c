import { workerData } from "node:worker_threads";
import { withParsers } from "../workspace/parsers.js";
import { ANSWERED, type Line, type Request, type Response } from "./protocol.js";

const { port, signal, backlog } = workerData as Omit<Line, "obituary">;

// Imported here so that a failure to load is an answer, not a caller left waiting.
const loading = import("./handlers.js");
loading.catch(() => undefined);

async function answer({ method, args }: Request): Promise<Response> {
  try {
    const { handlers } = await loading;
    return { value: await withParsers(() => (handlers[method] as (...args: unknown[]) => unknown)(...args)) };
  } catch (error) {
    const isOurs = error instanceof Error && error.constructor === Error;
    return { error: isOurs ? error.message : String((error as Error).stack ?? error) };
  }
}

// One request at a time, since each may change the projects.
let queue = Promise.resolve();

port.on("message", (request: Request) => {
  queue = queue.then(async () => {
    const response = await answer(request);
    if (request.isNotice) return void Atomics.sub(backlog, 0, 1);
    port.postMessage(response);
    Atomics.store(signal, 0, ANSWERED);
    Atomics.notify(signal, 0);
  });
});
