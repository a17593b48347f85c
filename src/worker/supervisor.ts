/** Starts the engine's thread and tells of its death, which a caller that is blocked on an answer would never hear of. */
import { Worker, workerData } from "node:worker_threads";
import { DEAD, type Line, STACK_MB } from "./protocol.js";

const { port, obituary, signal } = workerData as Line;

const OUT_OF_MEMORY = "it ran out of memory. NODE_OPTIONS=--max-old-space-size=MEGABYTES gives it more";

function announce(cause: string): void {
  obituary.postMessage(cause);
  Atomics.store(signal, 0, DEAD);
  Atomics.notify(signal, 0);
}

try {
  new Worker(new URL("./worker.js", import.meta.url), {
    workerData: { port, signal },
    transferList: [port],
    resourceLimits: { stackSizeMb: STACK_MB },
  })
    .on("error", ({ code, message }: NodeJS.ErrnoException) =>
      announce(code === "ERR_WORKER_OUT_OF_MEMORY" ? OUT_OF_MEMORY : message),
    )
    .on("exit", () => announce("its thread stopped"));
} catch (error) {
  announce(`its thread could not start (${(error as Error).message})`);
}
