import { Worker, type WorkerOptions } from "node:worker_threads";

/**
 * The engine runs in a thread of its own for the sake of its stack: oxc overflows an ordinary one on deeply nested
 * input, which kills the whole process. The memory is only reserved.
 */
const STACK_MB = 2048;

const OUT_OF_MEMORY = "it ran out of memory. NODE_OPTIONS=--max-old-space-size=MEGABYTES gives it more";

/** Starts a thread that the engine can run in. `onEnd` may be told more than once; the first cause is the true one. */
export function startDeepThread(
  script: URL,
  options: WorkerOptions,
  onEnd: (cause: string) => void,
): Worker | undefined {
  try {
    return new Worker(script, { ...options, resourceLimits: { stackSizeMb: STACK_MB } })
      .on("error", ({ code, message }: NodeJS.ErrnoException) =>
        onEnd(code === "ERR_WORKER_OUT_OF_MEMORY" ? OUT_OF_MEMORY : message),
      )
      .on("exit", () => onEnd("its thread stopped"));
  } catch (error) {
    onEnd(`its thread could not start (${(error as Error).message})`);
    return undefined;
  }
}
