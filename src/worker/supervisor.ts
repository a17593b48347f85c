/** Starts the engine's thread and tells of its death, which a caller that is blocked on an answer would never hear of. */
import { workerData } from "node:worker_threads";
import { DEAD, type Line } from "./protocol.js";
import { startDeepThread } from "./thread.js";

const { port, obituary, signal, backlog } = workerData as Line;

startDeepThread(
  new URL("./worker.cjs", import.meta.url),
  { workerData: { port, signal, backlog }, transferList: [port] },
  (cause) => {
    obituary.postMessage(cause);
    Atomics.store(signal, 0, DEAD);
    Atomics.notify(signal, 0);
  },
);
